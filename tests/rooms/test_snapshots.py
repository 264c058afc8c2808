"""Stored snapshots of a room hold every action, and must not make a long race dearer."""

import asyncio

from impatience.rooms import replica
from impatience.rooms.store import codec
from impatience.rooms.store.logs import RoomLogs
from impatience.runtime import steps
from impatience.runtime.steps import at_once
from tests.support.races import eventually, race
from tests.support.simulation import Simulation


async def test_play_goes_on_while_a_snapshot_is_written_and_is_no_part_of_it(monkeypatch):
    monkeypatch.setattr(steps, "STRETCH_SECONDS", 0)
    simulation = Simulation("abcd", undo="free").start()
    before = at_once(codec.encode_room(simulation.room))
    writing = asyncio.create_task(steps.in_steps(codec.encode_room(simulation.room)))
    for player in "dcba":
        await asyncio.sleep(0)
        assert not writing.done()
        simulation.act(player, "draw")
    assert await writing == before != at_once(codec.encode_room(simulation.room))


async def test_the_actions_saved_grow_only_as_fast_as_the_actions_played(start_server, monkeypatch):
    monkeypatch.setattr(replica, "SNAPSHOT_EVERY", 4)
    monkeypatch.setattr(replica, "_MOST_ACTIONS_SAVED_PER_EVENT", 4)
    saved, encode_room = [], codec.encode_room

    def counting(room, **options):
        saved.append(sum(run.seq for run in room.race.runs.values()))
        return encode_room(room, **options)

    monkeypatch.setattr(codec, "encode_room", counting)
    (ada,) = await race(await start_server(log_keep=1), 1, undo="free")
    for _ in range(150):
        await ada.move("draw")
        await ada.undo()
    await eventually(lambda: max(saved) > 200)
    assert sum(saved) <= 4 * ada.seq
    board = (await ada.sync())["board"]
    await ada.reconnect((await start_server()).url)
    assert (ada.room["board"], ada.seq) == (board, 300)


async def test_snapshots_that_fall_due_during_a_slow_one_become_one(start_server, monkeypatch):
    monkeypatch.setattr(replica, "SNAPSHOT_EVERY", 4)
    saved, may_go_on, save_snapshot = [], asyncio.Event(), RoomLogs.save_snapshot

    async def slowly(logs, place, room, cursor, *args, **options):
        saved.append(cursor.number)
        await may_go_on.wait()
        await save_snapshot(logs, place, room, cursor, *args, **options)

    monkeypatch.setattr(RoomLogs, "save_snapshot", slowly)
    server = await start_server()
    (ada,) = await race(server, 1)
    for _ in range(11):
        await ada.move("draw")
    assert len(saved) == 1
    may_go_on.set()
    cursor = server.node.rooms.held[ada.room["code"]].replica.cursor
    await eventually(lambda: saved[1:] == [cursor.number])


async def test_a_very_long_race_is_saved_packed_and_resumes(start_server, shared_redis, monkeypatch):
    monkeypatch.setattr(replica, "SNAPSHOT_EVERY", 4)
    monkeypatch.setattr(replica, "_MOST_ACTIONS_UNPACKED", 4)
    server = await start_server(log_keep=1)
    (ada,) = await race(server, 1)
    for _ in range(10):
        await ada.move("draw")
    head = server.node.rooms.held[ada.room["code"]].replica.head_key
    await eventually(lambda: shared_redis.command("HGET", head, "snapshot").startswith("z"))
    board = (await ada.sync())["board"]
    await ada.reconnect((await start_server()).url)
    assert ada.room["board"] == board
