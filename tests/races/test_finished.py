"""A finished race reaches every consumer, whatever happens to the others or to the node."""

import asyncio
import logging

import pytest

from impatience.races.finished import FinishedRaces
from impatience.races.model import RaceFinished
from impatience.runtime.errors import StoreError
from tests.support.daily import GAME, ask, begin_day, board, column, win_daily
from tests.support.races import eventually, race


class Recorder:
    """A consumer that runs after the race is closed, as a webhook would."""

    name, prompt = "recorder", False

    def __init__(self):
        self.seen, self.trouble = [], None

    async def consume(self, finished):
        if self.trouble:
            await self.trouble()
        self.seen.append(finished)


@pytest.fixture
def recorder(monkeypatch):
    """Added to the consumers of every node."""
    recorder, create = Recorder(), FinishedRaces.__init__
    monkeypatch.setattr(
        FinishedRaces,
        "__init__",
        lambda self, runtime, consumers: create(self, runtime, [*consumers, recorder]),
    )
    return recorder


@pytest.fixture
def quick_redelivery(monkeypatch):
    monkeypatch.setattr("impatience.races.finished.REDELIVER_MS", 300)


@pytest.fixture
def waiting(shared_redis, key_prefix):
    """The number of events that some consumer has yet to acknowledge."""
    return lambda: sum(
        shared_redis.command("XLEN", key) for key in shared_redis.command("KEYS", f"{key_prefix}:*:finished")
    )


async def finish(*racers):
    for racer in racers:
        await racer.finish()
    return await racers[0].phase("finished")


async def test_each_race_is_delivered_once_among_all_nodes_and_then_deleted(recorder, start_server, waiting):
    servers = [await start_server() for _ in range(3)]
    rooms = [await finish(*await race(servers, 3)) for _ in range(6)]
    await eventually(lambda: not waiting())
    assert sorted(finished.race for finished in recorder.seen) == sorted(room["race"] for room in rooms)
    assert {len(finished.results) for finished in recorder.seen} == {3}


async def test_a_prompt_consumer_is_not_given_a_race_again(daily_server, monkeypatch, waiting):
    history, calls = daily_server.node.stores.history, []
    record = history.record
    monkeypatch.setattr(history, "record", lambda *args: calls.append(args) or record(*args))
    await win_daily(daily_server, await daily_server.client())
    assert len(calls) == 1
    await eventually(lambda: not waiting())
    assert len(calls) == 1


async def test_an_event_outlives_the_node_that_was_delivering_it(
    recorder, quick_redelivery, start_server, waiting
):
    began = asyncio.Event()

    async def hang():
        began.set()
        await asyncio.Event().wait()

    recorder.trouble, server = hang, await start_server()
    room = await finish(*await race(server))
    await began.wait()
    await server.stop()
    assert (waiting(), recorder.seen) == (1, [])
    recorder.trouble = None
    await start_server()
    await eventually(lambda: not waiting())
    assert {finished.race for finished in recorder.seen} == {room["race"]}


@pytest.mark.parametrize("failure", [StoreError("a shard is down"), ZeroDivisionError(), None], ids=str)
async def test_a_failing_consumer_holds_no_race_open_and_catches_up(
    quick_redelivery, start_server, monkeypatch, waiting, caplog, failure
):
    async def fail(*args):
        if failure:
            raise failure
        await asyncio.Event().wait()

    server = await start_server()
    await begin_day(server)
    ada = await server.client("Ada")
    with monkeypatch.context() as patch:
        patch.setattr("impatience.races.finished.CONSUMER_SECONDS", 2)
        patch.setattr(server.node.stores.leaderboards, "enter", fail)
        room = await win_daily(server, ada)
        assert [line["race"] for line in (await ask(ada, "profile"))["recent"]] == [room["race"]]
        assert ((await board(server))["total"], waiting()) == (0, 1)
    await eventually(lambda: not waiting())
    for page in (await board(server), await board(server, "/2046-01")):
        assert (column(page, "name"), column(page, "days")) == (["Ada"], [1])
    assert b'impatience_consumer_failures_total{consumer="daily"}' in (await server.get("/metrics")).body
    assert any(record.levelno >= logging.WARNING and record.consumer == "daily" for record in caplog.records)
    caplog.clear()


async def test_consuming_a_race_twice_changes_nothing(recorder, daily_server):
    ada = await daily_server.client("Ada")
    await win_daily(daily_server, ada)

    async def look():
        return await ask(ada, "profile"), await board(daily_server), await board(daily_server, "/2046-01")

    before = await look()
    (finished,) = await eventually(lambda: recorder.seen)
    assert finished.results[ada.player].variant == GAME
    await daily_server.node.finished.prepare(finished)
    assert await look() == before


async def test_overlapping_deliveries_and_another_releases_wording_count_once(recorder, daily_server):
    ada = await daily_server.client("Ada")
    await win_daily(daily_server, ada)
    (finished,) = await eventually(lambda: recorder.seen)
    reworded = finished.results[ada.player].model_copy(update={"racers": 2})
    again = RaceFinished(finished.race, {ada.player: reworded})
    await asyncio.gather(*(daily_server.node.finished.prepare(again) for _ in range(3)))
    assert len((await ask(ada, "profile"))["recent"]) == 1
    assert column(await board(daily_server, "/2046-01"), "days") == [1]
