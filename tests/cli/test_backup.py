import gzip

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
        "has format 2": gzip.compress(b'{"impatience_backup": 2}\n' + key),
    }
    for words, data in cases.items():
        file.write_bytes(data)
        assert_one_line(await impatience("restore", file, "--redis-url", own_redis.url), words)
    assert own_redis.command("DBSIZE") == 0
    assert_one_line(await impatience("backup", file, "--data-dir", tmp_path / "typo"), "no data folder")
