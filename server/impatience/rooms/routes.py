"""The public list of rooms."""

from fastapi import APIRouter

from impatience.gateway.http import api_router
from impatience.protocol.documents import Listings
from impatience.rooms.store.directory import RoomDirectory


def room_routes(directory: RoomDirectory) -> APIRouter:
    router = api_router("rooms")

    @router.get("/rooms")
    async def listed_rooms() -> Listings:
        """The rooms whose hosts have listed them."""
        return Listings(rooms=await directory.listings())

    return router
