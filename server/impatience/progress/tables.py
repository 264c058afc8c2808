"""A player's progress as tables. Each is read a page at a time, so no request grows with their history."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from datetime import UTC, datetime

from impatience.players.store import PlayerStore
from impatience.progress.store import ProgressStore
from impatience.protocol.documents import Rival
from impatience.protocol.spreadsheets import Cell
from impatience.protocol.terms import ProgressTable
from impatience.ratings.store import RatingStore
from impatience.runtime.steps import map_in_steps

PAGE_ROWS = 200


@dataclass(frozen=True, slots=True)
class Page:
    header: str
    """The columns' names, parted by spaces."""
    rows: Iterable[Sequence[Cell]]
    """Each can be made as it is read, and so be read only once."""
    total: int


class ProgressTables:
    def __init__(self, store: ProgressStore, ratings: RatingStore, players: PlayerStore) -> None:
        self._store, self._ratings, self._players = store, ratings, players

    async def page(self, table: ProgressTable, player: str, variant: str, offset: int) -> Page:
        read = {"races": self._races, "rating": self._rating, "grades": self._grades, "rivals": self._rivals}
        return await read[table](player, variant, offset)

    async def records_against(self, player: str, variant: str, rivals: Sequence[str]) -> list[Rival]:
        records = await self._store.head_to_head(player, variant, rivals)
        names = await self._players.stored_names(records)
        named = {who: name for who in records if (name := names[who])}
        return await map_in_steps(
            lambda who: Rival(player=who, name=named[who], **asdict(records[who])), named
        )

    async def _races(self, player: str, variant: str, offset: int) -> Page:
        total, lines = await self._store.races(player, variant, offset, PAGE_ROWS)
        rows: Iterable[Sequence[Cell]] = (
            (
                *(_moment(line.started_at), line.race, line.kind, line.grade, line.status),
                *(line.place, line.racers, line.home, _seconds(line.time_ms)),
            )
            for line in lines
        )
        return Page("started_utc race kind grade status place racers home seconds", rows, total)

    async def _rating(self, player: str, variant: str, offset: int) -> Page:
        total, changes = await self._ratings.changes(player, variant, offset, PAGE_ROWS)
        rows: Iterable[Sequence[Cell]] = (
            (
                *(_moment(change.at), change.race, change.place, change.racers),
                *(change.rating, change.rating - change.before, change.provisional),
            )
            for change in changes
        )
        return Page("rated_utc race place racers rating change provisional", rows, total)

    async def _grades(self, player: str, variant: str, offset: int) -> Page:
        grades = await self._store.grades(player, variant)
        rows = [
            (each.grade, each.played, each.won, round(each.won / each.played, 3), _seconds(each.median_ms))
            for each in grades[offset:]
        ]
        return Page("grade played won win_rate median_seconds", rows, len(grades))

    async def _rivals(self, player: str, variant: str, offset: int) -> Page:
        total, rivals = await self._store.rivals(player, variant, offset, PAGE_ROWS)
        rows = [
            (rival.name, rival.player, rival.wins, rival.losses, rival.draws, _moment(rival.last_met))
            for rival in await self.records_against(player, variant, rivals)
        ]
        return Page("name player wins losses draws last_met_utc", rows, total)


def _moment(unix_ms: int) -> datetime:
    return datetime.fromtimestamp(unix_ms / 1000, UTC)


def _seconds(ms: int | None) -> float | None:
    return None if ms is None else ms / 1000
