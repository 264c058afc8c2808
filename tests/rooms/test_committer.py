"""Group commit, and which events conflict."""

import asyncio
from dataclasses import dataclass, field

import pytest

from impatience.rooms.model.events import Acted, Started, WatchersCounted
from impatience.rooms.store.cursor import Cursor
from impatience.rooms.store.keys import head_key
from tests.support.races import PATIENCE, race

ADA, ADA_AGAIN, BO = Acted("ada", 1, "draw"), Acted("ada", 1, "w>f"), Acted("bo", 1, "draw")
BO_ENDS, CHANGE, NOTE = Acted("bo", 1, "w>f", last=True), Started(), WatchersCounted("node", 1)


@dataclass(eq=False)
class Copy:
    head_key: str
    cursor: Cursor = field(default_factory=Cursor)


class Proposal:
    finished_race = ""

    def __init__(self, event):
        self.outcome = asyncio.get_running_loop().create_future()
        self.propose, self.on_appended = lambda: event, self.outcome.set_result


@pytest.fixture
async def log(server, monkeypatch):
    """Gives a function that writes events in one batch, after a cursor, to a log that no room reads."""
    monkeypatch.setattr("impatience.rooms.registry.RoomRegistry._attend", lambda *_: asyncio.sleep(0))
    (ada,) = await race(server, 1)
    committer = server.node.rooms.held[ada.room["code"]].replica.committer
    key = head_key(server.node.runtime.database.keys, "AAAAAA")

    async def write(cursor, *events):
        copy = Copy(key, cursor)
        proposals = [event if isinstance(event, Proposal) else Proposal(event) for event in events]
        for proposal in proposals:
            committer.append(copy, proposal)
        return await asyncio.wait_for(asyncio.gather(*(each.outcome for each in proposals)), PATIENCE)

    return write


def after(entry):
    return Cursor(entry.id, entry.number)


@pytest.mark.parametrize("in_one_batch", [True, False])
async def test_an_event_is_refused_only_after_an_unseen_one_that_it_conflicts_with(log, in_one_batch):
    (latest,) = await log(Cursor(), CHANGE)
    for first, second, is_stored in [
        (ADA, BO, True),
        (ADA, ADA_AGAIN, False),
        (ADA, CHANGE, True),
        (ADA, BO_ENDS, True),
        (BO, BO_ENDS, False),
        (BO_ENDS, ADA, False),
        (CHANGE, ADA, False),
        (CHANGE, CHANGE, False),
        (CHANGE, NOTE, True),
        (NOTE, CHANGE, True),
        (NOTE, ADA, True),
    ]:
        seen = after(latest)
        if in_one_batch:
            one, two = await log(seen, first, second)
        else:
            (one,), (two,) = await log(seen, first), await log(seen, second)
        assert (one.previous, one.number, bool(two)) == (seen.head, seen.number + 1, is_stored), (
            first,
            second,
        )
        assert not two or (two.previous, two.number) == (one.id, one.number + 1)
        latest = two or one


async def test_the_events_after_a_refused_one_take_its_place(log):
    (opened,) = await log(Cursor(), CHANGE)
    entries = await log(after(opened), ADA, ADA_AGAIN, BO, BO, NOTE)
    assert [entry and entry.number for entry in entries] == [2, None, 3, None, 4]


async def test_nothing_rests_on_an_event_that_the_log_does_not_hold(log):
    assert await log(Cursor("1-5", 1), ADA, CHANGE, NOTE) == [None, None, None]
    (opened,) = await log(Cursor(), CHANGE)
    assert await log(Cursor(), CHANGE) == [None]
    assert await log(Cursor(f"1-{opened.at - 1}", 1), ADA, CHANGE) == [None, None]


async def test_a_callback_that_raises_leaves_the_rest_of_its_batch_answered(log, caplog):
    def fail(outcome):
        failing.outcome.set_result(outcome)
        raise ZeroDivisionError

    (opened,) = await log(Cursor(), CHANGE)
    failing = Proposal(ADA)
    failing.on_appended = fail
    assert [entry.number for entry in await log(after(opened), failing, BO)] == [2, 3]
    assert [line.exc_info[0] for line in caplog.records if line.exc_info] == [ZeroDivisionError]
    caplog.clear()
