import pytest

from tests.support.ratings import deal_the_known_win


@pytest.fixture(autouse=True)
def known_win(monkeypatch):
    deal_the_known_win(monkeypatch)


@pytest.fixture
def small_rooms(monkeypatch):
    monkeypatch.setattr("impatience.tournaments.model.schedule.MAX_SEATS", 2)
