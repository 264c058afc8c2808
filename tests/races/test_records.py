"""A large record is opened once, off the event loop, and shared by all its readers."""

import asyncio
import gzip
import socket
import tracemalloc

import pytest

from impatience.protocol.documents import RaceRecord
from impatience.races import records
from tests.support.races import eventually
from tests.support.records import finished_race, lengthen
from tests.support.workers import Jobs

GZIP = {"Accept-Encoding": "gzip"}


@pytest.fixture
def openings(monkeypatch):
    return Jobs(monkeypatch, records.take_apart)


async def long_race(server, count=2, actions=9900, variant="big-forty"):
    racers, race = await finished_race(server, count, variant)
    await lengthen(server, race, actions)
    return racers, race, f"/api/races/{race}"


async def test_fetches_ghosts_reviews_and_repeated_actions_share_one_opening(start_server, openings):
    server = await start_server(review_seconds=0.1)
    (ada, bo), race, path = await long_race(server)
    answers = await asyncio.gather(*(server.get(path) for _ in range(5)))
    assert [len(answer.json["players"][1]["timeline"]) for answer in answers] == [9900] * 5
    await ada.rematch()
    await ada.send("move", race=race, seq=9899, moves=["draw"])
    assert (await ada.receive("ack"))["card"] == answers[0].json["stock"][0]
    await ada.send("review", race=race)
    await ada.receive("review")
    await bo.create("big-forty", ghost={"race": race, "player": ada.player})
    assert len(openings.begun) == 1


@pytest.mark.parametrize("actions", [0, 9900])
async def test_the_pieces_make_the_whole_record_plain_or_compressed(server, actions):
    (ada, _), _, path = await long_race(server, actions=actions)
    await ada.send("rename", name='"moves":[],"timeline":[]')
    await ada.receive("renamed")
    plain, packed = await server.get(path), await server.get(path, GZIP)
    assert plain.body == gzip.decompress(packed.body)
    assert plain.body == RaceRecord.model_validate_json(plain.body).model_dump_json().encode()
    assert plain.json["players"][0]["name"] == '"moves":[],"timeline":[]'
    assert (await server.get(path, {"If-None-Match": packed.headers["ETag"]})).status == 304


async def test_a_rename_and_a_deletion_show_at_once_on_another_node(start_server, openings):
    one, two = await start_server(), await start_server()
    (ada, bo), _, path = await long_race(one)
    before = await two.get(path)
    await ada.send("rename", name="Ida")
    await ada.receive("renamed")
    await bo.send("forget")
    await bo.receive("forgotten")
    after = await two.get(path, {"If-None-Match": before.headers["ETag"]})
    assert [run["name"] for run in before.json["players"]] == ["Ada", "Bo"]
    assert [run["name"] for run in after.json["players"]] == ["Ida", "Former player"]
    assert len(openings.begun) == 1


async def test_a_record_that_is_saved_again_or_expires_is_not_served_from_memory(
    server, shared_redis, key_prefix
):
    _, race, path = await long_race(server, actions=4)
    assert len((await server.get(path)).json["players"][0]["timeline"]) == 4
    await lengthen(server, race, 6)
    assert len((await server.get(path)).json["players"][0]["timeline"]) == 6
    shared_redis.command("DEL", f"{key_prefix}:{{race:{race}}}")
    assert (await server.get(path)).status == 404


async def test_only_so_many_bytes_of_records_are_kept(server, openings, monkeypatch):
    paths = [(await long_race(server))[2] for _ in range(3)]
    size = len((await server.get(paths[0])).body)
    monkeypatch.setattr(records, "KEPT_BYTES", 2.5 * size)
    counts = []
    for index in (1, 0, 2, 0, 1):
        await server.get(paths[index])
        counts.append(len(openings.begun))
    assert counts == [2, 2, 3, 3, 4]


async def test_slow_readers_hold_no_copies_of_a_record(server):
    _, _, path = await long_race(server, actions=200_000)
    size = len((await server.get(path)).body)
    readers = [socket.socket() for _ in range(8)]
    tracemalloc.start()
    try:
        for reader in readers:
            reader.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
            reader.connect(("127.0.0.1", server.port))
            reader.sendall(f"GET {path} HTTP/1.1\r\nHost: x\r\n\r\n".encode())
        for reader in readers:
            assert b" 200 " in await asyncio.to_thread(reader.recv, 20)
        assert tracemalloc.get_traced_memory()[1] < size
    finally:
        tracemalloc.stop()
        for reader in readers:
            reader.close()


async def test_fetches_that_come_together_are_charged_before_they_are_sent(start_server, openings):
    server = await start_server(requests_per_minute=5)
    _, _, path = await long_race(server)
    openings.may_run.clear()
    fetches = asyncio.gather(*(server.get(path) for _ in range(4)))
    await eventually(lambda: openings.begun)
    openings.may_run.set()
    assert sorted(answer.status for answer in await fetches) == [200, 429, 429, 429]


async def test_thirty_friends_open_their_replay_leaderboard_and_profile_and_meet_no_limit(server):
    friends, _, path = await long_race(server, 30, 1000, "forty-thieves-4")
    for friend in friends:
        for page in (path, path, "/api/daily/forty-thieves-4"):
            assert (await server.get(page)).status == 200
        await friend.send("profile")
        await friend.receive("profile")
