"""Runs tournaments. No node owns one: any that finds it due compares it with how it ought to be.

Each step can be repeated, and is marked as done in the tournament only afterwards. So whatever dies, and
whenever, a round begins once and its points are counted once.
"""

import asyncio
import contextlib
from dataclasses import replace
from functools import partial
from weakref import WeakValueDictionary

from impatience.deals.pool import DealPool
from impatience.protocol.codes import RESERVED_CODE_LENGTH, new_code, new_id
from impatience.protocol.refusals import RefusedError
from impatience.ratings.service import Ratings
from impatience.rooms.model.rated import rated_places
from impatience.runtime.runtime import Runtime
from impatience.runtime.single_flight import SingleFlight
from impatience.runtime.steps import rest
from impatience.tournaments import rounds
from impatience.tournaments.club_ties import ClubTies
from impatience.tournaments.model import schedule, standings
from impatience.tournaments.model.state import Round, Tournament
from impatience.tournaments.store import TournamentStore

TICK_MS = 200
"""How often a round that is being played is looked at."""
_LONGEST_SLEEP_MS = 3_600_000


def round_topic(code: str) -> str:
    """Announced for as long as a round is being played."""
    return f"round:{code}"


class Director:
    def __init__(
        self,
        runtime: Runtime,
        store: TournamentStore,
        rooms: rounds.RoundRooms,
        pool: DealPool,
        ratings: Ratings,
        clubs: ClubTies,
    ) -> None:
        self._runtime, self._clock, self._store, self._rooms = runtime, runtime.clock, store, rooms
        self._pool, self._ratings, self._clubs = pool, ratings, clubs
        self._flights: WeakValueDictionary[str, SingleFlight] = WeakValueDictionary()

    def start(self) -> None:
        self._runtime.tasks.repeat(self._sweep, TICK_MS / 1000)

    def wake(self, code: str) -> asyncio.Task[None]:
        """Do everything that is due. If that fails, a sweep finds the tournament again."""
        flight = self._flights.setdefault(code, SingleFlight())
        return self._runtime.tasks.spawn(flight.run(partial(self._attend, code)))

    async def _sweep(self) -> None:
        for code in await self._store.claim_due():
            self.wake(code)

    async def _attend(self, code: str) -> None:
        with contextlib.suppress(RefusedError):  # A room or the tournament has just gone. The claim lapses.
            await rest()  # Many can be due at once.
            tournament = await self._store.read(code)
            while True:
                while tournament and await self._take_a_step(tournament):
                    tournament = await self._store.read(code)
                await self._store.schedule(code, self._next_look(tournament))
                # The schedule is on another shard, so it may just have overwritten that of a later change.
                if (latest := await self._store.read(code)) == tournament:
                    return
                tournament = latest

    def _next_look(self, tournament: Tournament | None) -> int | None:
        now = self._clock.now()
        if tournament is None or tournament.is_wrapped_up:
            return None
        if round_ := tournament.open_round:
            return now + TICK_MS if tournament.ending else max(now + TICK_MS, tournament.start_of(round_))
        if schedule.needs_round(tournament, now):
            return now + TICK_MS
        return min(filter(None, (schedule.next_moment(tournament, now), now + _LONGEST_SLEEP_MS)))

    async def _take_a_step(self, tournament: Tournament) -> bool:
        """Whether there may be another to take at once."""
        now, change = self._clock.now(), partial(self._store.change, tournament.code)
        by_club = await self._clubs.ruling(tournament)
        if by_club(tournament) != tournament:
            await change(by_club)
        elif round_ := tournament.round_in_play:
            return await self._play(tournament, round_)
        elif round_ := tournament.open_round:
            await self._settle(tournament, round_)
        elif schedule.after_time_passes(tournament, now) != tournament:
            await change(partial(schedule.after_time_passes, now=now))
        elif tournament.ending and not tournament.is_wrapped_up:
            await self._clubs.wrap_up(tournament)
            await change(lambda latest: replace(latest, is_wrapped_up=True))
        elif schedule.needs_announcing(tournament, now):
            await self._clubs.announce(tournament)
            await change(lambda latest: replace(latest, is_announced=True))
        else:
            return schedule.needs_round(tournament, now) and await self._deal(tournament)
        return True

    async def _deal(self, tournament: Tournament) -> bool:
        number = len(tournament.rounds) + 1

        async def store(seed: str) -> str | None:
            def open_round(latest: Tournament) -> Tournament:
                return schedule.open_round(latest, number, seed, self._clock.now(), _new_room)

            opened = (await self._store.change(tournament.code, open_round)).open_round
            return opened.seed if opened and opened.number == number else None

        options = tournament.options
        return self._runtime.health.available and await self._pool.deal(options.variant, options.grade, store)

    async def _play(self, tournament: Tournament, round_: Round) -> bool:
        async with self._rooms.use(round_) as rooms:
            if len(rooms) < len(round_.rooms):
                await self._rooms.open_missing(tournament, round_, rooms)
                return True
            await rounds.direct(tournament, round_, rooms, self._clock.now())
            if not all(rounds.is_done(room.state) for room in rooms):
                await self._runtime.database.announce(round_topic(tournament.code))
                return False
            races = [room.state.race for room in rooms]
        scores = standings.scores(races, tournament.with_status("removed"))
        places = {score.player: score.place for score in scores if score.outcome != "removed"}
        fastest_ms = self._runtime.config.fastest_action_ms
        rated = rated_places(races, places, fastest_ms) if tournament.options.rated else {}
        await self._store.change(
            tournament.code, lambda latest: schedule.score_round(latest, round_.number, scores, rated)
        )
        return True

    async def _settle(self, tournament: Tournament, round_: Round) -> None:
        await self._ratings.rate(round_.id, tournament.options.variant, round_.rated_places)
        await self._clubs.count(tournament, round_)
        async with self._rooms.use(round_) as rooms:
            await rounds.release(rooms)
        await self._store.change(
            tournament.code, lambda latest: schedule.settle_round(latest, round_.number, self._clock.now())
        )


def _new_room() -> tuple[str, str]:
    return new_code(RESERVED_CODE_LENGTH), new_id()
