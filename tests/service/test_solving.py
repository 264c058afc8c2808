"""Proved deals, bots, reviews and hints, as players meet them."""

import asyncio
from itertools import count, pairwise
from random import Random

from impatience.engine import Game
from impatience.solver import solve
from tests.support.races import WIN, eventually, lobby, play, race, refusal


def bot_of(room):
    return next(line for line in room["players"] if line["bot"])


def with_a_blunder():
    """A winnable deal, and careless play on it up to the move that loses the game."""
    for seed in map(str, count()):
        game, chance = Game.from_seed("big-forty", seed), Random(0)
        while (
            solve(game, seconds=60).verdict == "won" and game.status == "playing" and len(game.history) < 60
        ):
            game.push(chance.choice(game.legal_moves()))
        if game.history and solve(game, seconds=60).verdict == "lost":
            return seed, [str(move) for move in game.history]
    return None


async def race_a_bot(server, **settings):
    (ada,) = await lobby(server, 1, **settings)
    await ada.send("add_bot", level="sharp")
    await ada.ready()
    await ada.phase("running")
    return ada


async def test_an_empty_pool_shows_and_the_start_waits_for_a_proved_deal(server):
    ada = await server.client()
    room = await ada.create("big-forty", countdown=0)
    assert (room["deal"], room["commitment"], room["settings"]["grade"]) == ("finding", None, "medium")
    assert (await ada.start())["deal"] == "proved"
    await ada.finish()
    seed = (await ada.phase("finished"))["seed"]
    assert solve(Game.from_seed("big-forty", seed), seconds=60).verdict == "won"


async def test_no_seed_is_dealt_twice(start_server):
    servers = [await start_server(pool_size=0), await start_server(pool_size=0)]
    hosts = [await servers[index % 2].client() for index in range(8)]
    await asyncio.gather(*(host.create("big-forty", grade="easy") for host in hosts))
    rooms = [await host.until(lambda room: room["commitment"]) for host in hosts]
    assert len({room["commitment"] for room in rooms}) == 8


async def test_trying_the_settings_does_not_drain_the_pool(server):
    (ada,) = await lobby(server, 1, grade="easy")
    first = (await ada.until(lambda room: room["commitment"]))["commitment"]
    await ada.send("configure", grade="any")
    assert (await ada.until(lambda room: room["deal"] == "random"))["commitment"] != first
    await ada.send("configure", grade="easy")
    assert (await ada.until(lambda room: room["deal"] == "proved"))["commitment"] == first


async def test_the_pool_fills_to_its_bound_and_then_rests(start_server, monkeypatch):
    monkeypatch.setattr(
        "impatience.deals.pool._KINDS", [("big-forty", grade) for grade in ("easy", "medium", "hard")]
    )
    # Choosing the dailies would take from the pool just as it is seen to be full.
    monkeypatch.setattr("impatience.app.node.prepare_days", lambda context: asyncio.sleep(0))
    server = await start_server(pool_size=3)
    pool = server.node.context.pool

    async def is_full():
        text = (await server.get("/metrics")).body.decode()
        return text.count('variant="big-forty"} 3.0') == 3

    await eventually(is_full, 90)
    assert pool._greatest_need(await pool._stock()) is None
    assert (await (await server.client()).create("big-forty", grade="hard"))["deal"] == "proved"


async def test_a_bot_keeps_a_human_pace_and_carries_on_after_a_restart(server):
    ada = await race_a_bot(server)
    assert (bot_of(ada.room)["bot"], bot_of(ada.room)["name"]) == ("sharp", "Sharp bot")

    async def bot_has_made(moves):
        server.skip(1)
        return bot_of(await ada.sync())["seq"] >= moves

    await eventually(lambda: bot_has_made(2))
    await server.stop()
    await server.start()
    await ada.reconnect()
    made = bot_of(ada.room)["seq"]
    await eventually(lambda: bot_has_made(made + 2))
    await ada.finish()
    await ada.send("call_time", race=ada.room["race"])
    await ada.phase("finished")
    timeline = bot_of((await server.get(f"/api/races/{ada.room['race']}")).json)["timeline"]
    assert all(later[0] - earlier[0] >= 100 for earlier, later in pairwise(timeline))


async def test_a_winner_does_not_wait_for_the_bots(server):
    ada = await race_a_bot(server)
    await play(ada, WIN["moves"])
    assert [line["place"] for line in (await ada.phase("finished"))["players"]] == [1, 2]


async def test_a_review_waits_for_the_seed_and_then_proves_the_blunder(server):
    seed, moves = with_a_blunder()
    ada, bo = await race(server, seed=seed, undo="free")
    await play(ada, moves)
    await ada.finish()
    assert (await refusal(ada, "review", race=ada.room["race"]))["code"] == "not_allowed"
    await bo.finish()
    await bo.phase("finished")
    await bo.send("review", race=bo.room["race"], player=ada.player)
    review = await bo.receive("review")
    game = Game.from_seed("big-forty", seed)
    for move in [*moves[: review["winnable_until"]], *review["line"]]:
        game.push(move)
    assert (game.status, review["blunder"], review["proved"]) == ("won", moves[-1], True)


async def test_only_solo_play_has_hints(server):
    (ada,) = await race(server, 1)
    assert (await refusal(ada, "hint", race=ada.room["race"]))["code"] == "not_allowed"
    (ada,) = await race(server, 1, solo=True)
    await ada.send("hint", race=ada.room["race"])
    hint = await ada.receive("hint", seq=0)
    assert (await ada.move(hint["move"]))["seq"] == 1
