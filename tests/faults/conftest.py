import pytest

from tests.faults.proxy import RedisProxy


@pytest.fixture
async def proxy(own_redis):
    async with RedisProxy(own_redis) as proxy:
        yield proxy
