import time

import pytest

from tests.support.browser import missing
from tests.support.released import RELEASES, NoHistoryError, export

DAY_SECONDS = 86_400
MIDNIGHT_MARGIN_SECONDS = 60


@pytest.fixture(scope="session", params=RELEASES)
def release(request, tmp_path_factory):
    try:
        return export(request.param, tmp_path_factory.mktemp("release"))
    except NoHistoryError as error:
        missing(str(error))


@pytest.fixture(scope="module")
def within_one_day():
    """Sits out a midnight UTC that is near. These servers run on the real clock, and dailies turn over."""
    left = DAY_SECONDS - time.time() % DAY_SECONDS
    if left < MIDNIGHT_MARGIN_SECONDS:
        time.sleep(left + 1)
