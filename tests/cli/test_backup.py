import contextlib
import gzip
import io
import lzma

import pytest

from impatience.runtime.storage.backup import BackupError, check_backup, restore_backup, write_backup
from impatience.runtime.storage.database import Database
from tests.support.command import assert_one_line, impatience
from tests.support.races import WIN, play, race


async def test_a_backup_of_a_running_server_restores_everything_elsewhere(
    start_process, start_server, own_redis, tmp_path
):
    folder, file = tmp_path / "data", tmp_path / "backup.jsonl.gz"
    old = await start_process("--data-dir", folder)
    (winner,) = await race(old, 1)
    await play(winner, WIN["moves"])
    finished = f"/api/races/{(await winner.phase('finished'))['race']}"
    ada, _ = await race(old, undo="free")
    for _ in range(260):  # Far enough for a snapshot.
        await ada.move("draw")
        await ada.undo()
    await ada.move("draw")
    board = (await ada.sync())["board"]

    assert (await impatience("backup", file, "--data-dir", folder)).stdout.startswith("Saved")
    assert file.stat().st_mode & 0o777 == 0o600
    restored = await impatience("restore", file, "--redis-url", own_redis.url, IMPATIENCE_KEY_PREFIX="moved")
    assert restored.stdout.startswith("Restored")
    assert own_redis.command("TTL", own_redis.command("KEYS", f"*:room:{ada.room['code']}")[0]) > 0

    new = await start_server(own_redis.url, key_prefix="moved")
    assert (await new.get(finished)).json == (await old.get(finished)).json
    await ada.reconnect(new.url)
    assert ada.room["board"] == board
    await ada.undo()
    new.skip(600)
    await ada.phase("finished")

    assert_one_line(await impatience("restore", file, "--data-dir", folder), "there is data here already")


async def test_a_bad_backup_is_refused_before_anything_is_written(own_redis, tmp_path):
    file = tmp_path / "backup"
    key = b'{"name": "{x}", "type": "string", "expires_at": null, "content": ["x"]}\n'
    cases = {
        "damaged or cut short": gzip.compress(b'{"impatience_backup": 1}\n' + key)[:-4],
        "not a backup": b"hello",
        "line 4 cannot be understood": b'{"impatience_backup": 1}\n\n' + key + b"{}",
        "has format 99": gzip.compress(b'{"impatience_backup": 99}\n' + key),
    }
    for words, data in cases.items():
        file.write_bytes(data)
        assert_one_line(await impatience("restore", file, "--redis-url", own_redis.url), words)
    assert own_redis.command("DBSIZE") == 0
    assert_one_line(await impatience("backup", file, "--data-dir", tmp_path / "typo"), "no data folder")


@pytest.fixture
async def saved(server):
    """An unpacked backup, and the player in it."""
    player, file = await server.client("ปู่\u3000山田"), io.BytesIO()
    await player.create("big-forty", seed="a\u2028b")
    await write_backup(server.node.stores.database, file)
    return gzip.decompress(file.getvalue()), player


ARRIVALS = {
    "unpacked.jsonl": lambda data: data,
    "unpacked but not renamed.jsonl.gz": lambda data: data,
    "packed but renamed.txt": gzip.compress,
    "packed twice.jsonl.gz": lambda data: gzip.compress(gzip.compress(data)),
    "packed again.gz.xz": lambda data: lzma.compress(gzip.compress(data)),
    "saved by Notepad.txt": lambda data: data.decode().replace("\n", "\r\n\r\n").encode("utf-8-sig"),
    "piped by PowerShell.txt": lambda data: data.decode().replace("\n", "\r\n").encode("utf-16"),
    "no last line break.jsonl": bytes.rstrip,
}


@pytest.mark.parametrize("name", ARRIVALS)
async def test_a_backup_is_restored_however_it_comes_back(saved, start_server, own_redis, tmp_path, name):
    (data, player), file = saved, tmp_path / name
    file.write_bytes(ARRIVALS[name](data))
    assert check_backup(file) == data.count(b'"continues":false') > 0
    async with contextlib.aclosing(await Database.open(own_redis.url, "moved")) as database:
        await restore_backup(database, file)
    back = await (await start_server(own_redis.url, key_prefix="moved")).client(token=player.token)
    room = await back.join(player.room["code"])
    assert (back.name, room["commitment"]) == (player.name, player.room["commitment"])


async def test_a_backup_that_is_cut_short_anywhere_is_refused(saved, tmp_path):
    (data, _), file = saved, tmp_path / "backup"
    lines = data.splitlines(keepends=True)
    between_lines = [b"".join(lines[:count]) for count in range(len(lines))]
    packed = gzip.compress(data)
    for cut in (*between_lines, data[:-9], packed[:-9], packed[:20] + bytes(40) + packed[60:]):
        file.write_bytes(cut)
        with pytest.raises(BackupError, match="damaged or cut short"):
            check_backup(file)
