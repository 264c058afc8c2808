"""What a rated room allows, and what its races do to ratings."""

import pytest

from tests.support.daily import GAME, TO_FIRST_HOME, ask
from tests.support.races import WIN, eventually, lobby, play, race, refusal
from tests.support.ratings import RATED, beat, rating_of, run_race


async def why(client, kind, **fields):
    return (await refusal(client, kind, **fields))["key"]


async def test_a_race_moves_ratings_before_its_players_are_told_that_it_is_over(start_server):
    one, two = await start_server(), await start_server()
    ada, bo = await one.client("Ada"), await two.client("Bo")
    assert (await one.get(f"/api/players/{ada.player}")).json["ratings"] == {}
    room = await beat(ada, bo, **RATED)
    player = (await two.get(f"/api/players/{ada.player}")).json
    assert (player["player"], player["name"]) == (ada.player, "Ada")
    assert player["ratings"] == {GAME: {"rating": 1599, "races": 1, "provisional": True}}
    changes = (await one.get(f"/api/races/{room['race']}/ratings")).json["changes"]
    assert {who: (each["place"], each["before"], each["rating"]) for who, each in changes.items()} == {
        ada.player: (1, 1500, 1599),
        bo.player: (2, 1500, 1401),
    }
    assert (await one.get(f"/api/races/{room['race']}")).json["rated"]


async def test_an_unrated_race_moves_nothing(server):
    ada, bo = await server.client(), await server.client()
    room = await beat(ada, bo)
    assert not room["settings"]["rated"]
    assert await rating_of(server, ada.player) is None
    assert (await server.get(f"/api/races/{room['race']}/ratings")).json["changes"] == {}


@pytest.mark.parametrize("way_out", ["leave", "disconnect"])
async def test_going_does_not_dodge_a_loss(server, way_out):
    ada, bo = await race(server, **RATED)
    await bo.move("draw")
    await play(ada, TO_FIRST_HOME)
    await ada.finish()
    if way_out == "leave":
        await ask(bo, "leave", "left")
    else:
        await bo.close()
        server.skip(601)
    await ada.phase("finished")
    assert (await rating_of(server, bo.player))["rating"] == 1401


async def test_deleting_your_data_does_not_deny_the_winner(server):
    ada, bo = await race(server, **RATED)
    await bo.move("draw")
    await play(ada, TO_FIRST_HOME)
    await ask(bo, "forget", "forgotten")
    await ada.finish()
    await ada.phase("finished")
    assert (await rating_of(server, ada.player))["rating"] == 1599
    assert (await server.get(f"/api/ladders/{GAME}")).json["total"] == 1


async def test_a_race_is_void_for_whoever_never_began(server):
    clients = [await server.client() for _ in range(3)]
    await run_race(clients[:2], [TO_FIRST_HOME, []], **RATED)
    assert [await rating_of(server, client.player) for client in clients] == [None] * 3
    await run_race(clients, [TO_FIRST_HOME, [], ["draw"]], **RATED)
    ratings = [await rating_of(server, client.player) for client in clients]
    assert [rating and rating["rating"] for rating in ratings] == [1599, None, 1401]


async def test_a_win_at_a_programs_pace_is_left_out(start_server):
    server = await start_server(fastest_action_ms=1000)
    clients = [await server.client() for _ in range(3)]
    await run_race(clients, [WIN["moves"], TO_FIRST_HOME, ["draw"]], **RATED)
    ratings = [await rating_of(server, client.player) for client in clients]
    assert [rating and rating["rating"] for rating in ratings] == [None, 1599, 1401]


async def test_a_loser_cannot_void_the_race_by_being_too_fast(start_server):
    server = await start_server(fastest_action_ms=1000)
    ada, bo = await race(server, **RATED)
    server.skip(len(WIN["moves"]))
    await play(ada, WIN["moves"])
    for _ in WIN["moves"]:
        await bo.move(WIN["moves"][0])
        await bo.undo()
    await play(bo, WIN["moves"])
    await ada.phase("finished")
    assert (await rating_of(server, bo.player))["rating"] == 1401


async def test_a_loser_cannot_void_the_race_by_becoming_a_program(server):
    ada, bo = await race(server, **RATED)
    await bo.move("draw")
    await play(ada, TO_FIRST_HOME)
    await server.client(token=bo.token, bot=True)
    await ada.until(lambda room: room["players"][1].get("program"))
    for client in (ada, bo):
        await client.finish()
    await ada.phase("finished")
    assert [(await rating_of(server, ada.player))["rating"], await rating_of(server, bo.player)] == [
        1599,
        None,
    ]


async def test_a_program_has_no_rating_and_moves_nobodys(server):
    ada, bo, robot = await server.client(), await server.client(), await server.client(bot=True)
    await run_race([robot, ada, bo], [TO_FIRST_HOME, ["draw"], ["draw"]], **RATED)
    ratings = [await rating_of(server, client.player) for client in (robot, ada, bo)]
    assert [rating and rating["rating"] for rating in ratings] == [None, 1500, 1500]

    await server.client(token=bo.token, bot=True)
    assert await rating_of(server, bo.player) is None
    assert (await server.get(f"/api/ladders/{GAME}")).json["total"] == 1


async def test_becoming_rated_is_seen_by_all_and_brings_its_defaults(server, no_search):
    ada, bo = await lobby(
        server, grade="medium", listed=True, spectators="live", undo="free", time_limit=None
    )
    await bo.ready()
    await ada.until(lambda room: room["players"][1]["status"] == "ready")
    await ada.send("configure", rated=True)
    room = await bo.until(lambda room: room["settings"]["rated"])
    implied = {"grade": "contest", "spectators": "fair", "undo": "safe", "time_limit": 600}
    assert implied.items() <= room["settings"].items()
    assert room["players"][1]["status"] == "waiting"

    async def is_listed_as_rated():
        return [listing["rated"] for listing in (await server.get("/api/rooms")).json["rooms"]] == [True]

    await eventually(is_listed_as_rated)
    chosen = await ada.create(GAME, rated=True, grade="medium", spectators="off")
    assert (chosen["settings"]["grade"], chosen["settings"]["spectators"]) == ("medium", "off")


async def test_settings_that_would_spoil_it_are_refused_in_either_order(server):
    ada = await server.client()
    for setting, key in (
        ({"seed": "known"}, "rated_needs_secret_deal"),
        ({"undo": "free"}, "rated_undo_is_not_free"),
        ({"spectators": "live"}, "rated_view_is_not_live"),
        ({"time_limit": None}, "rated_needs_time_limit"),
        ({"time_limit": 86_401}, "rated_needs_time_limit"),
    ):
        assert await why(ada, "create", variant=GAME, **RATED, **setting) == key
        await ada.create(GAME, **RATED)
        assert await why(ada, "configure", **setting) == key
    await ada.create(GAME, seed="known")
    assert await why(ada, "configure", rated=True) == "rated_needs_secret_deal"


async def test_it_needs_two_people_and_no_bot(server):
    (ada,) = await lobby(server, 1, **RATED)
    assert await why(ada, "start") == "rated_needs_rivals"
    assert await why(ada, "add_bot", level="casual") == "rated_has_no_bots"
    await ada.send("configure", rated=False)
    await ada.send("add_bot", level="casual")
    assert await why(ada, "configure", rated=True) == "rated_has_no_bots"
    assert await why(ada, "create", variant=GAME, solo=True, **RATED) == "rated_needs_rivals"
    await ada.create(GAME, solo=True, grade="any")
    assert await why(ada, "configure", rated=True) == "rated_needs_rivals"


async def test_a_countdown_that_leaves_one_racer_is_called_off(server):
    ada, bo = await lobby(server, countdown=60, **RATED)
    await ada.send("start")
    await ada.phase("countdown")
    await (await server.client()).join(ada.room["code"], next=True)
    await ask(bo, "leave", "left")
    assert not (await ada.phase("lobby"))["starting"]


async def test_a_host_cannot_choose_the_result(server):
    ada, bo = await race(server, **RATED)
    race_id = ada.room["race"]
    assert await why(ada, "hint", race=race_id) == "hints_are_for_solo"
    assert await why(ada, "configure", rated=False) == "settings_are_fixed"
    assert await why(ada, "remove", player=bo.player) == "rated_racer_stays"
    await ada.finish()
    assert await why(ada, "call_time", race=race_id) == "rated_time_is_for_winners"
    await ask(bo, "exit", "exited")
    await ada.until(lambda room: not room["players"][1]["connected"])
    assert await why(ada, "call_time", race=race_id) == "rated_time_is_for_winners"
    server.skip(60)
    await ada.send("call_time", race=race_id)
    await ada.until(lambda room: room["time_called"])
    server.skip(61)
    await ada.phase("finished")
    assert await why(ada, "rematch", race=race_id, same=True) == "rated_needs_secret_deal"
    assert (await ada.rematch())["settings"]["rated"]
