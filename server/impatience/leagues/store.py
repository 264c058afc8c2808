"""Leagues in Redis: a name and a few members. Their standings are read from the public leaderboards."""

from dataclasses import dataclass
from typing import Any, Literal

from impatience.players.store import PlayerStore, record_script
from impatience.runtime.storage.database import Database
from impatience.runtime.storage.script import Script

MAX_MEMBERS = 200
MEMBERSHIPS = "leagues"
"""The part of a player's record that holds the codes of their leagues."""

_JOIN, _LEAVE = (Script.beside(__file__, name) for name in ("join", "leave"))
_ADD_MEMBERSHIP = record_script(__file__, "add_membership")
_REMOVED_KEPT = 256

JoinOutcome = Literal["done", "unknown", "removed", "full"]


@dataclass(frozen=True, slots=True)
class League:
    code: str
    name: str
    members: list[str]
    """In the order of joining. The first is the owner."""


def topic_of(code: str) -> str:
    """Announced after a league's members have changed."""
    return f"league:{code}"


class LeagueStore:
    def __init__(self, database: Database, players: PlayerStore, ttl: int) -> None:
        self._database, self._players, self._ttl = database, players, ttl

    async def join(self, code: str, player: str, create_as: str = "") -> JoinOutcome:
        """Add a member. With `create_as`, make a league of that name if there is none."""
        outcome: JoinOutcome = await self._database.script(
            _JOIN, self._keys(code), player, MAX_MEMBERS, self._ttl, create_as
        )
        await self._database.announce(topic_of(code))
        return outcome

    async def leave(self, code: str, player: str, by: str) -> bool:
        """False if `by` is neither that player nor the owner."""
        now = self._database.clock.now()
        allowed = await self._database.script(_LEAVE, self._keys(code), player, by, now, _REMOVED_KEPT)
        await self._database.announce(topic_of(code))
        return bool(allowed)

    async def find(self, codes: list[str], *, renew: bool = False) -> list[League]:
        """Those of these leagues that exist. `renew` starts their lifetimes afresh."""

        def read(steps: Any) -> None:
            for name, members, _ in map(self._keys, codes):
                steps.get(name).zrange(members, 0, -1)
            for key in [key for code in codes for key in self._keys(code)] if renew else ():
                steps.expire(key, self._ttl)

        answers = await self._database.pipeline(read) if codes else []
        found = zip(codes, answers[::2], answers[1::2], strict=False)
        return [League(code, name, members) for code, name, members in found if name and members]

    async def has_removed(self, code: str, player: str) -> bool:
        return await self._database.command("ZSCORE", self._keys(code)[2], player) is not None

    async def memberships(self, player: str) -> list[str]:
        return list(await self._database.command("SMEMBERS", self._players.key(player, MEMBERSHIPS)))

    async def add_membership(self, player: str, code: str, most: int) -> bool:
        """False if the player is in `most` other leagues."""
        return bool(await self._players.change(_ADD_MEMBERSHIP, player, [MEMBERSHIPS], code, most))

    async def drop_membership(self, player: str, code: str) -> None:
        await self._database.command("SREM", self._players.key(player, MEMBERSHIPS), code)

    def _keys(self, code: str) -> list[str]:
        return [self._database.keys.name(f"league:{code}", part) for part in ("name", "members", "removed")]
