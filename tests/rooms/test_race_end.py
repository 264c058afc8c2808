"""The end of a large race is no great work."""

import asyncio
import json

from impatience.races.model import Play
from impatience.rooms import render
from impatience.rooms.model.visibility import Viewer
from impatience.runtime import steps
from tests.support.races import play, race
from tests.support.records import finished_race


async def test_the_results_are_rendered_once_and_each_racer_gets_their_own_board(server, monkeypatch):
    racers, phases, snapshot = await race(server, 4), [], render.snapshot_json

    def counting(room, viewer, now, **options):
        phases.append(room.race.phase)
        return snapshot(room, viewer, now, **options)

    monkeypatch.setattr(render, "snapshot_json", counting)
    for draws, racer in enumerate(racers):
        await play(racer, ["draw"] * draws)
        await racer.finish()
    for racer in racers:
        await racer.phase("finished")
    rooms = [await racer.sync() for racer in racers]
    assert phases == ["finished"]
    assert [room["board"]["seq"] for room in rooms] == [0, 1, 2, 3]
    state = server.node.rooms.held[rooms[0]["code"]].state
    for racer, room in zip(racers, rooms, strict=True):
        alone = snapshot(state, Viewer(racer.player, state.code), room["now"])
        assert room == json.loads(alone)


async def test_other_work_goes_on_while_a_record_is_written(server, monkeypatch):
    _, race_id = await finished_race(server, 3)
    summary, order = (await server.node.records.open(race_id, "")).summary, []
    monkeypatch.setattr(steps, "STRETCH_SECONDS", 0)

    def plays():
        for _ in summary.players:
            order.append("a run")
            asyncio.get_running_loop().call_soon(order.append, "other work")
            yield Play([], [])

    await server.node.stores.archive.save(summary, plays(), None)
    assert order == ["a run", "other work"] * 3
