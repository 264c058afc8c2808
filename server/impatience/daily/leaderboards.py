"""Leaderboards as anyone may see them: with names, and without what is still secret."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import pairwise

from impatience.daily.model.calendar import Month, Period, closes_at, daily_on, grade_on, parse_period
from impatience.daily.model.scores import Result, bands, percentile
from impatience.daily.store.leaderboards import LeaderboardStore, Page, Row, Window, topic_of
from impatience.engine import VARIANTS, commitment
from impatience.gateway.parameters import game_named
from impatience.players.store import NAMES_TOPIC, PlayerStore
from impatience.protocol.documents import (
    DayLeaderboard,
    HistogramBar,
    Leaderboard,
    LeaderboardEntry,
    Standing,
)
from impatience.races.model import seed_is_public
from impatience.runtime.steps import map_in_steps
from impatience.runtime.storage.clock import Clock


@dataclass(frozen=True, slots=True)
class LeaderboardQuery:
    """Which leaderboard, as a client wrote it."""

    game: str
    period: str | None
    """A day or a month. None is today, whenever that is."""
    window: Window

    @property
    def variant(self) -> str:
        return game_named(self.game)

    @property
    def topics(self) -> set[str]:
        """Those that can change the answer."""
        return {topic_of(self.variant), NAMES_TOPIC}


class Leaderboards:
    def __init__(self, store: LeaderboardStore, players: PlayerStore, clock: Clock) -> None:
        self._store, self._players, self._clock = store, players, clock

    async def read(
        self, query: LeaderboardQuery, among: list[str] | None = None
    ) -> DayLeaderboard | Leaderboard:
        """A day's leaderboard or a month's, for everyone or `among` a league's members."""
        variant, period = query.variant, parse_period(query.period, self._clock.now())
        if isinstance(period, Month):
            page = await self._page(variant, period, query.window, among)
            return await self._with_names(variant, period, query.window, page, replays=False)
        return await self._day(variant, period, query.window, among)

    async def with_standing(
        self, page: Leaderboard, query: LeaderboardQuery, among: list[str] | None
    ) -> Leaderboard:
        """A page that was read for nobody, with what it says of the query's player, which is a small read."""
        variant, period = query.variant, parse_period(query.period, self._clock.now())
        own = await self._page(variant, period, query.window, among)
        changes: dict[str, object] = {}
        replays = False
        if isinstance(period, date):
            changes["removed"] = own.removed
            replays = seed_is_public(daily_on(period, variant), self._clock.now())
        named = await self._with_names(variant, period, query.window, own, replays=replays)
        return page.model_copy(update=changes | {"standing": named.standing})

    async def _day(self, variant: str, day: date, window: Window, among: list[str] | None) -> DayLeaderboard:
        daily, bars = daily_on(day, variant), bands(VARIANTS[variant])
        public = seed_is_public(daily, self._clock.now())
        page = await self._page(variant, day, window, among, [band.best for band in bars])
        seed = await self._store.seed(variant, day)
        counts = (after - before for before, after in pairwise([*page.below, page.total]))
        return DayLeaderboard(
            **dict(await self._with_names(variant, day, window, page, replays=public)),
            grade=grade_on(day),
            public_at=daily.public_at,
            commitment=commitment(seed) if seed else None,
            seed=seed if public else None,
            histogram=[
                HistogramBar(home=band.home, time_ms=band.time_ms, count=count)
                for band, count in zip(bars, counts, strict=True)
            ],
            removed=page.removed,
        )

    async def _page(
        self, variant: str, period: Period, window: Window, among: list[str] | None, marks: Sequence[int] = ()
    ) -> Page:
        if among is None:
            return await self._store.page(variant, period, window, marks)
        return await self._store.page_among(among, variant, period, window, marks)

    async def _with_names(
        self, variant: str, period: Period, window: Window, page: Page, *, replays: bool
    ) -> Leaderboard:
        names = await self._players.names(row.player for row in (*page.rows, *page.around))

        def entry(row: Row) -> LeaderboardEntry:
            result = Result.of(row.score)
            return LeaderboardEntry(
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
        return Leaderboard(
            variant=variant,
            date=str(period),
            closes_at=closes_at(period),
            total=page.total,
            offset=window.offset,
            entries=await map_in_steps(entry, page.rows),
            standing=standing,
        )
