from datetime import UTC, datetime, timedelta

from impatience.runtime.storage.backup import check_backup
from impatience.runtime.storage.backup_folder import BackupFolder
from tests.support.races import eventually, lobby

NOW = datetime(2026, 5, 4, 12, tzinfo=UTC)


async def test_a_server_backs_up_when_one_is_due_and_keeps_the_latest(
    server, start_process, key_prefix, tmp_path
):
    await lobby(server)
    folder = BackupFolder(tmp_path / "backups", key_prefix)
    folder.path.mkdir()
    older, old = (folder.file_for(datetime.now(UTC) - timedelta(days=days)) for days in (3, 2))
    others = {folder.path / "mine.jsonl.gz", BackupFolder(folder.path, "another").file_for(NOW)}
    for file in (older, old, *others):
        file.touch()

    options = ["--data-dir", tmp_path, "--backup-hours", 24, "--backup-keep", 2]
    node = await start_process(*options, redis_url=server.redis_url, key_prefix=key_prefix)
    await eventually(lambda: "A backup was saved" in node.log_file.read_text(), 60)
    await node.stop()
    (new,) = set(folder.path.iterdir()) - {old, *others}
    assert all(file.exists() for file in (old, *others))
    assert check_backup(new) > 0
    assert new.stat().st_mode & 0o777 == 0o600


async def test_a_backup_that_fails_is_logged_and_tried_again(start_process, tmp_path):
    blocked = tmp_path / "backups"
    blocked.touch()
    node = await start_process("--data-dir", tmp_path / "data", backup_dir=blocked, backup_hours=0.0003)
    await eventually(lambda: "cannot keep backups in" in node.log_file.read_text(), 60)
    assert (await node.get("/healthz")).status == 200
    blocked.unlink()
    await eventually(lambda: list(blocked.glob("*.jsonl.gz")), 60)


def test_a_clock_that_was_wrong_neither_puts_off_a_backup_nor_deletes_it(tmp_path):
    folder = BackupFolder(tmp_path, "site")
    for moment in (NOW, NOW + timedelta(days=900)):
        folder.file_for(moment).touch()
    assert folder.latest(NOW + timedelta(hours=1)) == NOW
    folder.file_for(NOW - timedelta(days=1)).touch()
    folder.prune(2, folder.file_for(NOW))
    assert len(list(tmp_path.iterdir())) == 3


def test_backups_of_an_emptied_site_or_of_another_do_not_push_out_the_good_ones(tmp_path):
    folder = BackupFolder(tmp_path, "site")
    good, empty, newest = (folder.file_for(NOW + timedelta(days=days)) for days in range(3))
    other = BackupFolder(tmp_path, "Site").file_for(NOW - timedelta(days=1))
    for file, size in {good: 5000, empty: 70, newest: 70, other: 70}.items():
        file.write_bytes(bytes(size))
    assert folder.prune(1, newest) == [good]
    assert set(tmp_path.iterdir()) == {good, newest, other}
