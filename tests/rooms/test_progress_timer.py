"""Progress goes at once while a node has time, and is merged while it is busy."""

import asyncio
import time
from types import SimpleNamespace

import pytest

from impatience.rooms import progress_timer
from impatience.rooms.progress_timer import ProgressTimer
from tests.support.races import PATIENCE, race


@pytest.fixture
def merging_for_ever(monkeypatch):
    monkeypatch.setattr(progress_timer, "MERGE_SECONDS", 3600)


async def test_a_node_with_time_holds_no_move_back(server, merging_for_ever, monkeypatch):
    monkeypatch.setattr(progress_timer, "BUSY_LOAD", 2)
    ada, bo = await race(server)
    for seq in (1, 2, 3):
        await ada.move("draw")
        await bo.receive("progress", player=ada.player, seq=seq)


async def test_a_busy_node_and_a_room_that_has_just_sent_both_wait(merging_for_ever):
    sent, lag = asyncio.Queue(), SimpleNamespace(load=1)
    timer = ProgressTimer(lag)
    timer.call(lambda: sent.put_nowait("busy"), 0)
    lag.load = 0
    timer.call(lambda: sent.put_nowait("again"), time.monotonic() + 0.05)
    timer.call(lambda: sent.put_nowait("first"), 0)
    assert [await asyncio.wait_for(sent.get(), PATIENCE) for _ in range(2)] == ["first", "again"]
    assert sent.empty()
