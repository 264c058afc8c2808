import pytest

from tests.support.daily import begin_day


@pytest.fixture
async def server(start_server):
    """A node at noon on `MONDAY`, whose deal is chosen."""
    server = await start_server()
    await begin_day(server)
    return server
