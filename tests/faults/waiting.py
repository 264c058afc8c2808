"""What a client does while Redis is unavailable: it asks again."""

from impatience.client import ServerError
from tests.support.races import eventually


async def insist(request):
    """Repeat `await request()` for as long as it gets `unavailable`, and return its answer."""

    async def attempt():
        try:
            return [await request()]
        except ServerError as error:
            if error.code != "unavailable":
                raise
            return None

    return (await eventually(attempt))[0]


async def until_healthy(*servers):
    for server in servers:
        await until_status(server, 200)


async def until_status(server, status):
    async def has_it():
        return (await server.get("/healthz")).status == status

    await eventually(has_it)


def stored(server, code):
    """The room as this node holds it."""
    return server.node.rooms.held[code].state
