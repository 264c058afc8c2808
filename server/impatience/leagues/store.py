"""Leagues in Redis. Their daily standings are not here: those are read from the public leaderboards."""

from collections.abc import Mapping
from functools import partial
from itertools import chain, islice
from typing import Any, Literal

from impatience.leagues.model import League
from impatience.players.store import PlayerStore, record_script
from impatience.protocol.terms import Role
from impatience.runtime.steps import in_batches
from impatience.runtime.storage.database import Database
from impatience.runtime.storage.script import Script

MAX_MEMBERS = 200
MEMBERSHIPS = "leagues"
"""The part of a player's record that holds the codes of their leagues."""

TOURNAMENTS_LISTED = 120

_PARTS = ("name", "members", "removed", "roles", "applicants", "settings", "tournaments", "points", "counted")
"""They share one lifetime. The scripts rely on this order."""
_JOIN, _LEAVE, _WRITE = (Script.beside(__file__, name) for name in ("join", "leave", "write"))
_ADD_MEMBERSHIP = record_script(__file__, "add_membership")
_REMOVED_KEPT = 256
_READ_AT_ONCE = 4

JoinOutcome = Literal["done", "unknown", "removed", "full"]


def topic_of(code: str) -> str:
    """Announced after any change to a league, or to one of its tournaments."""
    return f"league:{code}"


class LeagueStore:
    def __init__(self, database: Database, players: PlayerStore, ttl: int) -> None:
        self._database, self._players, self._ttl = database, players, ttl

    def key(self, code: str, part: str) -> str:
        return self._database.keys.name(f"league:{code}", part)

    async def join(
        self, code: str, player: str, create_as: str = "", is_approved: bool = False
    ) -> JoinOutcome:
        """Add a member, or an applicant. With `create_as`, make a league of that name if there is none."""
        outcome: JoinOutcome = await self._database.script(
            _JOIN, self._keys(code), player, MAX_MEMBERS, self._ttl, create_as, int(is_approved)
        )
        await self._database.announce(topic_of(code))
        return outcome

    async def leave(self, code: str, player: str, *, banned: bool = False) -> None:
        banned_at = self._database.clock.now() if banned else ""
        await self._database.script(_LEAVE, self._keys(code), player, banned_at, _REMOVED_KEPT)
        await self._database.announce(topic_of(code))

    async def find(self, codes: list[str], *, renew: bool = False) -> list[League]:
        """Those of these leagues that exist. `renew` starts their lifetimes afresh."""
        found = await in_batches(partial(self._read, renew=renew), codes, _READ_AT_ONCE)
        return [league for league in found if league.name and league.members]

    async def _read(self, codes: list[str], *, renew: bool) -> list[League]:
        def read(steps: Any) -> None:
            for name, members, removed, roles, applicants, settings, *_ in map(self._keys, codes):
                steps.get(name).zrange(members, 0, -1).zrange(removed, 0, -1).hgetall(roles)
                steps.zrange(applicants, 0, -1).hgetall(settings)
            for key in [key for code in codes for key in self._keys(code)] if renew else ():
                steps.expire(key, self._ttl)

        answers = iter(await self._database.pipeline(read))
        return [League(code, *islice(answers, 6)) for code in codes]

    async def rename(self, code: str, name: str) -> None:
        await self._write(code, "name", "SET", name)

    async def give_roles(self, code: str, roles: Mapping[str, Role]) -> None:
        await self._write(code, "roles", "HSET", *chain.from_iterable(roles.items()))

    async def unban(self, code: str, player: str) -> None:
        await self._write(code, "removed", "ZREM", player)

    async def set(self, code: str, setting: str, value: str | None) -> None:
        await self._write(
            code, "settings", *(("HDEL", setting) if value is None else ("HSET", setting, value))
        )

    async def set_once(self, code: str, setting: str, value: str) -> None:
        await self._write(code, "settings", "HSETNX", setting, value)

    async def forget_points(self, code: str, player: str) -> None:
        await self._write(code, "points", "HDEL", player)

    async def list_tournament(self, code: str, tournament: str) -> None:
        await self._write(code, "tournaments", "ZADD", "NX", str(self._database.clock.now()), tournament)
        await self._write(code, "tournaments", "ZREMRANGEBYRANK", "0", str(-TOURNAMENTS_LISTED - 1))

    async def tournaments(self, code: str) -> list[str]:
        """The latest made first."""
        return list(await self._database.command("ZREVRANGE", self.key(code, "tournaments"), 0, -1))

    async def close(self, code: str) -> None:
        await self._database.command("DEL", *self._keys(code))
        await self._database.announce(topic_of(code))

    async def memberships(self, player: str) -> list[str]:
        return list(await self._database.command("SMEMBERS", self._players.key(player, MEMBERSHIPS)))

    async def add_membership(self, player: str, code: str, most: int) -> bool:
        """False if the player is in `most` other leagues."""
        return bool(await self._players.change(_ADD_MEMBERSHIP, player, [MEMBERSHIPS], code, most))

    async def drop_membership(self, player: str, code: str) -> None:
        await self._database.command("SREM", self._players.key(player, MEMBERSHIPS), code)

    async def _write(self, code: str, part: str, *command: str) -> None:
        await self._database.script(_WRITE, [self.key(code, "name"), self.key(code, part)], *command)
        await self._database.announce(topic_of(code))

    def _keys(self, code: str) -> list[str]:
        return [self.key(code, part) for part in _PARTS]
