"""What Klondike's hidden cards ask of a room."""

import pytest

from impatience.engine import Game, Sight, read_records, replay
from tests.support.races import race, refused

# The top cards of seed 1 are 8S 6C 2D 4S TC 7C 8D, over - 5S 6H 5D 9C 7H 4C.


async def test_an_ack_names_what_was_shown_and_does_so_again_on_another_node(start_server):
    first = await start_server()
    (ada,) = await race(first, 1, "klondike", seed="1", undo="safe")
    assert (ada.room["board"]["tableau"][5], ada.room["board"]["face_down"]) == (["7C"], list(range(7)))
    assert (await ada.move("t5>t6"))["card"] == "7H"
    assert (await ada.move("draw"))["card"] == "AS"
    assert "card" not in await ada.move("w>f")
    await ada.reconnect((await start_server()).url)
    again = await ada.request("move", race=ada.room["race"], seq=1, moves=["t5>t6"])
    assert again["card"] == "7H"


async def test_safe_undo_goes_back_to_the_latest_card_shown(server):
    (ada,) = await race(server, 1, "klondike", seed="1", undo="safe")
    await ada.move("t5>t6")
    with refused("not_allowed", "showed a card"):
        await ada.undo()
    for _ in range(24):
        await ada.move("draw")
    board = ada.board
    assert "card" not in await ada.move("draw", "draw", "w>f")
    await ada.undo()
    assert ada.board == board
    with refused("not_allowed", "showed a card"):
        await ada.undo()


@pytest.mark.parametrize("rest", ["t5>t0", "t5>t1", "t5>f"])
async def test_an_action_cannot_probe_a_face_down_card(server, rest):
    (ada,) = await race(server, 1, "klondike", seed="1")
    with refused("illegal_move", "must be the last"):
        await ada.move("t5>t6", rest)


async def test_practice_from_after_a_card_came_back_leaves_a_record_that_verifies(server):
    (ada,) = await race(server, 1, "klondike", seed="1")
    for move in ("draw", "w>f", "fS>t2"):
        await ada.move(move)
    await ada.finish()
    first = (await ada.phase("finished"))["race"]
    await ada.create("klondike", practice={"race": first, "player": ada.player})
    await ada.start()
    await ada.move("draw")
    await ada.finish()
    record = await server.get(f"/api/races/{(await ada.phase('finished'))['race']}")
    ((_, run),) = read_records(record.body)
    assert (replay(run).error, run["moves"]) == (None, ["draw", "w>f", "fS>t2", "draw"])


async def test_a_draw_of_three_names_all_three(server):
    (ada,) = await race(server, 1, "klondike-3", seed="1")
    game = Game.from_seed("klondike-3", "1")
    ack = await ada.move("draw")
    assert (ack["card"], ack["cards"]) == (game.stock[2], list(game.stock[:3]))
    game.push("draw")
    assert ada.board == Sight.of(game)
