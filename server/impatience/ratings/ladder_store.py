"""Each game's ladder: an index of the ratings of those who have raced lately. Its keys share a hash tag."""

from dataclasses import dataclass

from pydantic import TypeAdapter

from impatience.ratings.model import Skill
from impatience.runtime.config import DAY
from impatience.runtime.storage.database import Database
from impatience.runtime.storage.script import Script

ACTIVE_MS = 90 * DAY * 1000
"""A player stays on a ladder for this long after their latest rated race."""

_PUT, _READ, _ERASE, _PRUNE = (
    Script.beside(__file__, f"ladder_{name}") for name in ("put", "read", "erase", "prune")
)
_SKILL = TypeAdapter(Skill)
_SETTLED_LEAD = 1_000_000
"""Added to a settled rating's score, so that provisional ones come after them all."""
_DROPPED_AT_ONCE = 500


@dataclass(frozen=True, slots=True)
class Rung:
    place: int
    player: str
    skill: Skill


@dataclass(frozen=True, slots=True)
class LadderPage:
    total: int
    rungs: list[Rung]
    own: Rung | None


class LadderStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def put(self, variant: str, player: str, skill: Skill) -> None:
        score = skill.rating + (0 if skill.provisional else _SETTLED_LEAD)
        args = player, _SKILL.dump_json(skill), score, self._database.clock.now(), ACTIVE_MS
        await self._database.script(_PUT, self._keys(variant), *args)

    async def erase(self, variant: str, players: list[str]) -> None:
        await self._database.script(_ERASE, self._keys(variant), *players)

    async def drop_inactive(self, variant: str) -> None:
        since = self._database.clock.now() - ACTIVE_MS
        await self._database.script(_PRUNE, self._keys(variant), since, _DROPPED_AT_ONCE)

    async def page(self, variant: str, offset: int, limit: int, player: str) -> LadderPage:
        total, rungs, own = await self._database.script(_READ, self._keys(variant), offset, limit, player)
        return LadderPage(total, [_rung(*rung) for rung in rungs], _rung(*own) if own else None)

    def _keys(self, variant: str) -> list[str]:
        return [self._database.keys.name(f"ladder:{variant}", part) for part in ("order", "skills", "raced")]


def _rung(place: int, player: str, skill: str) -> Rung:
    return Rung(place, player, _SKILL.validate_json(skill))
