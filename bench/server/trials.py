"""The trials of throughput and cost. Each takes fresh servers."""

import contextlib
import math
from collections.abc import AsyncGenerator, Awaitable, Callable, Iterable, Sequence
from time import monotonic
from typing import NamedTuple

from bench.server import games
from bench.server.contenders import Server
from bench.server.errors import BenchError
from bench.server.load import Field, paced, seated
from bench.server.processes import Usage
from bench.server.racer import Tally
from bench.server.results import Sample, latencies

HISTORY_WINDOW = 128
"""The moves measured of each player. A room of four then takes a whole number of snapshots."""

_WARM_UP_SECONDS = 1
_WARM_UP_ROOMS = 25
_MEMORY_SECONDS = 4
_SHIFT_RATE = 5
_FLAT_TURN_SECONDS, _PACED_TURN_SECONDS = 0.5, 2
_LEAD_IN_SHARE = 0.25
"""Each turn begins with play that is not measured, so that the server is warm and knows that it is busy."""


class _Spell(NamedTuple):
    tally: Tally
    seconds: float
    before: Usage
    after: Usage


async def flat_out(servers: Sequence[Server], players: int, seconds: float) -> list[Sample]:
    async with contextlib.AsyncExitStack() as stack:
        fields = []
        for server in servers:
            field = await stack.enter_async_context(
                seated(server.dialect, server.port, games.staggered(players))
            )
            await field.flat_out(min(_WARM_UP_SECONDS, seconds))
            fields.append(field)
        played = await _in_turns(servers, fields, Field.flat_out, seconds, _FLAT_TURN_SECONDS)
    return [_sample(spells) | {"players": players} for spells in played]


async def one_a_second(servers: Sequence[Server], players: int, seconds: float) -> list[Sample]:
    def play(field: Field, length: float) -> Awaitable[Tally]:
        return field.follow(paced(field.racers, length))

    scripts = games.staggered(players, within=games.OPENING)
    async with contextlib.AsyncExitStack() as stack:
        fields, memories = [], []
        for server in servers:
            # What a runtime takes on first meeting work, such as V8's young heap, is no player's memory.
            async with seated(server.dialect, server.port, scripts[:_WARM_UP_ROOMS]) as field:
                await field.flat_out(min(_WARM_UP_SECONDS, seconds))
            empty = server.usage()
            fields.append(await stack.enter_async_context(seated(server.dialect, server.port, scripts)))
            await play(fields[-1], min(_MEMORY_SECONDS, seconds))
            memories.append(_memory(empty, server.usage(), players))
        played = await _in_turns(servers, fields, play, seconds, _PACED_TURN_SECONDS)
    return [
        _sample(spells) | {"players": players} | memory
        for spells, memory in zip(played, memories, strict=True)
    ]


async def _in_turns(
    servers: Sequence[Server],
    fields: Sequence[Field],
    play: Callable[[Field, float], Awaitable[Tally]],
    seconds: float,
    turn_seconds: float,
) -> list[list[_Spell]]:
    """Each server plays for `seconds` in all, a little at a time.

    A shared machine's speed can halve from one minute to the next. This way all meet the same machine.
    """
    turns = math.ceil(seconds / turn_seconds)
    spells: list[list[_Spell]] = [[] for _ in servers]
    for _ in range(turns):
        for server, field, own in zip(servers, fields, spells, strict=True):
            await play(field, seconds / turns * _LEAD_IN_SHARE)
            own.append(await _spell(server, play(field, seconds / turns)))
    return spells


def _memory(empty: Usage, full: Usage, players: int) -> Sample:
    in_redis = (full.redis_bytes - empty.redis_bytes) / players / 1024
    in_server = (full.server_bytes - empty.server_bytes) / players / 1024
    return {"memory_kib": in_server + in_redis} | ({"redis_memory_kib": in_redis} if full.redis_bytes else {})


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
    return _sample([await _spell(server, play)])


async def _spell(server: Server, play: Awaitable[Tally]) -> _Spell:
    """Play, from a server at rest to a server at rest, so that all the work of every move is counted."""
    before, began = server.usage(), monotonic()
    tally = await play
    return _Spell(tally, monotonic() - began, before, server.usage())


def _sample(spells: Sequence[_Spell]) -> Sample:
    tallies = [spell.tally for spell in spells]
    to_ack = [seconds for tally in tallies for seconds in tally.to_ack]
    to_opponent = [seconds for tally in tallies for seconds in tally.to_opponent]
    if not (moves := len(to_ack)):
        raise BenchError("no move fell due. Use more players, or more seconds.")
    playing = sum(tally.last_ack - tally.began for tally in tallies if tally.to_ack)
    own, redis, generator, machine = (
        sum(getattr(spell.after, part) - getattr(spell.before, part) for spell in spells)
        for part in ("server_cpu", "redis_cpu", "generator_cpu", "machine_cpu")
    )
    others = (machine - own - redis - generator) / sum(spell.seconds for spell in spells)
    return {
        "sent": sum(tally.sent for tally in tallies),
        "acked": moves,
        "heard": len(to_opponent),
        "news_percent": 100 * len(to_opponent) / moves,
        "moves_per_second": moves / playing,
        "cpu_us": 1e6 * (own + redis) / moves,
        **({"redis_cpu_us": 1e6 * redis / moves} if spells[-1].after.redis_bytes else {}),
        **({"redis_percent": 100 * redis / (own + redis)} if redis else {}),
        **latencies("ack", to_ack),
        **latencies("opponent", to_opponent),
        **latencies("late", [seconds for tally in tallies for seconds in tally.sent_late]),
        "server_busy_percent": 100 * own / playing,
        "generator_busy_percent": 100 * generator / playing,
        "others_busy_percent": max(100 * others, 0),
    }
