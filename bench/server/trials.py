"""The trials of throughput and cost. Each takes a fresh server."""

import contextlib
from collections.abc import AsyncGenerator, Awaitable, Iterable
from time import monotonic

from bench.server import games
from bench.server.contenders import Server
from bench.server.errors import BenchError
from bench.server.load import Field, paced, seated
from bench.server.racer import Tally
from bench.server.results import Sample, latencies

HISTORY_WINDOW = 128
"""The moves measured of each player. A room of four then takes a whole number of snapshots."""

_WARM_UP_SECONDS = 1
_WARM_UP_ROOMS = 25
_SHIFT_RATE = 5


async def flat_out(server: Server, players: int, seconds: float) -> Sample:
    async with seated(server.dialect, server.port, games.staggered(players)) as field:
        await field.flat_out(min(_WARM_UP_SECONDS, seconds))
        return await measured(server, field.flat_out(seconds)) | {"players": players}


async def one_a_second(server: Server, players: int, seconds: float) -> Sample:
    scripts = games.staggered(players, within=games.OPENING)
    # What a runtime takes on first meeting work, such as V8's young generation, is no player's memory.
    async with seated(server.dialect, server.port, scripts[:_WARM_UP_ROOMS]) as field:
        await field.flat_out(min(_WARM_UP_SECONDS, seconds))
    empty = server.usage()
    async with seated(server.dialect, server.port, scripts) as field:
        sample = await _paced(server, field, seconds)
        full = server.usage()
    in_redis = (full.redis_bytes - empty.redis_bytes) / players / 1024
    in_server = (full.server_bytes - empty.server_bytes) / players / 1024
    sample |= {"memory_kib": in_server + in_redis}
    return sample | ({"redis_memory_kib": in_redis} if full.redis_bytes else {})


async def growing(server: Server, sizes: Iterable[int], seconds: float) -> AsyncGenerator[Sample]:
    """A paced trial at each size, on the one server, which gains players in between."""
    with contextlib.closing(Field()) as field:
        for size in sizes:
            newcomers = games.staggered(size - len(field.racers), within=games.OPENING)
            await field.seat(server.dialect, server.port, newcomers)
            yield await _paced(server, field, seconds)


async def _paced(server: Server, field: Field, seconds: float) -> Sample:
    await field.follow(paced(field.racers, min(_WARM_UP_SECONDS, seconds)))
    return await measured(server, field.follow(paced(field.racers, seconds))) | {"players": len(field.racers)}


async def in_shifts(server: Server, playing: int, shifts: int, seconds: float) -> Sample:
    """`playing` players at a time, out of `shifts` times as many.

    The server's rate of moves and a playing room's are the same for any number of shifts. So writes batch
    and progress merges alike, and only the number of rooms differs.
    """
    players = playing * shifts
    async with seated(server.dialect, server.port, games.staggered(players, within=games.OPENING)) as field:
        schedule = paced(field.racers, seconds, rate=_SHIFT_RATE, shifts=shifts)
        return await measured(server, field.follow(schedule)) | {"players": players}


async def after_history(server: Server, players: int, played: int) -> Sample:
    """The same opening moves, flat out, from players who have `played` actions behind them at half way."""
    scripts = [games.aged(room, played - HISTORY_WINDOW // 2) for room in range(players // games.SEATS)]
    async with seated(server.dialect, server.port, scripts) as field:
        return await measured(server, field.play(HISTORY_WINDOW)) | {"players": players, "played": played}


async def measured(server: Server, play: Awaitable[Tally]) -> Sample:
    """Play, from a server at rest to a server at rest, so that all the work of every move is counted."""
    before, began = server.usage(), monotonic()
    tally = await play
    elapsed, after = monotonic() - began, server.usage()
    moves = len(tally.to_ack)
    if not moves:
        raise BenchError("no move fell due. Use more players, or more seconds.")
    playing = tally.last_ack - tally.began
    own, redis = after.server_cpu - before.server_cpu, after.redis_cpu - before.redis_cpu
    generator = after.generator_cpu - before.generator_cpu
    others = after.machine_cpu - before.machine_cpu - own - redis - generator
    return {
        "sent": tally.sent,
        "acked": moves,
        "heard": len(tally.to_opponent),
        "news_percent": 100 * len(tally.to_opponent) / moves,
        "moves_per_second": moves / playing,
        "cpu_us": 1e6 * (own + redis) / moves,
        **({"redis_cpu_us": 1e6 * redis / moves} if after.redis_bytes else {}),
        **({"redis_percent": 100 * redis / (own + redis)} if redis else {}),
        **latencies("ack", tally.to_ack),
        **latencies("opponent", tally.to_opponent),
        **latencies("late", tally.sent_late),
        "server_busy_percent": 100 * own / playing,
        "generator_busy_percent": 100 * generator / playing,
        "others_busy_percent": max(100 * others / elapsed, 0),
    }
