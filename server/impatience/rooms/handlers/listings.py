"""Following the public list of rooms."""

from impatience.gateway.follows import Feed, Follows
from impatience.gateway.handlers import handles
from impatience.gateway.session import Session
from impatience.protocol import replies, requests
from impatience.protocol.documents import Listing
from impatience.rooms.store.directory import LISTINGS_TOPIC, RoomDirectory


class ListingHandlers:
    def __init__(self, directory: RoomDirectory, follows: Follows) -> None:
        self._directory, self._follows = directory, follows

    @handles(requests.FollowRooms)
    async def follow_rooms(self, session: Session, request: requests.FollowRooms) -> None:
        async def reply(rooms: list[Listing]) -> replies.RoomsUpdate:
            return replies.RoomsUpdate(follows=request.id, rooms=rooms)

        await self._follows.begin(session, request, Feed(LISTINGS_TOPIC, {LISTINGS_TOPIC}, self._read, reply))

    async def _read(self) -> list[Listing]:
        """In an order that renewing a listing does not change, so that rows stay under the finger."""
        return sorted(await self._directory.listings(), key=lambda room: room.watch_code or room.code or "")
