import pytest

from tests.support.ratings import deal_the_known_win


@pytest.fixture(autouse=True)
def quick_surveys(monkeypatch, no_search):
    deal_the_known_win(monkeypatch)
    monkeypatch.setattr("impatience.matching.queue.SURVEY_SECONDS", 0.02)
    monkeypatch.setattr("impatience.matching.crowd.COUNT_SECONDS", 0.02)
