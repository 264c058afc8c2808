import pytest

from impatience.rooms import registry
from impatience.runtime import health
from impatience.runtime.storage import connect
from tests.faults.proxy import RedisProxy


@pytest.fixture
async def proxy(own_redis):
    async with RedisProxy(own_redis) as proxy:
        yield proxy


@pytest.fixture
def patient(monkeypatch):
    """For tests in which no call should time out, however long TLS takes on a loaded machine."""
    monkeypatch.setattr(connect, "TIMEOUT", 30)
    monkeypatch.setattr(health, "OVERDUE_SECONDS", 12)
    monkeypatch.setattr(connect, "_PART_TIMEOUT", 20)


@pytest.fixture
def quick_polls(monkeypatch):
    monkeypatch.setattr(registry, "POLL_SECONDS", 0.1)
