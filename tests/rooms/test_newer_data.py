"""A node that meets what a later version has stored says so, and serves every other room."""

import pytest

from impatience.client import ClosedError
from impatience.rooms.model import events as e
from impatience.rooms.store import committer
from tests.support.races import race, refusal


@pytest.mark.parametrize(
    "line",
    [
        'Handicapped {"player":"x"}',
        'Seated {"player":"x","name":"Bot","bot":"grandmaster"}',
        'Configured {"options":{"variant":"spider","time_limit":null}}',
    ],
    ids=["event", "value", "game"],
)
async def test_a_room_that_a_newer_node_wrote_to(start_server, monkeypatch, caplog, line):
    older, newer = await start_server(), await start_server()
    (ada, bo), (cy,) = await race([older, newer]), await race(older, 1)
    encode = committer.encode_event
    monkeypatch.setattr(
        committer, "encode_event", lambda event: line if type(event) is e.Said else encode(event)
    )
    await bo.send("chat", text="stored as a later version would")

    with pytest.raises(ClosedError, match="1012"):
        await ada.receive("nothing")
    again = await older.client(token=ada.token)
    for _ in range(2):
        error = await refusal(again, "join", code=bo.room["code"])
        assert (error["code"], error["key"]) == ("unavailable", "room_too_new")
    assert (await cy.move("draw"))["seq"] == 1
    told = [record for record in caplog.records if "Upgrade this node" in record.message]
    assert 1 <= len(told) <= 2  # Once for each node: the newer one is only pretending.
