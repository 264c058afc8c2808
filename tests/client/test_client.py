"""The Python client's ids, its live board, and bots that play through it."""

import asyncio
import threading

import pytest

from impatience.client import ServerError, connect
from impatience.engine import Game, Sight
from tests.released.wire import serving
from tests.support.races import WIN, lobby, race, racer, refused

MOVES = WIN["moves"]


def new_game():
    return Game.from_seed(WIN["variant"], WIN["seed"])


def winner():
    """A bot that plays `WIN`, and checks each board that it is shown."""
    game = new_game()

    def choose(board):
        assert board == Sight.of(game)
        moves = MOVES[len(game.history) :][:3]
        for move in moves:
            game.push(move)
        return moves

    return choose


async def test_a_request_gets_its_own_answer_and_leaves_the_others(server):
    (ada,) = await lobby(server, 1)
    await ada.send("rename", name="First", id=1)
    assert await ada.request("rename", name="Second") == {"type": "renamed", "name": "Second"}
    assert (await ada.receive("renamed"))["reply_to"] == 1
    assert await ada.request("ready") == {"type": "done"}
    with refused("no_such_room") as caught:
        await ada.request("join", code="ZZZZZZ")
    assert (caught.value.key, caught.value.params) == ("no_such_room", {})


async def test_sync_does_not_take_an_earlier_snapshot_for_its_answer(server):
    (ada,) = await lobby(server, 1)
    for limit in (100, 200, 300):
        await ada.send("configure", time_limit=limit)
    assert (await ada.sync())["settings"]["time_limit"] == 300


async def test_the_board_follows_moves_undo_restart_and_a_reconnect(server):
    (ada,) = await lobby(server, 1, undo="free")
    with pytest.raises(LookupError, match="no board yet"):
        _ = ada.board
    await ada.start()
    game = new_game()
    for move in MOVES[: MOVES.index("draw") + 5]:
        await ada.move(move)
        game.push(move)
        assert ada.board == Sight.of(game)
    with refused("illegal_move"):
        await ada.move("t0>t0")
    await ada.reconnect()
    assert ada.board == Sight.of(game)
    await ada.undo()
    game.pop()
    assert ada.board == Sight.of(game)
    await ada.restart()
    assert ada.board == Sight.of(new_game())


async def test_a_board_that_has_missed_a_move_is_not_shown(server):
    (ada,) = await race(server, 1)
    await ada.send("move", race=ada.room["race"], seq=1, moves=["draw"])
    await ada.receive("ack")
    with pytest.raises(LookupError, match="sync"):
        _ = ada.board
    await ada.sync()
    assert len(ada.board.waste) == 1


async def test_one_bot_wins_though_it_is_told_to_slow_down_and_another_gives_up(start_server):
    server = await start_server(message_burst=len(MOVES) // 2, messages_per_second=100)
    ada, bo = await lobby(server)
    await ada.send("start")
    await asyncio.gather(ada.play(winner()), bo.play(lambda board: None))
    assert [racer(ada.room, ada)["status"], racer(bo.room, bo)["status"]] == ["won", "finished"]


async def test_play_ends_quietly_when_time_runs_out_on_a_thinking_bot(server):
    (ada,) = await race(server, 1, time_limit=60)

    def slow(board):
        server.skip(61)
        return "draw"

    await ada.play(slow)
    assert (racer(ada.room, ada)["status"], ada.seq) == ("finished", 0)


async def test_a_bots_mistakes_are_raised(server):
    (ada,) = await race(server, 1)
    with refused("illegal_move", "waste is empty"):
        await ada.play(lambda board: "w>f")
    with pytest.raises(ValueError, match="7 is not a move"):
        await ada.play(lambda board: 7)


async def test_it_still_plays_at_a_released_server(release, shared_redis, key_prefix, tmp_path):
    settings = {"redis_url": shared_redis.url, "key_prefix": key_prefix}
    async with serving(release, tmp_path / "log", **settings) as node, connect(node.process.url) as ada:
        await ada.create(WIN["variant"], seed=WIN["seed"], countdown=0)
        await ada.start()
        await ada.play(winner())
        assert racer(await ada.phase("finished"), ada)["status"] == "won"


@pytest.mark.parametrize("is_racing", [False, True])
async def test_a_bot_that_is_removed_is_told_so_and_can_go_elsewhere(server, is_racing):
    ada, robot = await lobby(server)
    removed = threading.Event()
    playing = asyncio.create_task(robot.play(lambda board: removed.wait(30) and "draw"))
    if is_racing:
        await ada.start()
    await ada.request("remove", player=robot.player)
    removed.set()
    for waiting in (playing, robot.phase("finished")):
        with pytest.raises(ServerError) as refusal:
            await waiting
        assert refusal.value.reason == "removed"
    await robot.send("create", variant="big-forty")
    assert (await robot.phase("lobby"))["host"] == robot.player
