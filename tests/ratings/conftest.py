import pytest

from tests.support.ratings import deal_the_known_win


@pytest.fixture(autouse=True)
def known_win(monkeypatch):
    deal_the_known_win(monkeypatch)
