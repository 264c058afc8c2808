import pytest


@pytest.fixture
def server(daily_server):
    return daily_server
