"""The checks of `impatience doctor`."""

from collections.abc import AsyncIterator

from impatience.app.checkup.data import check_backups, check_redis
from impatience.app.checkup.findings import Finding
from impatience.app.checkup.reach import check_reach
from impatience.runtime.config import Config
from impatience.runtime.https.site import behind, site_of


async def check_up(config: Config) -> AsyncIterator[Finding]:
    """Raises `StartupError` for settings that the server would refuse too."""
    site = site_of(config)
    for finding in await check_redis(config):
        yield finding
    yield check_backups(config)
    async for finding in check_reach(behind(site, config), site):
        yield finding
