"""Players' records.

A record is all the keys with the player's hash tag, and each of those keys is a part. The player exists for
as long as the `name` part does. Features add parts of their own, and write them through `PlayerStore.change`.

The parts share one lifetime, which is the `name` part's. A guest's ends `GUEST_TTL` after their last visit. A
record with no expiry is kept for good.
"""

import contextlib
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from impatience.players import tokens
from impatience.players.model import FORMER_PLAYER, Player
from impatience.protocol.refusals import Refusal, RefusedError, require
from impatience.runtime.storage.database import Database
from impatience.runtime.storage.script import Script

NAMES_TOPIC = "names"
FIRST_VISIT_TTL = 7 * 86_400
"""A guest who never comes back and never enters a room is kept for at most this many seconds."""
RECOVERY, PASSKEYS = "recovery", "passkeys"
"""A player who has either of these parts is *secured*: a visit takes their record's expiry away."""

_CHANGE, _RENEW, _RENAME, _REFERENCES = (
    Script.beside(__file__, name) for name in ("change", "renew", "rename", "references")
)

References = dict[str, list[str]]
"""The members of some parts that are sets or hashes. They say where else the player appears."""


def record_script(module_file: str, *names: str) -> Script:
    """A script for `PlayerStore.change`. Its `parts` are the keys that it was asked to change."""
    change = "".join(Script.beside(module_file, name).source for name in names)
    return Script(_CHANGE.source.replace("--[[ the change ]]", change))


_MARK_PROGRAM = record_script(__file__, "mark_program")


@contextlib.contextmanager
def unless_deleted() -> Iterator[None]:
    """Skip the rest of the block if it turns out that its player no longer exists."""
    try:
        yield
    except RefusedError as refusal:
        if refusal.why is not Refusal.PLAYER_DELETED:
            raise


class PlayerStore:
    def __init__(self, database: Database, guest_ttl: int, feature_parts: Sequence[str]) -> None:
        self._database, self._guest_ttl = database, guest_ttl
        self.changes_channel = f"{database.keys.prefix}:players"
        """Carries the id of each player who has been renamed or deleted, or has signed a device out."""
        self._parts = ("name", "program", RECOVERY, PASSKEYS, "token", *feature_parts)

    def key(self, player: str, part: str) -> str:
        return self._database.keys.name(f"player:{player}", part)

    async def create(self, player: Player) -> str:
        """Store a new guest, and return their token."""
        token, ttl = tokens.new_token(player.id), min(self._guest_ttl, FIRST_VISIT_TTL)
        name_key, token_key = self._keys(player.id, "name", "token")
        await self._database.pipeline(
            lambda steps: steps.set(name_key, player.name, ex=ttl).set(
                token_key, tokens.digest(token), ex=ttl
            )
        )
        return token

    async def exists(self, player: str) -> bool:
        return bool(await self._database.command("EXISTS", self.key(player, "name")))

    async def is_secured(self, player: str) -> bool:
        return bool(await self._database.command("EXISTS", *self._keys(player, RECOVERY, PASSKEYS)))

    async def names(self, players: Iterable[str]) -> dict[str, str]:
        """Outside rooms a name is stored only here, so that a change or a deletion shows everywhere."""
        return {player: name or FORMER_PLAYER for player, name in (await self.stored_names(players)).items()}

    async def stored_names(self, players: Iterable[str]) -> dict[str, str | None]:
        wanted = list(set(players))
        names = await self._database.get_many([self.key(player, "name") for player in wanted])
        return dict(zip(wanted, names, strict=True))

    async def programs_among(self, players: Iterable[str]) -> set[str]:
        wanted = list(set(players))
        marks = await self._database.get_many([self.key(player, "program") for player in wanted])
        return {player for player, mark in zip(wanted, marks, strict=True) if mark}

    async def mark_as_program(self, player: str) -> None:
        await self.change(_MARK_PROGRAM, player, ["program"])
        await self._announce(player)

    async def visit(self, player: str) -> Player:
        """The player as they are now, with a guest's lifetime begun afresh. Refuses one who was deleted."""
        name, program = await self._database.script(_RENEW, self._keys(player, *self._parts), self._guest_ttl)
        require(name is not None, Refusal.PLAYER_DELETED)
        return Player(player, name, bool(program))

    async def change(self, script: Script, player: str, parts: Sequence[str], *args: str | int) -> Any:
        """Run a `record_script` on these parts. Refuses a player who does not exist."""
        answer = await self._database.script(script, self._keys(player, "name", *parts), *args)
        if answer is None:
            raise RefusedError(Refusal.PLAYER_DELETED)
        return answer[0] if answer else None

    async def rename(self, player: str, name: str) -> None:
        outcome = await self._rename(player, name)
        require(outcome != "gone", Refusal.PLAYER_DELETED)
        require(outcome != "locked", Refusal.NAME_LOCKED)

    async def impose_name(self, player: str, name: str, locked_seconds: int) -> bool:
        """Replace a player's name, and lock it for a while. False if there is no such player."""
        return await self._rename(player, name, locked_seconds) == "done"

    async def references(self, player: str, parts: Sequence[str]) -> References:
        return await self._references(player, parts)

    async def delete(self, player: str, parts: Sequence[str]) -> References:
        """Delete the whole record in one step, and return its references as they stood at that moment."""
        await self._database.command("SET", self._tombstone(player), 1, "EX", self._guest_ttl)
        references = await self._references(player, parts, *self._parts, "locked")
        await self._announce(player)
        return references

    async def was_deleted(self, player: str) -> bool:
        """For a player who has no record: whether that was their own wish."""
        return bool(await self._database.command("EXISTS", self._tombstone(player)))

    async def announce_change(self, player: str) -> None:
        await self._database.call(lambda redis: redis.publish(self.changes_channel, player))

    def _tombstone(self, player: str) -> str:
        return self._database.keys.name(f"deleted:{tokens.digest(player)[:24]}")

    async def _announce(self, player: str) -> None:
        await self.announce_change(player)
        await self._database.announce(NAMES_TOPIC)

    async def _rename(self, player: str, name: str, *locked_seconds: int) -> str:
        outcome: str = await self._database.script(
            _RENAME, self._keys(player, "name", "locked"), name, *locked_seconds
        )
        if outcome == "done":
            await self._announce(player)
        return outcome

    async def _references(self, player: str, parts: Sequence[str], *to_delete: str) -> References:
        members = await self._database.script(_REFERENCES, self._keys(player, *parts, *to_delete), len(parts))
        return dict(zip(parts, members, strict=True))

    def _keys(self, player: str, *parts: str) -> list[str]:
        return [self.key(player, part) for part in parts]
