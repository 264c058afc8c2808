"""Which trials a run holds, and in what order."""

import contextlib
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TypeVar

from bench.server import crowd, machine, resume, trials
from bench.server.contenders import Contender, Server, serving
from bench.server.games import SEATS
from bench.server.results import ALONE, BASE, TENFOLD, WATCHED, Part, Results, Sample

HELD_P99_MS = 100
"""A server holds a number of players while the 99th percentile to `ack` stays under this."""

MOST_PLAYERS = 16_000

_PLAYERS = {
    Part.FLAT: 400,
    Part.PACED: 4000,
    Part.ROOMS: 200,
    Part.HISTORY: 120,
    Part.CROWD: 2000,
    Part.CAPACITY: 2000,
}
_SECONDS = {Part.FLAT: 4, Part.PACED: 8, Part.ROOMS: 5, Part.CROWD: 6, Part.CAPACITY: 5}
_HISTORY = 100
_SEARCH_STEPS = 11

_CONTESTS = {Part.FLAT: trials.flat_out, Part.PACED: trials.one_a_second}
"""The parts in which every contender takes part."""

_Item = TypeVar("_Item")
Trial = Callable[[Server], Awaitable[Sample]]


@dataclass(frozen=True, slots=True)
class Plan:
    parts: list[Part]
    contenders: list[Contender]
    rounds: int
    out: Path
    players: int | None = None
    seconds: float | None = None

    @property
    def steps(self) -> int:
        fixed = {Part.CAPACITY: _SEARCH_STEPS} | dict.fromkeys((Part.RESUME, *_CONTESTS), self.rounds)
        return sum(fixed.get(part) or self.rounds * len(self._trials(part)) for part in self.parts)

    async def run(self, results: Results, on_step: Callable[[str, Server], None]) -> None:
        """Add to `results` trial by trial, so that they hold what was done if the run is cut short."""
        for part in self.parts:
            if part is Part.CAPACITY:
                await self._search(results, on_step)
            elif part is Part.RESUME:
                await self._resume(results, on_step)
            elif part in _CONTESTS:
                await self._contest(part, results, on_step)
            else:
                for each in self._rotations(list(self._trials(part).items())):
                    for subject, trial in each:
                        async with serving(Contender.IMPATIENCE, self.out) as server:
                            on_step(f"{part} {subject}", server)
                            results.add(part, subject, await trial(server))

    def _rotations(self, each: list[_Item]) -> Iterator[list[_Item]]:
        """Each round starts one further along, so that none always goes first."""
        for number in range(self.rounds):
            first = number % len(each)
            yield each[first:] + each[:first]

    def _trials(self, part: Part) -> dict[str, Trial]:
        players, seconds = self._size(part)
        if part is Part.ROOMS:
            shifts = partial(trials.in_shifts, playing=players, seconds=seconds)
            return {BASE: partial(shifts, shifts=1), TENFOLD: partial(shifts, shifts=10)}
        if part is Part.HISTORY:
            history = partial(trials.after_history, players=players)
            return {BASE: partial(history, played=_HISTORY), TENFOLD: partial(history, played=10 * _HISTORY)}
        race = partial(crowd.race_before, seconds=seconds)
        return {ALONE: partial(race, spectators=0), WATCHED: partial(race, spectators=players)}

    async def _contest(self, part: Part, results: Results, on_step: Callable[[str, Server], None]) -> None:
        machine.require_sockets(self._size(part)[0] * len(self.contenders))
        for contenders in self._rotations(self.contenders):
            async with contextlib.AsyncExitStack() as stack:
                servers = [await stack.enter_async_context(serving(each, self.out)) for each in contenders]
                on_step(part, servers[-1])
                samples = await _CONTESTS[part](servers, *self._size(part))
            for contender, sample in zip(contenders, samples, strict=True):
                results.add(part, contender, sample)

    async def _resume(self, results: Results, on_step: Callable[[str, Server], None]) -> None:
        for _ in range(self.rounds):
            async with serving(Contender.IMPATIENCE, self.out) as server:
                on_step(Part.RESUME, server)
                for subject, sample in (await resume.resume_seats(server)).items():
                    results.add(Part.RESUME, subject, sample)

    async def _search(self, results: Results, on_step: Callable[[str, Server], None]) -> None:
        """Add players until the server fails to hold them."""
        first, seconds = self._size(Part.CAPACITY)
        sizes = range(first, MOST_PLAYERS + 1, max(first // 2 // SEATS, 1) * SEATS)[:_SEARCH_STEPS]
        async with (
            serving(Contender.IMPATIENCE, self.out) as server,
            contextlib.aclosing(trials.growing(server, sizes, seconds)) as samples,
        ):
            for size in sizes:
                on_step(f"{Part.CAPACITY} {size:,}", server)
                results.add(Part.CAPACITY, str(size), sample := await anext(samples))
                if sample["ack_p99_ms"] >= HELD_P99_MS:
                    return

    def _size(self, part: Part) -> tuple[int, float]:
        return self.players or _PLAYERS[part], self.seconds or _SECONDS.get(part, 0)
