"""A release's Python client, against today's server."""

from pathlib import Path

from tests.released.wire import serving
from tests.support.released import TODAY

SUITE = Path(__file__).parent / "programs" / "client_suite.py"


async def test_a_released_client_can_do_all_that_it_could(
    release, shared_redis, key_prefix, tmp_path, within_one_day
):
    settings = {"redis_url": shared_redis.url, "key_prefix": key_prefix, "review_seconds": 1}
    async with serving(TODAY, tmp_path / "log", **settings) as node:
        # The project's conftest.py is left out, since it imports today's package.
        pytest = ("-m", "pytest", "--noconftest", "-p", "no:cacheprovider", "--timeout=60", "--exitfirst")
        release.run(*pytest, SUITE, SERVER_URL=node.process.url, RELEASE_FOLDER=str(release.folder))
