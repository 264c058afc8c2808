"""A room whose race has finished is kept as a packed snapshot and the end of its log."""

from impatience.rooms.store.codec import as_plain_snapshot
from impatience.runtime import packing
from tests.support.races import WIN, eventually, play, race


async def put_away(server, redis):
    """Ada has won and Bo has given up. Returns them, Ada's acks, and the room's head."""
    ada, bo = await race(server)
    await bo.send("chat", text="A line of mine")
    await play(bo, WIN["moves"][:40])
    await bo.finish()
    acks = await play(ada, WIN["moves"])
    await ada.phase("finished")
    (head,) = redis.command("KEYS", f"{server.config.key_prefix}:*:room:{ada.room['code']}")
    assert packing.is_packed((await eventually(lambda: redis.command("HGET", head, "snapshot"))).encode())
    return ada, bo, acks, head


def without_the_moment(room):
    return room | {"now": None, "players": [line | {"connected": None} for line in room["players"]]}


async def test_it_resumes_on_another_node_repeats_acks_and_holds_a_rematch(start_server, shared_redis):
    ada, _, acks, head = await put_away(await start_server(), shared_redis)
    assert shared_redis.command("XLEN", f"{head}:log") < 40
    before = await ada.sync()

    await ada.reconnect((await start_server()).url)
    assert without_the_moment(ada.room) == without_the_moment(before)
    first_draw = WIN["moves"].index("draw")
    await ada.send("move", race=before["race"], seq=first_draw + 1, moves=["draw"])
    assert (await ada.receive("ack"))["card"] == acks[first_draw]["card"]
    await ada.rematch(same=True)
    await ada.start()
    assert await play(ada, WIN["moves"][:3])


async def test_a_host_who_sets_how_much_log_to_keep_gets_that(start_server, shared_redis):
    *_, head = await put_away(await start_server(log_keep=1024), shared_redis)
    assert shared_redis.command("XRANGE", f"{head}:log", "-", "+")[0][0].startswith("1-")


async def test_a_deleted_player_is_in_neither_the_snapshot_nor_the_log(server, shared_redis):
    _, bo, _, head = await put_away(server, shared_redis)

    def traces():
        snapshot = shared_redis.command("HGET", head, "snapshot").encode()
        snapshot = as_plain_snapshot(snapshot) if packing.is_packed(snapshot) else snapshot
        stored = f"{snapshot} {shared_redis.command('XRANGE', f'{head}:log', '-', '+')}"
        return [words for words in ('"Bo"', "A line of mine") if words in stored]

    assert len(traces()) == 2
    await bo.send("forget")
    await bo.receive("forgotten")
    await eventually(lambda: not traces())
