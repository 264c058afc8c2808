"""Before a node serves anyone, it tries what it will need of Redis.

A service can answer PING and still forbid channels, lack streams, or spread its keys over shards unannounced.
"""

import asyncio
import logging

from redis.exceptions import OutOfMemoryError, ResponseError

from impatience.protocol.codes import new_id
from impatience.runtime.errors import StoreError
from impatience.runtime.storage.buckets import all_buckets, bucket_keys
from impatience.runtime.storage.database import Database
from impatience.runtime.storage.failures import FAILURES, cause_of
from impatience.runtime.storage.script import Script

log = logging.getLogger(__name__)

_REHEARSE, _REACH, _PUBLISH = (Script.beside(__file__, name) for name in ("rehearse", "reach", "publish"))


async def rehearse(database: Database) -> None:
    """Raises `StoreError` if this Redis will not do, and finds out whether it is sharded."""
    keys, name = database.keys, new_id()
    channel = keys.node_channel(name)
    await database.script(_REHEARSE, [keys.name("format", "rehearsal", name)], channel)
    # All that a cluster is asked here goes to the shard of the format, so any other may be failing over.
    await database.script(_PUBLISH, [keys.format], keys.topics_channel)
    scratch = bucket_keys(keys, all_buckets(wide=False), "rehearsal", name)
    database.is_sharded = database.is_cluster or not await _one_script_reaches(database, scratch)
    # A cluster passes every message to every server. What hides behind one name may not.
    is_disguised = database.is_sharded and not database.is_cluster
    await _listen(database, channel, publishers=scratch if is_disguised else [])
    if is_disguised:
        log.info("Redis keeps its keys apart, so it is used as a cluster would be")


async def _one_script_reaches(database: Database, keys: list[str]) -> bool:
    half = len(keys) // 2
    try:
        await database.script(_REACH, keys[:half], *keys[half:])
    except StoreError as error:
        if not isinstance(error.__cause__, ResponseError):
            raise
    # Some proxies refuse nothing, and run a script wherever its first key is.
    return all(await database.pipeline(lambda steps: [steps.delete(key) for key in keys]))


async def _listen(database: Database, channel: str, publishers: list[str]) -> None:
    """Subscribe as a node does, and hear a script at each of these keys."""
    try:
        async with database.subscriber() as redis, redis.pubsub() as subscription:
            messages = subscription.listen()
            async with asyncio.timeout(database.timeout):
                await subscription.subscribe(channel, database.keys.topics_channel)
                await anext(messages)
            unheard = set(publishers)
            await asyncio.gather(*(database.script(_PUBLISH, [key], channel) for key in publishers))
            try:
                async with asyncio.timeout(database.timeout):
                    while unheard:
                        unheard.discard((await anext(messages))["data"])
            except TimeoutError:
                raise StoreError(
                    "it is sharded, and what a script publishes on one shard is not heard on the others. "
                    "Use a database with one shard, or turn on its Redis Cluster API."
                ) from None
    except (OutOfMemoryError, TimeoutError) as error:
        # Trouble that can pass. Until it does, nodes find each other's events by polling.
        log.warning("Redis's pub/sub is not working just now", extra={"cause": cause_of(error)})
    except FAILURES as error:
        raise StoreError(cause_of(error)) from error
