"""What `impatience doctor` says of set-ups that are wrong. test_https.py has one that is right."""

from datetime import UTC, datetime, timedelta

import pytest

from impatience.app.checkup import check_up
from impatience.runtime.config import Config
from impatience.runtime.storage.backup_folder import BackupFolder
from tests.support.loopback import LoopbackServer
from tests.support.redis import free_port


class Page(LoopbackServer):
    """Gives every request the same answer, and upgrades none."""

    def __init__(self, body):
        self.body = body

    async def serve(self, reader, writer):
        await reader.readuntil(b"\r\n\r\n")
        head = b"HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Length: %d\r\n\r\n" % len(self.body)
        writer.write(head + self.body)


async def findings(**settings):
    return {each.subject: f"{each.verdict} {each.text}" async for each in check_up(Config(**settings))}


async def test_with_nothing_running_it_says_so_and_makes_nothing(tmp_path):
    found = await findings(port=free_port(), data_dir=tmp_path / "data")
    assert found["Redis"].startswith("FAIL none takes writes")
    assert found["Server"].startswith("FAIL")
    assert "Socket" not in found
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize(
    ("body", "step", "words"),
    [(b"Parked", "Public address", "another program answers"), (b"ok\n", "Socket", "Upgrade")],
)
async def test_it_stops_at_the_step_that_fails(server, key_prefix, tmp_path, body, step, words):
    async with Page(body) as page:
        found = await findings(
            port=server.port,
            redis_url=server.redis_url,
            key_prefix=key_prefix,
            data_dir=tmp_path,
            public_url=f"http://127.0.0.1:{page.port}",
        )
    assert list(found)[-1] == step
    assert found[step].startswith("FAIL")
    assert words in found[step]


async def test_it_tells_of_data_that_is_at_risk(shared_redis, key_prefix, tmp_path):
    BackupFolder(tmp_path, key_prefix).file_for(datetime.now(UTC) - timedelta(days=3)).touch()
    found = await findings(
        port=free_port(),
        redis_url=shared_redis.url,
        key_prefix=key_prefix,
        backup_dir=tmp_path,
        backup_hours=24,
    )
    assert found["Redis"].startswith("warn")
    assert "appendonly" in found["Redis"]
    assert found["Backups"].startswith("FAIL")
