"""A player's progress, as parts of their record. `lua/add.lua` has the layout."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from statistics import mean

from pydantic import TypeAdapter

from impatience.players.store import PlayerStore, record_script, unless_deleted
from impatience.progress.model import Line, meetings, parse_line
from impatience.protocol.documents import GradeFigures, RaceResult
from impatience.protocol.terms import GRADE_GROUPS
from impatience.runtime.steps import map_in_steps
from impatience.runtime.storage.database import Database
from impatience.runtime.storage.script import Script

RACES, OUTCOMES, RIVALS, RIVAL_ORDER = PARTS = ("races", "outcomes", "rivals", "rival-order")
# For each game.
RACES_KEPT = 100_000
RIVALS_KEPT = 10_000

_ADD, _FORGET = (record_script(__file__, "rival_order", name) for name in ("add", "forget_rival"))
_GRADES, _PAGE = (Script.beside(__file__, name) for name in ("grades", "page"))


@dataclass(frozen=True, slots=True)
class HeadToHead:
    wins: int
    losses: int
    draws: int
    last_met: int


_HEAD_TO_HEAD = TypeAdapter(HeadToHead)


class ProgressStore:
    references_part = RIVALS

    def __init__(self, database: Database, players: PlayerStore) -> None:
        self._database, self._players = database, players

    async def add(self, player: str, line: Line, places: Mapping[str, int]) -> int:
        """Count a race, once. Returns how many the player has, in all games. Refuses a deleted player."""
        met = chain.from_iterable(meetings(player, places).items())
        return int(await self._players.change(_ADD, player, PARTS, line.text, RACES_KEPT, RIVALS_KEPT, *met))

    async def not_counted(self, player: str, results: Sequence[RaceResult]) -> list[RaceResult]:
        key = self._players.key(player, RACES)
        starts = [f"{result.variant} {result.started_at} {result.race}" for result in results]
        found = await self._database.pipeline(
            lambda steps: [steps.zlexcount(key, f"[{start} ", f"({start}!") for start in starts]
        )
        return [result for result, count in zip(results, found, strict=True) if not count]

    async def grades(self, player: str, variant: str) -> list[GradeFigures]:
        """Those that the player has played."""
        groups = (f"{variant} {grade}" for grade in GRADE_GROUPS)
        answers = await self._database.script(_GRADES, [self._players.key(player, OUTCOMES)], *groups)
        return [
            GradeFigures(
                grade=grade,
                played=played,
                won=won,
                median_ms=round(mean(int(outcome.split()[3]) for outcome in middle)) if middle else None,
            )
            for grade, (played, won, middle) in zip(GRADE_GROUPS, answers, strict=True)
            if played
        ]

    async def races(self, player: str, variant: str, offset: int, limit: int) -> tuple[int, list[Line]]:
        """How many there are, and a page of them, oldest first."""
        total, lines = await self._page(player, RACES, variant, offset, limit, from_end=False)
        return total, await map_in_steps(parse_line, lines)

    async def rivals(self, player: str, variant: str, offset: int, limit: int) -> tuple[int, list[str]]:
        """How many there are, and a page of them, the most often met first."""
        total, members = await self._page(player, RIVAL_ORDER, variant, offset, limit, from_end=True)
        return total, [member.split()[-1] for member in members]

    async def head_to_head(self, player: str, variant: str, rivals: Sequence[str]) -> dict[str, HeadToHead]:
        """Against those of them whom the player has met."""
        key, names = self._players.key(player, RIVALS), [f"{variant} {rival}" for rival in rivals]
        stored = await self._database.command("HMGET", key, *names) if names else []
        return {
            rival: _HEAD_TO_HEAD.validate_json(text)
            for rival, text in zip(rivals, stored, strict=True)
            if text
        }

    async def erase(self, player: str, references: list[str]) -> None:
        for variant, rival in map(str.split, references):
            await self.forget_rival(rival, variant, player)

    async def forget_rival(self, player: str, variant: str, rival: str) -> None:
        with unless_deleted():
            await self._players.change(_FORGET, player, [RIVALS, RIVAL_ORDER], variant, rival)

    async def _page(
        self, player: str, part: str, variant: str, offset: int, limit: int, *, from_end: bool
    ) -> tuple[int, list[str]]:
        key = self._players.key(player, part)
        total, members = await self._database.script(_PAGE, [key], variant, offset, limit, int(from_end))
        return total, members
