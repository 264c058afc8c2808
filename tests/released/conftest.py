import time

import pytest

DAY_SECONDS = 86_400
MIDNIGHT_MARGIN_SECONDS = 60


@pytest.fixture(scope="module")
def within_one_day():
    """Sits out a midnight UTC that is near. These servers run on the real clock, and dailies turn over."""
    left = DAY_SECONDS - time.time() % DAY_SECONDS
    if left < MIDNIGHT_MARGIN_SECONDS:
        time.sleep(left + 1)
