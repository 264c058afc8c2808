"""The connection to Redis, and the one place where its failures become `StoreError`."""

import asyncio
import contextlib
import logging
import math
import random
import time
from collections import deque
from collections.abc import Awaitable, Callable
from typing import Any, Self

from redis.asyncio import Redis, RedisCluster
from redis.asyncio.cluster import ClusterNode
from redis.crc import key_slot
from redis.exceptions import BusyLoadingError, NoScriptError, ReadOnlyError, ResponseError

from impatience.runtime.errors import StartupError, StoreError
from impatience.runtime.occasional_log import OccasionalLog
from impatience.runtime.storage import connect, seed_servers
from impatience.runtime.storage.clock import Clock
from impatience.runtime.storage.failures import FAILURES, cause_of, is_refusal, remedy_for
from impatience.runtime.storage.keys import Keys
from impatience.runtime.storage.replication import REMEDY as REPLICAS_REMEDY
from impatience.runtime.storage.replication import Replication, TooFewReplicasError, may_write
from impatience.runtime.storage.script import Script

log = logging.getLogger(__name__)

FIRST_FORMAT, FORMAT = 1, 2
"""The versions of stored data that can be read. Raise `FORMAT` when old code could misread new data.

Data starts at the first, and `formats.py` says when it moves on.
"""

OLDEST_REDIS = (7, 0)

_NOT_CONNECTED = Redis()
"""Its pipelines are only read, to see what they would send."""
_EVICTS = "Redis will delete rooms when it is full. Set its maxmemory-policy to noeviction."


def _evicts(info: dict[str, Any]) -> bool:
    return bool(info.get("maxmemory")) and info.get("maxmemory_policy", "noeviction") != "noeviction"


class Database:
    def __init__(self, url: str, prefix: str) -> None:
        self.keys = Keys(prefix)
        self.clock = Clock()
        self.timeout = connect.TIMEOUT
        self.is_cluster = False
        self.is_sharded = True
        """Whether each call must keep to one hash tag. That is always safe, and `rehearse` may lift it."""
        self.replication: Replication | None = None
        """Set while writes wait for replicas."""
        self.is_wide = False
        """Whether new rooms go into the wide buckets, as far as is known. It is never taken back."""
        self._refusals: OccasionalLog | None = None
        self._shard_urls: dict[str, str] = {}
        self._sentinels = connect.Sentinels(url) if connect.names_sentinels(url) else None
        self._seeds = connect.seed_urls(url)
        self._url = self._seeds[0]
        self._redis: Redis | RedisCluster | None = None
        self._abandoned: deque[tuple[float, Redis | RedisCluster]] = deque()

    @classmethod
    async def open(
        cls, url: str, prefix: str, check: Callable[[Self], Awaitable[None]] | None = None
    ) -> Self:
        """Connect, and see that Redis suits this version and passes `check`. Raises `StartupError`."""
        connect.check(url)
        database = cls(url, prefix)
        try:
            await database._connect_patiently(check)
        except BaseException as error:
            await database.aclose()
            if isinstance(error, StoreError):
                remedy = remedy_for(error.__cause__, prefix)
                trouble = f"{str(error).removesuffix('.')}. {remedy}" if remedy else error
                raise StartupError(f"cannot use Redis at {connect.without_secrets(url)}: {trouble}") from None
            raise
        return database

    async def aclose(self) -> None:
        self._abandon_client()
        await self._close_abandoned(math.inf)
        if self._sentinels:
            await self._sentinels.aclose()

    def log_refusals(self) -> None:
        """For a node, whose players are only told `unavailable`. A command shows its own errors."""
        self._refusals = OccasionalLog(log, logging.ERROR)

    def wait_for_replicas(self, replicas: int | None) -> None:
        """From now on a write fails unless so many replicas have it. None is 1 under Sentinel, else 0."""
        if replicas is None:
            replicas = 1 if self._sentinels else 0
        self.replication = Replication(self, replicas, self.timeout / 3) if replicas else None

    def failure(self, error: BaseException) -> StoreError:
        """What to raise for one of the client's `FAILURES`."""
        cause = cause_of(error)
        if self._refusals and isinstance(error, TooFewReplicasError):
            self._refusals.write("Redis has too few replicas", cause=cause, remedy=REPLICAS_REMEDY)
        elif self._refusals and is_refusal(error):
            remedy = remedy_for(error, self.keys.prefix)
            self._refusals.write(
                "Redis refused a command", cause=cause, **{"remedy": remedy} if remedy else {}
            )
        return StoreError(cause)

    async def follow_primary(self) -> None:
        """Call this often. A primary that was replaced can go on taking writes, and all of them are lost."""
        await self._close_abandoned(time.monotonic())
        if self._sentinels and (url := await self._sentinels.primary_url()) != self._url:
            if self._redis:
                log.warning("Redis has a new primary", extra={"address": connect.without_secrets(url)})
            self._url = url
            self._abandon_client()

    def server_of(self, key: str) -> str:
        """The URL of the primary that holds a key, as far as is known. Raises one of `FAILURES`."""
        if not self.is_cluster:
            return self._url
        cluster = self._client()
        assert isinstance(cluster, RedisCluster)
        return self._url_of(cluster.nodes_manager.get_node_from_slot(key_slot(key.encode())))

    async def primaries(self) -> set[str]:
        """The URL of each shard's primary."""
        cluster = self._client()
        if not isinstance(cluster, RedisCluster):
            return {self._url}
        await cluster.initialize()
        owners = {nodes[0].name: nodes[0] for nodes in cluster.nodes_manager.slots_cache.values()}
        return set(map(self._url_of, owners.values()))

    async def locate(self, key: str) -> None:
        """Bring `server_of` up to date. A cluster's client learns by being redirected, or by failing."""
        await self.command("EXISTS", key)

    async def command(self, *args: Any, **options: Any) -> Any:
        return await self.call(lambda redis: self._execute(redis, may_write(args), *args, **options))

    async def script(self, script: Script, keys: list[str], *args: str | bytes | int) -> Any:
        """Run a script where `keys` are. Any other key that it uses must share their hash tag."""

        async def run(redis: Any) -> Any:
            rest = len(keys), *keys, *args
            try:
                return await self._execute(redis, script.may_write, "EVALSHA", script.sha, *rest)
            except NoScriptError:
                return await self._execute(redis, script.may_write, "EVAL", script.source, *rest)

        return await self.call(run)

    async def pipeline(self, add_commands: Callable[[Any], object]) -> list[Any]:
        """Send what `add_commands` puts on a redis-py pipeline, in one trip but not as one step."""

        async def run(redis: Any) -> Any:
            if self.replication:
                add_commands(draft := _NOT_CONNECTED.pipeline(transaction=False))
                if any(may_write(args) for args, _ in draft.command_stack):
                    return await self.replication.write(draft.command_stack)
            pipeline = redis.pipeline(transaction=False)
            add_commands(pipeline)
            return await pipeline.execute()

        return list(await self.call(run))

    async def announce(self, topic: str) -> None:
        """Tell every node that something has changed. See `Topics`."""
        await self.call(lambda redis: redis.publish(self.keys.topics_channel, topic))

    async def get_many(self, keys: list[str]) -> list[str | None]:
        if not keys:
            return []
        if self.is_sharded and not self.is_cluster:
            return await self.pipeline(lambda steps: [steps.get(key) for key in keys])
        values: list[str | None] = await self.call(
            lambda redis: redis.mget_nonatomic(keys) if self.is_cluster else redis.mget(keys)
        )
        return values

    async def call(self, operation: Callable[[Any], Awaitable[Any]]) -> Any:
        """Do anything with the redis-py client, within the timeout. What it writes waits for no replica."""
        redis = self._redis
        try:
            redis = self._client()
            async with asyncio.timeout(self.timeout):
                return await operation(redis)
        except FAILURES as error:
            # After a failover our connections can stay open, to a server that is demoted or silent, while
            # the address leads to a new one. A cluster's client sees to this itself.
            if (
                isinstance(error, ReadOnlyError | TimeoutError)
                and redis is self._redis
                and not self.is_cluster
            ):
                self._abandon_client()
            raise self.failure(error) from error
        except StoreError:
            raise  # From a call within this one, as when a write follows its slot to another shard.
        except Exception as error:
            # Whoever waits for a write must hear of its failure, whatever that was. One is expected:
            # redis-py 8.2 trips over a redirection to a new shard until that shard owns its first slot.
            if not (self.is_cluster and isinstance(error, AttributeError)):
                log.exception("A call to Redis failed unexpectedly")
            raise StoreError(f"the Redis client raised {type(error).__name__}") from error

    def subscriber(self) -> Redis:
        """A new client for pub/sub, for the caller to close. Any node of a cluster hears every message."""
        if isinstance(self._redis, RedisCluster) and (nodes := self._redis.get_nodes()):
            node = random.choice(nodes)
            return connect.client_for(connect.with_address(self._url, node.host, node.port))
        return connect.client_for(self._url)

    def _client(self) -> Redis | RedisCluster:
        if self._redis is None:
            self._redis = (connect.cluster_for if self.is_cluster else connect.client_for)(self._url)
        return self._redis

    def _url_of(self, shard: ClusterNode) -> str:
        if shard.name not in self._shard_urls:
            self._shard_urls[shard.name] = connect.with_address(self._url, shard.host, shard.port)
        return self._shard_urls[shard.name]

    async def _execute(self, redis: Any, writes: bool, /, *args: Any, **options: Any) -> Any:
        if self.replication and writes:
            return (await self.replication.write([(args, options)]))[0]
        return await redis.execute_command(*args, **options)

    def _abandon_client(self) -> None:
        """Make the next call connect afresh. Calls that are under way get their full time."""
        clients = [self._redis, *(self.replication.take_clients() if self.replication else ())]
        self._abandoned.extend((time.monotonic() + self.timeout, client) for client in clients if client)
        self._redis = None

    async def _close_abandoned(self, now: float) -> None:
        while self._abandoned and self._abandoned[0][0] <= now:
            with contextlib.suppress(*FAILURES):
                await self._abandoned.popleft()[1].aclose()

    async def risks(self) -> list[str]:
        """How this Redis is set up to lose data, as far as it will say."""
        info = await self._describe_server()
        risks = {
            "A crash of Redis will lose recent play. Set its appendonly to yes.": info.get("aof_enabled")
            == 0,
            "A failover can lose the latest moves. Set IMPATIENCE_MIN_REPLICAS.": (
                info.get("connected_slaves") and not self.replication
            ),
            _EVICTS: _evicts(info),
        }
        return [risk for risk, applies in risks.items() if applies]

    async def _connect_patiently(self, check: Callable[[Self], Awaitable[None]] | None) -> None:
        give_up_at = time.monotonic() + seed_servers.FAILOVER_SECONDS
        waiting = OccasionalLog(log, logging.WARNING)
        with contextlib.suppress(StoreError):  # On a busy machine, loading TLS can use up a first try's time.
            return await self._connect(check)
        while True:
            try:
                return await self._connect(check)
            except StoreError as error:
                may_pass = self.is_cluster and seed_servers.is_outage(error.__cause__)
                if not may_pass or time.monotonic() > give_up_at:
                    raise
                waiting.write("Waiting for a shard of the Redis Cluster", cause=str(error))
            await asyncio.sleep(0.5)

    async def _connect(self, check: Callable[[Self], Awaitable[None]] | None) -> None:
        await self.follow_primary()
        if len(self._seeds) > 1:
            self._abandon_client()
            self._url = await seed_servers.first_to_answer(self._seeds)
        if not self.is_cluster:
            self.is_cluster = bool((await self._check_server()).get("cluster_enabled"))
        if self.is_cluster:
            self._abandon_client()
            await self.call(seed_servers.learn_commands)
        await self._check_format()
        if check:
            await check(self)

    async def _check_server(self) -> dict[str, Any]:
        info = await self._describe_server()
        version = str(info.get("redis_version", "0"))
        if tuple(int(part) for part in version.split(".")[:2]) < OLDEST_REDIS:
            raise StoreError(f"it is version {version}, and 7.0 is the oldest that works")
        if info.get("redis_mode", info.get("server_mode")) == "sentinel":
            raise StoreError("it is a Sentinel. Use a URL such as redis+sentinel://host:26379/mymaster.")
        if _evicts(info):
            log.warning(_EVICTS)
        return info

    async def _describe_server(self) -> dict[str, Any]:
        try:
            return dict(await self.command("INFO"))
        except StoreError as error:
            if not isinstance(error.__cause__, ResponseError):
                raise
        # INFO is among the commands that ACLs call dangerous. HELLO says all that is vital.
        answer = await self.command("HELLO")
        hello = answer if isinstance(answer, dict) else dict(zip(answer[::2], answer[1::2], strict=True))
        mode = hello["mode"]
        return {"redis_version": hello["version"], "redis_mode": mode, "cluster_enabled": mode == "cluster"}

    async def _check_format(self) -> None:
        while True:
            try:
                stored = await self.command("GET", self.keys.format)
                break
            except StoreError as error:
                if not isinstance(error.__cause__, BusyLoadingError):
                    raise
                await asyncio.sleep(0.1)
        if stored is None:
            await self.command("SETNX", self.keys.format, FIRST_FORMAT)
        elif stored not in map(str, range(FIRST_FORMAT, FORMAT + 1)):
            raise StoreError(
                f"its data has format {stored}, and this version reads format {FORMAT}. "
                "Upgrade Impatience. Nothing was changed."
            )
