"""Takes races into players' progress: each as it finishes, and those that a release without it recorded."""

from impatience.daily.model.calendar import grade_on
from impatience.history.store import RECENT_STORED, HistoryStore
from impatience.players.store import PlayerStore, unless_deleted
from impatience.progress.model import Line
from impatience.progress.store import ProgressStore
from impatience.protocol.documents import RaceResult
from impatience.protocol.refusals import Refusal, RefusedError
from impatience.protocol.terms import GradeGroup
from impatience.races.model import RaceFinished
from impatience.races.records import Records
from impatience.runtime.steps import staggered

_ADDED_AT_ONCE = 4


class ProgressIntake:
    name = "progress"
    # Catching up can be slow. A player who looks at once still finds the race, since looking catches up too.
    prompt = False

    def __init__(
        self, store: ProgressStore, history: HistoryStore, players: PlayerStore, records: Records
    ) -> None:
        self._store, self._history, self._players, self._records = store, history, players, records

    async def consume(self, finished: RaceFinished) -> None:
        places = await self._of_existing(
            {who: result.place for who, result in finished.results.items() if who not in finished.idle}
        )

        async def add(player: str, result: RaceResult) -> None:
            line = Line.of(result, finished.grade or _grade_without_record(result), began=player in places)
            with unless_deleted():
                # Older races drop off the recent ones as new ones come, so they cannot wait for a look.
                if await self._store.add(player, line, places) < RECENT_STORED:
                    await self.catch_up(player, address=self.name)

        await staggered(lambda each: add(*each), finished.results.items(), _ADDED_AT_ONCE)

    async def catch_up(self, player: str, address: str) -> None:
        """Count whichever of the player's recent races and best times are not counted yet."""
        for result in await self._store.not_counted(player, await self._history.everything(player)):
            try:
                record = await self._records.open(result.race, address)
            except RefusedError as refusal:
                if refusal.why is Refusal.DAILY_STILL_SECRET and not result.home:
                    continue  # Only its event or its record can say whether the player began.
                await self._store.add(player, Line.of(result, _grade_without_record(result), began=True), {})
            else:
                places = await self._of_existing({run.player: run.place for run in record.runs_begun()})
                line = Line.of(result, record.summary.grade or "known", began=player in places)
                await self._store.add(player, line, places)

    async def _of_existing(self, places: dict[str, int]) -> dict[str, int]:
        """Without bots, and without those who have deleted their data."""
        names = await self._players.stored_names(places)
        return {player: place for player, place in places.items() if names[player]}


def _grade_without_record(result: RaceResult) -> GradeGroup:
    if result.daily:
        return grade_on(result.daily)
    return "known" if result.kind == "known" else "unknown"
