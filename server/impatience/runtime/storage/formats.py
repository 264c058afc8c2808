"""When the data may go from format 1, which the release 243c8f3 reads, to format 2, which it cannot.

The stored number rises just before the first value that needs it, and from then on that release refuses to
start. One of its nodes that is running never looks again, so while there is one, nothing new is written.
"""

from collections.abc import Iterable

from impatience.protocol.codes import is_id
from impatience.runtime.storage.database import Database
from impatience.runtime.storage.script import Script

PACKED_FORMAT = 2
GRACE_SECONDS = 600
"""For how long a node of 243c8f3 counts after it was last seen. It may be restarting, frozen or cut off."""

_RAISE = Script.beside(__file__, "raise_format")


async def may_pack(database: Database) -> bool:
    """Ask just before storing a packed value. If the answer is yes, the format has been raised."""
    if await note_released_nodes(database, await database.command("ZRANGE", database.keys.nodes, 0, -1)):
        return False
    return bool(await database.script(_RAISE, [database.keys.format, _seen_key(database)], PACKED_FORMAT))


async def note_released_nodes(database: Database, nodes: Iterable[str]) -> bool:
    """Whether any of these live nodes is of 243c8f3, whose ids are all hex digits. Call this often."""
    found = any(map(is_id, nodes))
    if found:
        await database.command("SET", _seen_key(database), 1, "EX", GRACE_SECONDS)
    return found


def _seen_key(database: Database) -> str:
    return database.keys.name("format", "released-node")
