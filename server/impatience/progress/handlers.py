"""A player's requests for their own progress."""

from impatience.gateway.handlers import handles
from impatience.gateway.limits import Limits, tokens_for_answer
from impatience.gateway.session import Session
from impatience.progress.intake import ProgressIntake
from impatience.progress.store import ProgressStore
from impatience.progress.tables import PAGE_ROWS, ProgressTables
from impatience.protocol import replies, requests
from impatience.protocol.spreadsheets import csv_heading, csv_line
from impatience.runtime.steps import map_in_steps

RIVALS_SHOWN = 20


class ProgressHandlers:
    def __init__(
        self, store: ProgressStore, intake: ProgressIntake, tables: ProgressTables, limits: Limits
    ) -> None:
        self._store, self._intake, self._tables, self._requests = store, intake, tables, limits.requests

    @handles(requests.AskStatistics)
    async def statistics(self, session: Session, request: requests.AskStatistics) -> replies.Statistics:
        player, variant = session.player, request.variant
        self._requests.spend(session.address)
        await self._intake.catch_up(player, session.address)
        total, rivals = await self._store.rivals(player, variant, 0, RIVALS_SHOWN)
        if request.rival is not None:
            rivals = [request.rival.strip().lower()]
        records = await self._tables.records_against(player, variant, rivals)
        # A deletion misses a race that only this side has counted, and nobody announces an expiry.
        for gone in set(rivals) - {record.player for record in records}:
            await self._store.forget_rival(player, variant, gone)
        return replies.Statistics(
            variant=variant,
            grades=await self._store.grades(player, variant),
            rivals=records,
            total_rivals=total,
        )

    @handles(requests.AskCsv)
    async def csv(self, session: Session, request: requests.AskCsv) -> replies.Csv:
        self._requests.spend(session.address)
        if not request.offset:
            await self._intake.catch_up(session.player, session.address)
        page = await self._tables.page(request.table, session.player, request.variant, request.offset)
        heading = "" if request.offset else csv_heading(page.header.split())
        text = heading + "".join(await map_in_steps(csv_line, page.rows))
        self._requests.charge(session.address, tokens_for_answer(len(text)))
        following = request.offset + PAGE_ROWS
        return replies.Csv(text=text, next=following if following < page.total else None)
