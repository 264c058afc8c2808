"""Every way that we know to break the nodes and Redis, and the order in which a run does it."""

import asyncio
import contextlib
import random
import resource
import signal
from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum

from tests.faults import setups
from tests.faults.ledger import log_keys
from tests.faults.topologies import TOPOLOGIES, is_primary, is_running
from tests.support.races import eventually

REPLICATED = ("sentinel", "cluster")


class Stage(IntEnum):
    """Faults that overlap begin in this order, and are mended in the reverse."""

    BYSTANDER = 1
    """A node or a Sentinel. A node can start again only once Redis is back."""
    HINDRANCE = 2
    """The primaries still answer."""
    LINK = 3
    """Between the nodes and Redis. Most need a write to catch."""
    OUTAGE = 4


@dataclass(frozen=True)
class Fault:
    name: str
    make: Callable
    """The fault lasts for the block of `async with make(rig)`, and is mended on the way out."""
    stage: Stage
    setups: tuple
    share: int


FAULTS = {}


def fault(stage, *, on=tuple(TOPOLOGIES), share=1):
    """`share` is how often it comes in each round of a long run."""

    def register(function):
        made = Fault(function.__name__, contextlib.asynccontextmanager(function), stage, on, share)
        FAULTS[made.name] = made
        return made

    return register


class Rig:
    """What a fault has to work with. `freezes` are the lengths to pick from."""

    def __init__(self, seed, topology, field, *, proxy=None, freezes=()):
        self.rng, self.topology, self.field = random.Random(seed), topology, field
        self.proxy, self.freezes = proxy, freezes

    def any_node(self):
        return self.rng.choice(self.field.nodes)

    def any_log(self):
        """The key of a room that is always in play."""
        return log_keys(self.field.redis)[self.rng.choice(self.field.codes)]

    def any_shard(self):
        return self.rng.choice(self.topology.shards)

    async def mend(self):
        await asyncio.to_thread(self.topology.mend)


def plan(rng, setup, count, *, once=False):
    """Steps that hold `count` faults in all: every kind, round after round. Those of a step overlap."""
    kinds = [one for one in FAULTS.values() if setup in one.setups for _ in range(1 if once else one.share)]
    while count > 0:
        faults = rng.sample(kinds, min(count, len(kinds)))
        count -= len(faults)
        # A step has one fault of Redis's servers at most, since two could destroy every copy of a write.
        steps = [[one] for one in faults if one.stage in (Stage.HINDRANCE, Stage.OUTAGE)] + [[], [], []]
        for one in faults:
            if one.stage in (Stage.BYSTANDER, Stage.LINK):
                rng.choice([step for step in steps if _fits(one, step)]).append(one)
        for step in filter(None, rng.sample(steps, len(steps))):
            yield sorted(step, key=lambda one: one.stage)


def _fits(one, step):
    return one not in step and not any(other.stage == one.stage == Stage.BYSTANDER for other in step)


@contextlib.contextmanager
def frozen(process):
    process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        process.send_signal(signal.SIGCONT)


@contextlib.asynccontextmanager
async def node_away(node, how):
    """It starts again on a new port, and no client dials the old one, which may be anyone's by then."""
    node.port = 0
    await node.stop(how)
    yield
    await node.start()


# Nodes and Sentinels


@fault(Stage.BYSTANDER)
async def kill_node(rig):
    async with node_away(rig.any_node(), signal.SIGKILL):
        yield


@fault(Stage.BYSTANDER)
async def restart_node(rig):
    async with node_away(rig.any_node(), signal.SIGTERM):
        yield


@fault(Stage.BYSTANDER)
async def freeze_node(rig):
    with frozen(rig.any_node().process):
        await asyncio.sleep(rig.rng.choice(rig.freezes))
        yield


@fault(Stage.BYSTANDER, on=("sentinel",))
async def kill_sentinel(rig):
    sentinel = rig.rng.choice(rig.topology.sentinels)
    sentinel.kill()
    yield
    rig.topology.quicken(await asyncio.to_thread(sentinel.start))


# Primaries


@fault(Stage.OUTAGE)
async def kill_redis(rig):
    """It starts again at once, so it races any failover."""
    rig.any_shard().primary.kill()
    yield
    await rig.mend()


@fault(Stage.OUTAGE, on=REPLICATED)
async def kill_primary(rig):
    shard = rig.any_shard()
    shard.primary.kill()
    yield
    await fail_over(rig.topology, shard)


@fault(Stage.OUTAGE, on=REPLICATED)
async def promote_cut_off_replica(rig):
    """The primary dies with writes that no replica has. It must have acknowledged none of them."""
    shard = rig.topology.shard_of(rig.any_log())
    with cut_off(shard.replicas):
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(rig.field.play(300), 1)
        shard.primary.kill()
    yield
    await fail_over(rig.topology, shard)


async def fail_over(topology, shard):
    """The dead primary starts again only once it has been replaced, and so comes back as a replica."""
    await asyncio.to_thread(setups.wait_for, lambda: any(map(is_primary, shard.replicas)))
    await asyncio.to_thread(topology.mend)


@fault(Stage.OUTAGE)
async def freeze_redis(rig):
    """After a long freeze, a primary that has been replaced takes the writes that were waiting for it."""
    with frozen(rig.any_shard().primary.process):
        await asyncio.sleep(rig.rng.choice(rig.freezes))
        yield
    await rig.mend()


@fault(Stage.OUTAGE)
async def fill_memory(rig):
    primary = rig.any_shard().primary
    primary.command("CONFIG", "SET", "maxmemory", 1)
    yield
    primary.command("CONFIG", "SET", "maxmemory", 0)


if hasattr(resource, "prlimit"):  # Only Linux can limit a process that is running.

    @fault(Stage.OUTAGE)
    async def fill_disk(rig):
        """Under `appendfsync always`, Redis exits in the middle of the write that does not fit."""
        primary = rig.any_shard().primary
        _leave_room(primary, rig.rng.randrange(2000))
        await eventually(lambda: not is_running(primary))
        yield
        await rig.mend()


def _leave_room(server, size):
    latest = max(server.folder.glob("appendonlydir/*.incr.aof"), key=lambda file: file.stat().st_mtime)
    limit = latest.stat().st_size + size
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (limit, limit))


# Replicas and slots


@contextlib.contextmanager
def cut_off(replicas):
    """With a wrong password, each tries in vain to reach its primary. It still answers everyone else."""
    for replica in replicas:
        replica.command("CONFIG", "SET", "masterauth", "wrong")
        replica.command("CLIENT", "KILL", "TYPE", "master")
    yield
    for replica in replicas:
        replica.command("CONFIG", "SET", "masterauth", "")


@fault(Stage.HINDRANCE, on=REPLICATED)
async def cut_off_replica(rig):
    with cut_off([rig.rng.choice(rig.any_shard().replicas)]):
        yield
    await rig.mend()


@fault(Stage.HINDRANCE, on=REPLICATED, share=2)
async def lag_replica(rig):
    replica, lag = rig.rng.choice(rig.any_shard().replicas), rig.rng.uniform(0.02, 0.4)

    async def stutter():
        while True:
            with frozen(replica.process):
                await asyncio.sleep(lag)
            await asyncio.sleep(0.01)

    stuttering = asyncio.create_task(stutter())
    try:
        yield
    finally:
        stuttering.cancel()
        await asyncio.wait([stuttering])


@fault(Stage.HINDRANCE, on=REPLICATED)
async def kill_replica(rig):
    rig.rng.choice(rig.any_shard().replicas).kill()
    yield
    await rig.mend()


@fault(Stage.HINDRANCE, on=("cluster",), share=3)
async def move_slot(rig):
    """A room's, or any other that is in use. The fault is at its height with half of the keys moved."""
    topology, rng = rig.topology, rig.rng
    topology.allow_failovers(False)  # MIGRATE does not wait for the target's replicas.
    await rig.mend()
    key = rng.choice([rig.any_log(), rig.any_shard().primary.command("RANDOMKEY")])
    source = topology.shard_of(key).primary
    target = rng.choice([other for other in topology.primaries if other is not source])
    slot = source.command("CLUSTER", "KEYSLOT", key)
    halves = setups.move_slot(
        slot, source, target, topology.primaries, lambda keys: rng.sample(keys, (len(keys) + 1) // 2)
    )
    next(halves, None)
    yield
    for _ in halves:
        await asyncio.sleep(0.02)
    await rig.mend()
    topology.allow_failovers()


# Connections


async def _close_clients(servers, kind):
    def close():
        return sum(server.command("CLIENT", "KILL", "TYPE", kind) for server in servers)

    # In a thread, since a replica that lags is frozen until this loop thaws it.
    await eventually(lambda: asyncio.to_thread(close))


@fault(Stage.LINK, share=2)
async def cut_pubsub(rig):
    await _close_clients(list(filter(is_running, rig.topology.servers)), "pubsub")
    yield


@fault(Stage.LINK, share=3)
async def cut_connections(rig):
    """While a replica is hindered, this catches writes that have run and are waiting for it."""
    await asyncio.sleep(rig.rng.uniform(0, 0.1))
    await _close_clients(rig.topology.primaries, "normal")
    yield


@fault(Stage.LINK, share=2)
async def flush_scripts(rig):
    for primary in rig.topology.primaries:
        primary.command("SCRIPT", "FLUSH")
    yield


# Nodes find the servers of the other set-ups by themselves, so only one Redis can be put behind the proxy.


@fault(Stage.LINK, on=("single",))
async def mute_pubsub(rig):
    rig.proxy.mute_subscriptions()
    yield


@fault(Stage.LINK, on=("single",), share=2)
async def drop_reply(rig):
    await rig.proxy.drop_reply().sprung.wait()
    yield


@fault(Stage.LINK, on=("single",))
async def swallow_reply(rig):
    await rig.proxy.swallow_reply().sprung.wait()
    yield


@fault(Stage.LINK, on=("single",), share=2)
async def deliver_write_late(rig):
    trap = rig.proxy.hold_write()
    await trap.sprung.wait()
    yield
    await trap.release()
