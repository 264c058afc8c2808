"""The way into a Redis Cluster, while some of its servers are down."""

import asyncio
from typing import Any

from redis.asyncio import RedisCluster
from redis.exceptions import (
    AuthenticationError,
    AuthorizationError,
    ClusterError,
    RedisClusterUnreachableError,
    SlotNotCoveredError,
)
from redis.exceptions import ConnectionError as RedisConnectionError
from redis.exceptions import TimeoutError as RedisTimeoutError

from impatience.runtime.errors import StoreError
from impatience.runtime.storage import connect
from impatience.runtime.storage.failures import FAILURES, cause_of

FAILOVER_SECONDS = 45
"""How long a start waits for a shard. With Redis's defaults, a replica takes over after about 20 s."""

_OUTAGES = (
    OSError,
    RedisConnectionError,
    RedisTimeoutError,
    ClusterError,
    SlotNotCoveredError,
    RedisClusterUnreachableError,
)


async def first_to_answer(urls: list[str]) -> str:
    """The URL of a server that knows the cluster. All are asked at once, so a silent one costs no time."""
    asking = [asyncio.create_task(_ask_for_slots(url)) for url in urls]
    try:
        for answer in asyncio.as_completed(asking):
            try:
                return await answer
            except StoreError:
                continue
    finally:
        for task in asking:
            task.cancel()
        errors = await asyncio.gather(*asking, return_exceptions=True)
    causes = [error.__cause__ for error in errors if isinstance(error, StoreError)]
    raise StoreError("; ".join(map(str, errors))) from min(causes, key=is_outage)


async def learn_commands(client: RedisCluster) -> None:
    """Ask the seed for its table of commands. The library would ask the first shard, which may be down."""
    await client.commands_parser.initialize(client.startup_nodes[0])


def is_outage(error: BaseException | None) -> bool:
    """Whether a failover, or a server's return, could end this."""
    return isinstance(error, _OUTAGES) and not isinstance(error, AuthenticationError | AuthorizationError)


async def _ask_for_slots(url: str) -> str:
    address = connect.address_of(url)
    redis: Any = connect.client_for(url)
    try:
        async with redis, asyncio.timeout(connect.TIMEOUT):
            slots = await redis.execute_command("CLUSTER", "SLOTS")
    except FAILURES as error:
        if "cluster support disabled" in str(error) or "unknown command" in str(error):
            raise StoreError(
                f"{address} is not in a Cluster, so name it alone, or use redis+sentinel:// for Sentinels"
            ) from None
        raise StoreError(f"{address}: {cause_of(error).removesuffix('.')}") from error
    if not slots:
        raise StoreError(f"{address} knows of no shard")
    return url
