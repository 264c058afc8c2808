"""A backup reads large keys in pieces, and each group of keys as of one moment even so."""

import contextlib

import pytest

from impatience.runtime.storage import backup_export
from impatience.runtime.storage.backup import check_backup, restore_backup, write_backup
from impatience.runtime.storage.database import Database
from tests.support.races import race

ITEMS = [str(number) for number in range(1, 1001)]
PAIRS = [word for item in ITEMS for word in (item, f"of {item}")]
KEYS = {
    "list": (["RPUSH", *ITEMS], ["LRANGE", 0, -1]),
    "set": (["SADD", *PAIRS], ["SMEMBERS"]),
    "hash": (["HSET", *PAIRS], ["HGETALL"]),
    "zset": (["ZADD", *PAIRS], ["ZRANGE", 0, -1, "WITHSCORES"]),
    "string": (["SET", "♠", "EX", 1000], ["PEXPIRETIME"]),
}


@pytest.fixture
async def database(shared_redis, key_prefix, monkeypatch):
    monkeypatch.setattr(backup_export, "ITEMS_PER_CALL", 100)
    async with contextlib.aclosing(await Database.open(shared_redis.url, key_prefix)) as database:
        yield database


async def test_large_keys_of_every_type_come_back_whole(database, own_redis, tmp_path):
    for part, ((command, *args), _) in KEYS.items():
        await database.command(command, database.keys.name("large", part), *args)
    stream = database.keys.name("large", "stream")
    await database.pipeline(lambda steps: [steps.xadd(stream, {"e": item}) for item in ITEMS])
    assert max([len(piece.content) async for piece in backup_export.export(database)]) < 200

    with (file := tmp_path / "backup").open("wb") as output:
        assert await write_backup(database, output) == 6
    assert check_backup(file) == 6
    async with contextlib.aclosing(await Database.open(own_redis.url, database.keys.prefix)) as restored:
        await restore_backup(restored, file)
        for part, (_, (command, *args)) in (KEYS | {"stream": ([], ["XRANGE", "-", "+"])}).items():
            reading = command, database.keys.name("large", part), *args
            assert await restored.command(*reading) == await database.command(*reading), part


@pytest.mark.parametrize(("changes", "in_pieces"), [(1, True), (99, False)])
async def test_keys_that_change_while_they_are_read_are_saved_as_of_one_moment(
    own_redis, monkeypatch, changes, in_pieces
):
    await check_one_moment(own_redis.url, monkeypatch, changes, in_pieces)


async def test_that_holds_on_a_cluster(cluster_url, monkeypatch):
    await check_one_moment(cluster_url, monkeypatch, changes=1, in_pieces=True)


async def check_one_moment(url, monkeypatch, changes, in_pieces):
    async with contextlib.aclosing(await Database.open(url, "test")) as database:
        first, second = (database.keys.name("large", part) for part in "ab")
        pieces_of, changes_left = backup_export._pieces, [None] * changes

        async def changing_both_between_them(database, name):
            if name == second and changes_left:
                changes_left.pop()
                await database.pipeline(lambda steps: steps.rpush(first, "new").rpush(second, "new"))
            async for piece in pieces_of(database, name):
                yield piece

        await database.pipeline(lambda steps: steps.rpush(first, *ITEMS).rpush(second, *ITEMS))
        monkeypatch.setattr(backup_export, "_pieces", changing_both_between_them)
        pieces = [piece async for piece in backup_export.export(database)]
    saved = [
        [item for piece in pieces if piece.name == key for item in piece.content] for key in (first, second)
    ]
    assert saved[0] == saved[1]
    assert (saved[0][-1], len(pieces) > 2) == ("new", in_pieces)


async def test_a_room_is_saved_with_the_deadline_that_it_had_then(server, database):
    ada, _ = await race(server)
    (head,) = await database.command("KEYS", database.keys.name("*", "room", ada.room["code"]))
    due = head.partition(":room:")[0] + ":due"
    await server.aclose()
    deadlines = []
    async for piece in backup_export.export(database):
        if piece.name == due:
            deadlines.append(float(piece.content[1]))
            await database.command("ZADD", due, 7, ada.room["code"])
    assert deadlines[0] > deadlines[1] == 7


async def test_a_race_that_closes_before_its_room_is_read_is_saved_with_its_results(server, database):
    (ada,) = await race(server, 1)
    await ada.move("draw")
    pieces = backup_export.export(database)
    assert (await anext(pieces)).name.endswith(":due")
    await ada.finish()
    race_id = (await ada.phase("finished"))["race"]
    saved = [piece async for piece in pieces]
    assert any("Closed " in item for piece in saved for item in piece.content)
    assert any(race_id in str(piece.content) for piece in saved if f"{{player:{ada.player}}}" in piece.name)
