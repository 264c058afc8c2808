"""Leagues: a name and a few members. Their standings are read from the public boards."""

from dataclasses import dataclass
from typing import Any, Literal

from impatience.runtime.storage.database import Database, Script

_JOIN, _LEAVE = map(Script.load, ("join", "leave"))

MAX_MEMBERS = 200
_REMOVED_KEPT = 256

JoinOutcome = Literal["done", "unknown", "removed", "full"]


@dataclass(frozen=True, slots=True)
class StoredLeague:
    code: str
    name: str
    members: list[str]
    """In the order of joining. The first is the owner."""


class LeagueStore:
    def __init__(self, database: Database, ttl: int) -> None:
        self._database, self._ttl = database, ttl

    async def join(self, code: str, player: str, found_as: str = "") -> JoinOutcome:
        """Add a member. With `found_as`, make a league of that name if there is none."""
        outcome: JoinOutcome = await self._database.script(
            _JOIN, self._keys(code), player, MAX_MEMBERS, self._ttl, found_as
        )
        return outcome

    async def leave(self, code: str, player: str, by: str) -> bool:
        """False if `by` is neither that player nor the owner."""
        now = self._database.clock.now()
        return bool(await self._database.script(_LEAVE, self._keys(code), player, by, now, _REMOVED_KEPT))

    async def find(self, codes: list[str], *, renew: bool = False) -> list[StoredLeague]:
        """Those of these leagues that exist. `renew` starts their lifetimes afresh."""

        async def read(redis: Any) -> Any:
            steps = redis.pipeline(transaction=False)
            for name, members, _ in map(self._keys, codes):
                steps.get(name).zrange(members, 0, -1)
            for key in [key for code in codes for key in self._keys(code)] if renew else ():
                steps.expire(key, self._ttl)
            return await steps.execute()

        answers = await self._database.call(read) if codes else []
        found = zip(codes, answers[::2], answers[1::2], strict=False)
        return [StoredLeague(code, name, members) for code, name, members in found if name and members]

    def _keys(self, code: str) -> list[str]:
        return [self._database.keys.name(f"league:{code}", part) for part in ("name", "members", "removed")]
