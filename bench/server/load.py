"""The load generator: a field of racers, and the ways in which it plays."""

import asyncio
import contextlib
import gc
import math
import random
from collections.abc import AsyncIterator, Iterator
from time import monotonic

from bench.server.dialects import Dialect
from bench.server.errors import BenchError
from bench.server.games import Script
from bench.server.racer import Racer, Tally

PATIENCE_SECONDS = 60
"""How long a server may take over any one step before the run is given up."""

_ROOMS_SEATED_AT_ONCE = 50
_TIMER_SECONDS = 0.001
"""The event loop's finest timer. Asking for less would make it spin."""

Schedule = list[tuple[float, Racer]]


class Field:
    """Each way of playing returns once every action is acked, and every change of counts has been heard."""

    def __init__(self) -> None:
        self.racers: list[Racer] = []
        self._tally = Tally()

    async def seat(self, dialect: Dialect, port: int, scripts: list[Script]) -> None:
        """Add a room for each script, and bring it to its starting point."""

        async def seat_room(script: Script) -> list[Racer]:
            async with turns, patience("seat a room"):
                seats = await dialect.seat_room(port, script.seed)
            room = [Racer(dialect, seat, script, self._tally) for seat in seats]
            for place, racer in enumerate(room):
                racer.listen(room[place - 1])
            return room

        turns = asyncio.Semaphore(_ROOMS_SEATED_AT_ONCE)
        for room in await asyncio.gather(*map(seat_room, scripts)):
            self.racers += room
        await self._hurry([max(len(racer.script.lead_in) - racer.seq, 0) for racer in self.racers])

    async def play(self, actions: int) -> Tally:
        """So many actions each, flat out."""
        return await self._hurry([actions] * len(self.racers))

    async def flat_out(self, seconds: float) -> Tally:
        """Each racer sends the next move as soon as the last is acked."""
        with self._spell() as tally:
            for racer in self.racers:
                racer.hurry_until = math.inf
                racer.act(monotonic())
            await asyncio.sleep(seconds)
            for racer in self.racers:
                racer.hurry_until = 0
            await self._settle()
        return tally

    async def follow(self, schedule: Schedule) -> Tally:
        """Send each move at its time, answered or not, so that a stall shows in every move that it delays."""
        with self._spell() as tally:
            for offset, racer in schedule:
                if tally.fault:
                    break
                due = tally.began + offset
                while (early := due - monotonic()) > 0:  # noqa: ASYNC110  (a timer can fire early)
                    await asyncio.sleep(max(early, _TIMER_SECONDS))
                tally.sent_late.append(-early)
                racer.act(due)
            await self._settle()
        return tally

    def close(self) -> None:
        for racer in self.racers:
            racer.seat.link.close()

    async def _hurry(self, counts: list[int]) -> Tally:
        with self._spell() as tally:
            for racer, count in zip(self.racers, counts, strict=True):
                racer.hurry_until = racer.seq + count
                if count:
                    racer.act(monotonic())
            await self._settle()
        return tally

    @contextlib.contextmanager
    def _spell(self) -> Iterator[Tally]:
        tally = self._tally = Tally(fault=self._tally.fault)
        for racer in self.racers:
            racer.tally = tally
        gc.disable()  # The generator's own pauses would pass for the server's.
        try:
            tally.began = monotonic()
            yield tally
        finally:
            gc.enable()

    async def _settle(self) -> None:
        tally, waiting = self._tally, self.racers.copy()
        while waiting and not tally.fault:
            if waiting[-1].settled:
                waiting.pop()
                continue
            if monotonic() > max(tally.began, tally.last_ack) + PATIENCE_SECONDS:
                lost = tally.sent - len(tally.to_ack)
                raise BenchError(
                    f"{lost} actions got no ack." if lost else "progress never reached an opponent."
                )
            await asyncio.sleep(0.01)
        if tally.fault:
            raise BenchError(tally.fault)


def paced(racers: list[Racer], seconds: float, *, rate: float = 1, shifts: int = 1) -> Schedule:
    """`rate` moves a second from each racer, at a random phase that is the same in every run.

    With several shifts, the racers are parted into so many groups, which play one after another.
    """
    phases, length, schedule = random.Random(0), seconds / shifts, []
    for place, racer in enumerate(racers):
        begins, offset = place * shifts // len(racers) * length, phases.random() / rate
        while offset < length:
            schedule.append((begins + offset, racer))
            offset += 1 / rate
    return sorted(schedule, key=lambda entry: entry[0])


@contextlib.asynccontextmanager
async def seated(dialect: Dialect, port: int, scripts: list[Script]) -> AsyncIterator[Field]:
    with contextlib.closing(Field()) as field:
        await field.seat(dialect, port, scripts)
        yield field


@contextlib.asynccontextmanager
async def patience(to_do: str) -> AsyncIterator[None]:
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            yield
    except TimeoutError:
        raise BenchError(f"it took over {PATIENCE_SECONDS} s to {to_do}.") from None
