"""The connection to Redis, and the one place where its failures become `StoreError`."""

import asyncio
import hashlib
import random
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from importlib.resources import files
from typing import Any, Self

from redis.asyncio import Redis, RedisCluster
from redis.exceptions import BusyLoadingError, NoScriptError, RedisClusterException, RedisError

from impatience.store import connect
from impatience.store.clock import Clock
from impatience.store.errors import StartupError, StoreError
from impatience.store.keys import Keys

FORMAT = 1
"""The version of everything stored. Raise it, with a migration, when old code could misread new data."""

OLDEST_REDIS = (7, 0)
FAILURES = (RedisError, RedisClusterException, OSError)


@dataclass(frozen=True, slots=True)
class Script:
    source: str
    sha: str

    @classmethod
    def load(cls, name: str) -> Self:
        source = files("impatience.store").joinpath("lua", f"{name}.lua").read_text(encoding="utf-8")
        return cls(source, hashlib.sha1(source.encode(), usedforsecurity=False).hexdigest())


class Database:
    def __init__(self, url: str, redis: Redis | RedisCluster, prefix: str) -> None:
        self._url = url
        self._redis = redis
        self.keys = Keys(prefix)
        self.clock = Clock()
        self.timeout = connect.TIMEOUT
        self.is_cluster = isinstance(redis, RedisCluster)

    @classmethod
    async def open(cls, url: str, prefix: str) -> Self:
        """Connect, and check that the server and its data suit this version. Raises `StartupError`."""
        try:
            database = cls(url, connect.client_for(url), prefix)
        except ValueError as error:
            raise StartupError(f"the Redis URL is not valid: {error}") from None
        try:
            if (await database._server_info()).get("cluster_enabled"):
                await database.aclose()
                database = cls(url, connect.cluster_for(url), prefix)
            await database._check_format()
        except BaseException as error:
            await database.aclose()
            if isinstance(error, StoreError | RedisClusterException | TypeError):
                raise StartupError(f"cannot use Redis at {connect.without_secrets(url)}: {error}") from None
            raise
        return database

    async def aclose(self) -> None:
        await self._redis.aclose()

    async def command(self, *args: Any, **options: Any) -> Any:
        return await self.call(lambda redis: redis.execute_command(*args, **options))

    async def script(self, script: Script, keys: list[str], *args: str | bytes | int) -> Any:
        """Run a script where `keys` are. Any other key that it uses must share their hash tag."""

        async def run(redis: Any) -> Any:
            try:
                return await redis.execute_command("EVALSHA", script.sha, len(keys), *keys, *args)
            except NoScriptError:
                return await redis.execute_command("EVAL", script.source, len(keys), *keys, *args)

        return await self.call(run)

    async def get_many(self, keys: list[str]) -> list[str | None]:
        if not keys:
            return []
        values: list[str | None] = await self.call(
            lambda redis: redis.mget_nonatomic(keys) if self.is_cluster else redis.mget(keys)
        )
        return values

    async def call(self, operation: Callable[[Any], Awaitable[Any]]) -> Any:
        """Do anything with the redis-py client, within the timeout."""
        try:
            async with asyncio.timeout(self.timeout):
                return await operation(self._redis)
        except FAILURES as error:
            raise StoreError(_cause(error)) from error

    def subscriber(self) -> Redis:
        """A new client for pub/sub, for the caller to close. Any node of a cluster hears every message."""
        if isinstance(self._redis, RedisCluster) and (nodes := self._redis.get_nodes()):
            node = random.choice(nodes)
            return connect.client_for(connect.with_address(self._url, node.host, int(node.port)))
        return connect.client_for(self._url)

    async def _server_info(self) -> dict[str, Any]:
        info: dict[str, Any] = await self.command("INFO")
        version = str(info.get("redis_version", "0"))
        if tuple(int(part) for part in version.split(".")[:2]) < OLDEST_REDIS:
            raise StoreError(f"it is version {version}, and 7.0 is the oldest that works")
        return info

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
            await self.command("SETNX", self.keys.format, FORMAT)
        elif stored != str(FORMAT):
            raise StoreError(
                f"its data has format {stored}, and this version reads format {FORMAT}. "
                "Upgrade Impatience. Nothing was changed."
            )


def _cause(error: BaseException) -> str:
    return str(error) or ("no answer in time" if isinstance(error, TimeoutError) else type(error).__name__)
