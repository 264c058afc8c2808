"""Resuming a seat on a node that has to read the room from Redis first."""

import asyncio
import contextlib
from time import monotonic

from bench.server import games
from bench.server.contenders import Server, another_node
from bench.server.dialects import expect, greet, tell
from bench.server.errors import BenchError
from bench.server.load import patience, seated
from bench.server.racer import Racer
from bench.server.results import BASE, TENFOLD, Sample, latencies

# Actions by each player. They vary, so that logs end at all distances from their latest snapshot.
_LENGTHS = range(70, 131, 5)
_WARM_UPS = (40, 400)
_REST_SECONDS = 0.02


async def resume_seats(first: Server) -> dict[str, Sample]:
    """Resume one seat in each of many rooms, short and long by turns."""
    lengths = [*_WARM_UPS, *(length * times for length in _LENGTHS for times in (1, 10))]
    scripts = [games.aged(room // 2, length) for room, length in enumerate(lengths)]
    async with seated(first.dialect, first.port, scripts) as field:
        racers = field.racers[:: games.SEATS]
    async with another_node(first) as second:
        timed = [(racer.seq, await _resume(second, racer)) for racer in racers][len(_WARM_UPS) :]
    return {subject: _sample(timed[turn::2]) for turn, subject in enumerate((BASE, TENFOLD))}


async def _resume(node: Server, racer: Racer) -> float:
    async with patience("resume a seat"):
        link, _ = await greet(node.port, racer.seat.token)
        with contextlib.closing(link):
            began = monotonic()
            tell(link, "join", code=racer.seat.code)
            room = await expect(link, "room")
            seconds = monotonic() - began
            if room["board"]["seq"] != racer.seq:
                raise BenchError(f"a seat resumed at action {room['board']['seq']}, not {racer.seq}.")
        # The node notes the departure, and that work should not fall into the next timing.
        await asyncio.sleep(_REST_SECONDS)
    return seconds


def _sample(timed: list[tuple[int, float]]) -> Sample:
    actions = games.SEATS * sum(seq for seq, _ in timed) / len(timed)
    return {"room_actions": actions, **latencies("resume", [seconds for _, seconds in timed])}
