"""Ratings, which are public: a player's, a race's, and the ladders."""

from typing import Annotated

from fastapi import APIRouter, Query

from impatience.gateway.http import Address, api_router
from impatience.gateway.parameters import Game, Limit, Offset
from impatience.players.model import Player
from impatience.players.store import PlayerStore
from impatience.protocol.codes import is_id
from impatience.protocol.documents import Ladder, PublicPlayer, RaceRatings, RatingHistory
from impatience.protocol.refusals import Refusal, RefusedError
from impatience.protocol.requests import LONGEST_PAGE
from impatience.races.records import Records
from impatience.ratings.ladders import Ladders
from impatience.ratings.store import RatingStore


def rating_routes(store: RatingStore, ladders: Ladders, players: PlayerStore, records: Records) -> APIRouter:
    router = api_router("ratings")

    async def look_up(typed: str) -> Player:
        player = typed.strip().lower()
        if not is_id(player) or (name := (await players.stored_names([player]))[player]) is None:
            raise RefusedError(Refusal.NO_SUCH_PLAYER)
        return Player(player, name, program=bool(await players.programs_among([player])))

    @router.get("/players/{player}")
    async def public_player(player: str) -> PublicPlayer:
        """A player's name, and their rating in each game in which they have had a rated race."""
        found = await look_up(player)
        ratings = {} if found.program else await store.of_player(found.id)
        return PublicPlayer(player=found.id, name=found.name, ratings=ratings, program=found.program)

    @router.get("/players/{player}/ratings/{variant}")
    async def rating_history(player: str, game: Game) -> RatingHistory:
        """A player's rating over time: up to 200 of its changes, evenly spread from the first to the last."""
        found = await look_up(player)
        changes = [] if found.program else await store.outline(found.id, game)
        return RatingHistory(player=found.id, variant=game, changes=changes)

    @router.get("/races/{race}/ratings")
    async def race_ratings(race: str, address: Address) -> RaceRatings:
        """How a finished race moved its players' ratings."""
        record = (await records.open(race.lower(), address)).summary
        racers = [run.player for run in record.players] if record.rated else []
        return RaceRatings(
            race=record.race, changes=await store.changes_from(record.rated_as or record.race, racers)
        )

    @router.get("/ladders/{variant}")
    async def ladder(
        game: Game,
        offset: Offset = 0,
        limit: Limit = LONGEST_PAGE,
        player: Annotated[str, Query(description="Whose `standing` to give")] = "",
    ) -> Ladder:
        """Those with a rated race in the last 90 days: the settled ratings, and then the provisional."""
        return await ladders.read(game, offset, limit, player.strip().lower())

    return router
