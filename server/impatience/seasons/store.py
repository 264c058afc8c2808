"""The results of a club's members, as a part of the club. They last as long as it does."""

import zlib
from collections.abc import Mapping
from datetime import date
from itertools import chain

from impatience.daily.model.scores import Result
from impatience.leagues.store import LeagueStore
from impatience.protocol.terms import PointSource
from impatience.races.model import RaceFinished
from impatience.runtime.steps import rest
from impatience.runtime.storage.database import Database
from impatience.runtime.storage.script import Script
from impatience.seasons.model import Entry, daily_entry, points_by_place, points_entry

_ADD, _STRIKE, _SIZE = (Script.beside(__file__, name) for name in ("add", "strike", "size"))
_READ_AT_ONCE = 2


def topic_of(club: str) -> str:
    return f"points:{club}"


class PointStore:
    name = "seasons"
    prompt = False

    def __init__(self, database: Database, leagues: LeagueStore, room_ttl: int) -> None:
        self._database, self._leagues = database, leagues
        self._remembered_ms = 2000 * room_ttl
        """Longer than a finished race can wait in its stream."""

    async def consume(self, finished: RaceFinished) -> None:
        results = finished.contenders()
        for player, result in results.items():
            if result.daily:
                entry = daily_entry(result.variant, result.daily, Result(result.home, result.time_ms).score)
                for club in await self._leagues.memberships(player):
                    await self._add(club, finished.race, {player: entry})
        places = {
            player: result.place for player, result in results.items() if player not in finished.removed
        }
        if finished.club and finished.grade and len(places) > 1:
            at = next(iter(results.values())).started_at
            await self.add_points(finished.club, finished.race, "races", at, points_by_place(places))

    async def add_points(
        self, club: str, event: str, source: PointSource, at: int, points: Mapping[str, int]
    ) -> None:
        """It takes effect once for each `event`."""
        await self._add(club, event, {who: points_entry(source, at, each) for who, each in points.items()})

    async def strike_daily(self, player: str, variant: str, day: date) -> None:
        for club in await self._leagues.memberships(player):
            key = self._leagues.key(club, "points")
            await self._database.script(_STRIKE, [key], player, daily_entry(variant, day, ""))
            await self._database.announce(topic_of(club))

    async def scorers(self, club: str) -> list[str]:
        return list(await self._database.command("HKEYS", self._leagues.key(club, "points")))

    async def size(self, club: str, members: list[str]) -> int:
        """Of their entries, in bytes."""
        return int(await self._database.script(_SIZE, [self._leagues.key(club, "points")], *members))

    async def entries(self, club: str, members: list[str]) -> dict[str, bytes]:
        """Compressed as they are read: a large club's come to megabytes, and go to another process."""
        found: dict[str, bytes] = {}
        for start in range(0, len(members), _READ_AT_ONCE):
            if start:
                await rest()
            some = members[start : start + _READ_AT_ONCE]
            texts = await self._database.command("HMGET", self._leagues.key(club, "points"), *some)
            for player, text in zip(some, texts, strict=True):
                found[player] = zlib.compress((text or "").encode(), level=1)
        return found

    async def _add(self, club: str, event: str, entries: Mapping[str, Entry]) -> None:
        keys = [self._leagues.key(club, part) for part in ("name", "members", "points", "counted")]
        now = self._database.clock.now()
        pairs = chain.from_iterable(entries.items())
        await self._database.script(_ADD, keys, event, now, now - self._remembered_ms, *pairs)
        await self._database.announce(topic_of(club))
