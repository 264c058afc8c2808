"""Leaderboards as anyone may see them: with names, and without what is still secret."""

from collections.abc import Sequence
from datetime import date
from itertools import pairwise

from impatience.app.stores import Store
from impatience.daily.calendar import Month, Period, closes_at, daily_on, grade_on
from impatience.daily.leaderboard_store import Page, Row, Window
from impatience.daily.scores import Result, bands, percentile
from impatience.engine import VARIANTS, commitment
from impatience.protocol.boards import Bar, Board, DayBoard, Entry, Standing
from impatience.rooms.model.visibility import seed_is_public


async def board(
    store: Store, variant: str, period: Period, window: Window, among: list[str] | None = None
) -> Board:
    """A day's board or a month's, for everyone or `among` a league's members."""
    if isinstance(period, Month):
        page = await _page(store, variant, period, window, among)
        return await _named(store, variant, period, window, page, replays=False)
    return await _day_board(store, variant, period, window, among)


async def _day_board(
    store: Store, variant: str, day: date, window: Window, among: list[str] | None
) -> DayBoard:
    daily, spread = daily_on(day, variant), bands(VARIANTS[variant])
    public = seed_is_public(daily, store.database.clock.now())
    page = await _page(store, variant, day, window, among, [band.best for band in spread])
    seed = await store.boards.seed(variant, day)
    counts = (after - before for before, after in pairwise([*page.below, page.total]))
    return DayBoard(
        **dict(await _named(store, variant, day, window, page, replays=public)),
        grade=grade_on(day),
        public_at=daily.public_at,
        commitment=commitment(seed) if seed else None,
        seed=seed if public else None,
        histogram=[
            Bar(home=band.home, time_ms=band.time_ms, count=count)
            for band, count in zip(spread, counts, strict=True)
        ],
        removed=page.removed,
    )


async def _page(
    store: Store,
    variant: str,
    period: Period,
    window: Window,
    among: list[str] | None,
    marks: Sequence[int] = (),
) -> Page:
    if among is None:
        return await store.boards.page(variant, period, window, marks)
    return await store.boards.page_among(among, variant, period, window, marks)


async def _named(
    store: Store, variant: str, period: Period, window: Window, page: Page, *, replays: bool
) -> Board:
    names = await store.players.names(row.player for row in (*page.rows, *page.around))

    def entry(row: Row) -> Entry:
        result = Result.of(row.score)
        return Entry(
            place=row.place,
            player=row.player,
            name=names[row.player],
            home=result.home,
            time_ms=result.time_ms,
            days=result.days,
            race=row.race if replays else None,
        )

    standing = None
    if own := next((row for row in page.around if row.player == window.player), None):
        neighbours = list(map(entry, page.around))
        standing = Standing(
            place=own.place, percentile=percentile(own.place, page.total), neighbours=neighbours
        )
    return Board(
        variant=variant,
        date=str(period),
        closes_at=closes_at(period),
        total=page.total,
        offset=window.offset,
        entries=list(map(entry, page.rows)),
        standing=standing,
    )
