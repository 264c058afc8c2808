"""`impatience widen`"""

from typing import TYPE_CHECKING

from impatience.cli.common import fail, say
from impatience.cli.hosting import RedisUrl, load_config, with_database

if TYPE_CHECKING:
    from impatience.runtime.storage.database import Database


def widen(redis_url: RedisUrl = None) -> None:
    """Spread new rooms over more shards of a large cluster. Nodes keep running. It cannot be undone."""
    from impatience.runtime.storage import widening
    from impatience.runtime.storage.buckets import WIDE
    from impatience.runtime.storage.rehearsal import rehearse

    async def widen_if_sharded(database: "Database") -> bool:
        await rehearse(database)
        if database.is_sharded:
            await widening.widen(database)
        return database.is_sharded

    config = load_config(redis_url=redis_url)
    if not (config.redis_url and with_database(config, widen_if_sharded)):
        fail("a Redis without shards gains nothing by this. Give the cluster's --redis-url.")
    say(f"New rooms are spread over {WIDE:,} buckets. Those that exist stay where they are.")
