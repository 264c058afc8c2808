"""The fault run: real nodes and a real Redis, broken in every way that we know while a field races."""

import asyncio
import contextlib
import math
import random
import signal
import tempfile
from collections import Counter
from pathlib import Path

from redis import Redis

from tests.faults.field import NODE_SETTINGS, PATIENCE, Field
from tests.faults.proxy import RedisProxy
from tests.support.redis import RedisServer
from tests.support.servers import ServerProcess

NODE_FAULTS, REDIS_FAULTS = [], []


def fault(group):
    """A fault lasts for its `async with` block, and is mended on the way out."""

    def register(function):
        group.append(contextlib.asynccontextmanager(function))
        return group[-1]

    return register


@fault(NODE_FAULTS)
async def kill_node(rig):
    node = rig.withdraw_node()
    await node.kill()
    yield
    await node.start()


@fault(NODE_FAULTS)
async def restart_node(rig):
    node = rig.withdraw_node()
    await node.stop()
    yield
    await node.start()


@fault(NODE_FAULTS)
async def freeze_node(rig):
    with frozen(rig.any_node().process):
        await asyncio.sleep(rig.rng.choice(rig.freezes))
        yield


@fault(REDIS_FAULTS)
async def kill_redis(rig):
    rig.redis.kill()
    yield
    await asyncio.to_thread(rig.redis.start)


@fault(REDIS_FAULTS)
async def freeze_redis(rig):
    with frozen(rig.redis.process):
        await asyncio.sleep(rig.rng.choice(rig.freezes))
        yield


@fault(REDIS_FAULTS)
async def fill_memory(rig):
    rig.redis.command("CONFIG", "SET", "maxmemory", 1)
    yield
    rig.redis.command("CONFIG", "SET", "maxmemory", 0)


@fault(REDIS_FAULTS)
async def cut_pubsub(rig):
    while not rig.redis.command("CLIENT", "KILL", "TYPE", "pubsub"):  # noqa: ASYNC110
        await asyncio.sleep(0.05)
    yield


@fault(REDIS_FAULTS)
async def mute_pubsub(rig):
    rig.proxy.mute_subscriptions()
    yield


@fault(REDIS_FAULTS)
async def flush_scripts(rig):
    rig.redis.command("SCRIPT", "FLUSH")
    yield


@fault(REDIS_FAULTS)
async def drop_reply(rig):
    await rig.proxy.drop_reply().sprung.wait()
    yield


@fault(REDIS_FAULTS)
async def swallow_reply(rig):
    await rig.proxy.swallow_reply().sprung.wait()
    yield


@fault(REDIS_FAULTS)
async def deliver_write_late(rig):
    trap = rig.proxy.hold_write()
    await trap.sprung.wait()
    yield
    await trap.release()


@contextlib.contextmanager
def frozen(process):
    process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        process.send_signal(signal.SIGCONT)


class Rig:
    def __init__(self, seed, redis, proxy, nodes, freezes):
        self.rng, self.redis, self.proxy, self.nodes = random.Random(seed), redis, proxy, nodes
        self.freezes = freezes

    def any_node(self):
        return self.rng.choice(self.nodes)

    def withdraw_node(self):
        """It starts again on a new port, and no client dials the old one, which may be anyone's by then."""
        node = self.any_node()
        node.port = 0
        return node


def rounds(rng, count):
    """Every kind of fault, over and over in a new order, some of Redis's while a node is down."""
    while count > 0:
        of_nodes, of_redis = (
            rng.sample(NODE_FAULTS, len(NODE_FAULTS)),
            rng.sample(REDIS_FAULTS, len(REDIS_FAULTS)),
        )
        batch = [[of_nodes.pop(), of_redis.pop()], *([one] for one in of_nodes + of_redis)]
        for faults in rng.sample(batch, len(batch)):
            if count > 0:
                count -= len(faults)
                yield faults


async def run(*, seed, faults, actions, freezes, agree_every, node_count=3, tell=lambda line: None):
    """Returns the evidence, and how often each fault was made. `freezes` are the lengths to pick from."""
    async with contextlib.AsyncExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="faults-")))
        redis = RedisServer(folder, "--appendonly", "yes", "--appendfsync", "always").start()
        stack.callback(redis.kill)
        proxy = await stack.enter_async_context(RedisProxy(redis))
        nodes = [
            ServerProcess(folder / f"node-{number}.log", redis_url=proxy.url, **NODE_SETTINGS)
            for number in range(node_count)
        ]
        for node in nodes:
            stack.push_async_callback(node.aclose)
        await asyncio.gather(*(node.start() for node in nodes))
        reader = stack.enter_context(Redis.from_url(redis.url, decode_responses=True))
        field = await stack.enter_async_context(Field(nodes, reader, seed, queuers=6, entrants=4, bots=True))
        rig, made = Rig(seed, redis, proxy, nodes, freezes), Counter()

        plan = list(rounds(rig.rng, faults))
        for number, together in enumerate(plan, 1):
            await field.play(max(math.ceil(actions * number / len(plan)) - field.acknowledged, 50))
            names = [one.__name__ for one in together]
            tell(f"{made.total():4} faults, {field.acknowledged:7} actions. Next: {' and '.join(names)}")
            pause = number % agree_every == 0 or number == len(plan)
            async with asyncio.timeout(2 * PATIENCE), contextlib.AsyncExitStack() as active:
                for one in together:
                    await active.enter_async_context(one(rig))
                await asyncio.sleep(rig.rng.uniform(0.1, 0.7))
                if pause:
                    field.mode = "pause"  # So that no later move makes up for news that was lost.
            made.update(names)
            if pause:
                await field.agree()
        return await field.finish(), made
