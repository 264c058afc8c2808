"""A player's ratings and every change to them, as parts of their record."""

from collections.abc import Iterable, Mapping, Sequence

from pydantic import TypeAdapter

from impatience.players.store import PlayerStore, record_script
from impatience.protocol.documents import Rating, RatingChange
from impatience.ratings.model import Skill
from impatience.runtime.steps import map_in_steps
from impatience.runtime.storage.database import Database

SKILLS, CHANGES = PARTS = ("ratings", "rating-changes")
CHANGES_KEPT = 100_000
"""For each game."""
OUTLINE_POINTS = 200

_MOVE = record_script(__file__, "move")
_SKILL, _FIELD = TypeAdapter(Skill), TypeAdapter(dict[str, Skill])


class RatingStore:
    def __init__(self, database: Database, players: PlayerStore, field_ttl: int) -> None:
        self._database, self._players, self._field_ttl = database, players, field_ttl

    async def skill(self, player: str, variant: str) -> Skill:
        """A newcomer's, for someone who has had no rated race."""
        return (await self.skills([player], variant))[player]

    async def skills(self, players: Iterable[str], variant: str) -> dict[str, Skill]:
        wanted = list(players)
        stored = await self._read_each(wanted, SKILLS, [variant] * len(wanted))
        return {
            player: _SKILL.validate_json(text) if text else Skill()
            for player, text in zip(wanted, stored, strict=True)
        }

    async def of_player(self, player: str) -> dict[str, Rating]:
        """In each game in which the player has had a rated race."""
        stored = await self._database.call(lambda redis: redis.hgetall(self._players.key(player, SKILLS)))
        return {
            variant: Rating.model_validate(_SKILL.validate_json(text), from_attributes=True)
            for variant, text in sorted(stored.items())
        }

    async def move(self, player: str, variant: str, after: Skill, change: RatingChange) -> tuple[bool, Skill]:
        """Store `after`, unless that race has been counted, or another has since `after` was worked out.

        Returns whether the race is now counted, and the skill as it stands. Refuses a deleted player.
        """
        args = variant, change.race, after.races, _SKILL.dump_json(after).decode(), change.model_dump_json()
        is_counted, text = await self._players.change(_MOVE, player, PARTS, *args, CHANGES_KEPT)
        return bool(is_counted), _SKILL.validate_json(text) if text else Skill()

    async def changes_from(self, race: str, players: Sequence[str]) -> dict[str, RatingChange]:
        """For those of these players whose rating the race has moved."""
        names = await self._read_each(players, CHANGES, [race] * len(players))
        moved = {player: name for player, name in zip(players, names, strict=True) if name}
        stored = await self._read_each(list(moved), CHANGES, list(moved.values()))
        return {
            player: RatingChange.model_validate_json(text)
            for player, text in zip(moved, stored, strict=True)
            if text
        }

    async def outline(self, player: str, variant: str) -> list[RatingChange]:
        """A few of a player's changes in one game, evenly spread from the first to the last."""
        numbers = await self._numbers(player, variant)
        if len(numbers) > OUTLINE_POINTS:
            step = (len(numbers) - 1) / (OUTLINE_POINTS - 1)
            numbers = [numbers[round(index * step)] for index in range(OUTLINE_POINTS)]
        return await self._changes(player, variant, numbers)

    async def changes(
        self, player: str, variant: str, offset: int, limit: int
    ) -> tuple[int, list[RatingChange]]:
        """How many there are in one game, and a page of them, oldest first."""
        numbers = await self._numbers(player, variant)
        return len(numbers), await self._changes(player, variant, numbers[offset : offset + limit])

    async def hold_field(self, race: str, skills: Mapping[str, Skill]) -> dict[str, Skill]:
        """The racers' skills as whoever first began to rate this race found them."""
        key, text = self._field_key(race), _FIELD.dump_json(dict(skills))
        first = await self._database.command("SET", key, text, "NX", "GET", "EX", self._field_ttl, get=True)
        return _FIELD.validate_json(first or text)

    async def release_field(self, race: str) -> None:
        await self._database.command("DEL", self._field_key(race))

    async def _numbers(self, player: str, variant: str) -> Sequence[int]:
        return range(1, (await self.skill(player, variant)).races + 1)[-CHANGES_KEPT:]

    async def _changes(self, player: str, variant: str, numbers: Sequence[int]) -> list[RatingChange]:
        names = [f"{variant} {number}" for number in numbers]
        key = self._players.key(player, CHANGES)
        stored = await self._database.command("HMGET", key, *names) if names else []
        return await map_in_steps(RatingChange.model_validate_json, filter(None, stored))

    def _field_key(self, race: str) -> str:
        return self._database.keys.name(f"rating:{race}")

    async def _read_each(self, players: Sequence[str], part: str, names: Sequence[str]) -> list[str | None]:
        keys = [self._players.key(player, part) for player in players]
        return await self._database.pipeline(
            lambda steps: [steps.hget(key, name) for key, name in zip(keys, names, strict=True)]
        )
