"""Practice from a position of a finished race."""

import json
from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from impatience.engine import Game, read_records, replay
from impatience.engine.results import best_attempt
from impatience.races import practice
from impatience.races.model import Practice
from impatience.rooms import render
from impatience.rooms.model import commands, results
from tests.support.daily import GAME, MONDAY, ask, begin_day, give_up, set_clock, winning_actions
from tests.support.races import WIN, play, race, refused
from tests.support.simulation import Simulation, from_a_snapshot

MOVES = WIN["moves"]
PART_WAY = MOVES.index("draw") + 5


def after(moves):
    game = Game.from_seed(GAME, WIN["seed"])
    for move in moves:
        game.push(move)
    return game


def shows(board, moves):
    game = after(moves)
    return (board["tableau"], board["waste"], board["stock"]) == (game.tableau, game.waste, game.stock_left)


async def finished_run(server, actions):
    """A client, and where its run is to be found."""
    (ada,) = await race(server, 1, undo="free")
    for action in actions:
        await (ada.undo() if action == "undo" else ada.move(*action.split()))
    await ada.finish()
    return ada, {"race": (await ada.phase("finished"))["race"], "player": ada.player}


async def practise(client, **position):
    await client.create(GAME, practice=position)
    await client.start()
    return await client.phase("running")


async def test_a_stranger_plays_on_from_a_position_across_nodes_and_it_counts_for_nothing(start_server):
    one, other = await start_server(), await start_server()
    _, run = await finished_run(one, MOVES[:PART_WAY])
    bo = await one.client("Bo")
    room = await practise(bo, **run, moves=PART_WAY - 2)
    assert (room["solo"], room["deal"], room["practice"]) == (True, "known", run | {"moves": PART_WAY - 2})
    assert shows(room["board"], MOVES[: PART_WAY - 2])
    with refused("illegal_move"):
        await bo.move("t0>t0")
    await bo.close()

    bo = await other.client(token=bo.token)
    await bo.join(room["code"])
    with refused("not_allowed", "nothing to undo"):
        await bo.undo()
    await play(bo, MOVES[PART_WAY - 2 : PART_WAY + 1])
    await bo.restart()
    assert shows((await bo.receive("board"))["board"], MOVES[: PART_WAY - 2])
    await play(bo, MOVES[PART_WAY - 2 :])
    assert (await bo.phase("finished"))["players"][0]["status"] == "won"

    record = await one.get(f"/api/races/{room['race']}")
    assert [replay(each).error for _, each in read_records(record.body)] == [None]
    assert (record.json["practice"], record.json["players"][0]["moves"]) == (room["practice"], MOVES)
    profile = await ask(bo, "profile")
    assert (profile["recent"], profile["best"]) == ([], [])
    with refused("not_allowed", "no ghost"):
        await bo.create(GAME, ghost={"race": room["race"], "player": bo.player})


async def test_the_same_deal_again_is_the_same_position_and_a_new_deal_is_plain_solo_play(server):
    ada, run = await finished_run(server, MOVES[:PART_WAY])
    await practise(ada, **run)
    for same in (True, False):
        await ada.finish()
        await ada.phase("finished")
        await ada.rematch(same=same)
        assert bool(ada.room["practice"]) is same
        if same:
            await ada.start()
            assert shows((await ada.phase("running"))["board"], MOVES[:PART_WAY])


async def test_a_position_can_be_one_that_was_taken_back_or_never_played(server):
    ada, run = await finished_run(server, ["draw", "draw", "undo", "undo", MOVES[0]])
    for choice, moves in [
        ({"seq": 2}, ["draw", "draw"]),
        ({"seq": 3, "line": ["DRAW ", "draw"]}, ["draw"] * 3),
        ({"moves": 1, "line": MOVES[1:4]}, MOVES[:4]),
        ({"moves": 0}, []),
    ]:
        assert shows((await practise(ada, **run, **choice))["board"], moves)


async def test_a_position_that_cannot_be_played_is_refused_with_its_cause(server, monkeypatch):
    ada, run = await finished_run(server, [" ".join(action) for action in winning_actions()[:2]])
    for choice, code, words in [
        ({"seq": 3}, "not_found", '"seq" can be at most 2'),
        ({"moves": 999}, "not_found", '"moves" can be at most'),
        ({"moves": -1}, "bad_message", '"practice" is wrong'),
        ({"player": "nobody"}, "not_found", "not in this race"),
        ({"line": ["sideways"]}, "bad_message", "is not a move"),
        ({"line": ["draw"] * 13}, "illegal_move", "stock is empty"),
        ({"moves": 0, "line": MOVES}, "not_allowed", "game is over"),
    ]:
        with refused(code, words):
            await ada.create(GAME, practice=run | choice)
    monkeypatch.setattr(practice, "MOST_MOVES", 1)
    with refused("not_allowed", "at most 1 moves"):
        await ada.create(GAME, practice=run)


async def test_a_secret_deal_can_be_neither_practised_nor_reviewed(start_server):
    server = await start_server(review_seconds=0.01)
    await begin_day(server)
    ada, bo = await race(server)
    await ada.finish()
    runs = [{"race": ada.room["race"], "player": ada.player}]
    cy = await server.client("Cy")
    runs.append({"race": (await give_up(cy, MOVES[:3]))["race"], "player": cy.player})
    for client in (ada, cy):
        for run in runs:
            with refused("not_allowed", "secret"):
                await client.create(GAME, practice=run)
            with refused("not_allowed", "secret"):
                await ask(client, "review", **run)
    set_clock(server, MONDAY + timedelta(days=1))
    assert shows((await practise(bo, **runs[1]))["board"], MOVES[:3])


@pytest.mark.parametrize("undo", ["free", "safe"])
@given(head_start=st.integers(1, len(MOVES) - 1), seed=st.integers())
def test_whatever_is_played_the_record_verifies(undo, head_start, seed):
    simulation = Simulation("a", seed=WIN["seed"], undo=undo)
    simulation.do(commands.set_position, Practice("earlier", "b", tuple(MOVES[:head_start])))
    list(simulation.start().wander(seed, 20))
    simulation.room = room = from_a_snapshot(simulation.room)
    list(simulation.wander(seed, 20))
    simulation.do(commands.finish, "a", "race")

    (played,), record = results.plays(room.race), results.summary(room).model_dump()
    record["players"][0] |= {"moves": played.moves, "timeline": played.timeline}
    assert [replay(each).error for _, each in read_records(json.dumps(record))] == [None]
    assert played.moves[:head_start] == MOVES[:head_start]
    room.race.phase = "finished"
    assert render.roster(room).players[0].moves == len(
        best_attempt([action for _, action in played.timeline])
    )
