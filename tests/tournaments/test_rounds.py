"""A tournament from its link to its podium."""

import asyncio

import pytest

from impatience.client import ServerError
from impatience.tournaments.model import absence, commands
from tests.support.races import eventually, play, racer, refused
from tests.support.ratings import rating_of
from tests.support.tournaments import (
    begin,
    create,
    details,
    finished,
    in_round,
    moves_to,
    people,
    play_round,
    round_over,
    table,
    until,
)


@pytest.mark.parametrize("on_cluster", [False, True])
async def test_rounds_in_several_rooms_and_a_final(
    start_server, shared_redis, cluster_url, small_rooms, on_cluster
):
    nodes = [await start_server(cluster_url if on_cluster else shared_redis.url) for _ in range(2)]
    ada, bo, cy, di, organiser = await people(nodes, 5)
    code = await begin(organiser, [ada, bo, cy, di], rounds=2, final=2)

    rooms = [await in_round(client, code, 1) for client in (ada, bo, cy, di)]
    assert len({room["code"] for room in rooms}) == 2
    assert len({room["commitment"] for room in rooms}) == 1
    await play_round(code, 1, {ada: 1, bo: 2, cy: 4, di: 3})
    await in_round(cy, code, 2)
    assert {line["name"] for line in cy.room["players"]} == {"Cy", "Di"}
    await play_round(code, 2, {ada: None, bo: 1, cy: 3, di: 2})
    await play_round(code, 3, {cy: 1, di: 2})

    result = await finished(nodes[1], code)
    assert table(result) == [(1, "Di", 4), (2, "Cy", 6), (3, "Bo", 2), (4, "Ada", 0)]
    assert [len(each["races"]) for each in result["rounds"]] == [2, 2, 1]
    assert (ada.room["round"], organiser.room) == (2, {})
    for race in (race for each in result["rounds"] for race in each["races"]):
        assert (await nodes[0].get(f"/api/races/{race}")).json["rated"]
    assert [(await rating_of(nodes[0], each.player))["races"] for each in (ada, bo, cy, di)] == [1, 2, 3, 3]
    changes = (await nodes[0].get(f"/api/races/{rooms[0]['race']}/ratings")).json["changes"]
    assert (changes[ada.player]["place"], changes[ada.player]["racers"]) == (4, 4)


async def test_second_in_every_round_beats_winning_one(server):
    ada, bo, cy, di = entrants = await people(server, 4)
    code = await begin(ada, entrants, rounds=3)
    for number, (first, *rest) in enumerate([(ada, cy, di), (cy, di, ada), (di, ada, cy)], 1):
        await play_round(code, number, {first: 4, bo: 3} | dict(zip(rest, (2, 1), strict=True)))
    assert table(await finished(server, code))[0] == (1, "Bo", 6)


async def test_a_latecomer_joins_for_the_rounds_that_are_left(server):
    ada, bo, cy, di = await people(server, 4)
    code = await begin(ada, [ada, bo], rounds=2, final=2)
    await in_round(ada, code, 1)
    assert (await cy.request("join_tournament", code=code))["you"]["room"] is None
    await play_round(code, 1, {ada: 2, bo: 1})
    await in_round(cy, code, 2)
    with refused("not_allowed", "too late"):
        await di.request("join_tournament", code=code)
    await play_round(code, 2, {ada: 2, bo: 1, cy: 3})
    lines = (await round_over(server, code, 2))["standings"]
    assert {line["name"]: line["rounds"] for line in lines} == {"Ada": [1, 1], "Bo": [0, 0], "Cy": [None, 2]}


async def test_an_absent_entrant_holds_nobody_up(server, monkeypatch):
    monkeypatch.setattr(absence, "GRACE_MS", 0)
    ada, bo, cy = entrants = await people(server, 3)
    code = await create(ada, entrants)
    await cy.close()
    await ada.request("start_tournament", code=code)
    await play_round(code, 1, {ada: 1, bo: 0})
    assert table(await finished(server, code)) == [(1, "Ada", 2), (2, "Bo", 1), (3, "Cy", 0)]
    assert await rating_of(server, cy.player) is None


async def test_time_is_called_on_someone_who_walks_away(server):
    ada, bo = entrants = await people(server, 2)
    code = await begin(ada, entrants)
    await in_round(bo, code, 1)
    await play(bo, moves_to(2))
    await bo.close()
    await play_round(code, 1, {ada: 1})
    await ada.until(lambda room: not racer(room, bo)["connected"])
    server.skip(absence.AWAY_MS / 1000)
    await ada.until(lambda room: room["time_called"])
    server.skip(60)
    assert table(await finished(server, code)) == [(1, "Bo", 1), (2, "Ada", 0)]


async def test_an_entrant_who_comes_back_on_another_node_goes_on_with_their_run(server, start_server):
    ada, bo = entrants = await people(server, 2)
    code = await begin(ada, entrants, rounds=2)
    await in_round(bo, code, 1)
    await bo.move("draw")
    await bo.close()
    bo = await (await start_server()).client(token=bo.token)
    await bo.request("join_tournament", code=code)
    assert (await in_round(bo, code, 1))["board"]["seq"] == 1
    await play_round(code, 1, {ada: 1, bo: None})
    await in_round(bo, code, 2)


async def test_attending_enters_nobody_and_takes_no_seat_that_is_in_use(server):
    ada, bo, fan = await people(server, 3)
    code = await begin(ada, [ada, bo])
    await in_round(ada, code, 1)
    phone = await server.client(token=ada.token)
    for client in (phone, fan):
        answer = await client.request("attend_tournament", code=code)
    await play_round(code, 1, {ada: 1, bo: 0})
    assert (answer["you"]["status"], (await finished(server, code))["entrants"]) == (None, 2)
    assert phone.room == fan.room == {}


async def test_of_two_tabs_the_one_that_asked_last_is_seated(server):
    ada, bo = await people(server, 2)
    code = await create(ada, [ada, bo])
    other_tab = await server.client(token=ada.token)
    for tab in (other_tab, ada):
        await tab.request("attend_tournament", code=code)
    await ada.request("start_tournament", code=code)
    await play_round(code, 1, {ada: 1, bo: 0})
    assert other_tab.room == {}


async def test_a_pause_holds_the_next_round_and_not_this_one(server):
    ada, bo, organiser = await people(server, 3)
    code = await begin(organiser, [ada, bo], rounds=2, interval=30)
    await in_round(ada, code, 1)
    await organiser.request("pause_tournament", code=code)
    await play_round(code, 1, {ada: 1, bo: 0})
    assert (await round_over(server, code, 1))["next_round_at"] is None
    server.skip(3600)
    await server.node.director.wake(code)
    resumed = await organiser.request("resume_tournament", code=code)
    assert (len(resumed["rounds"]), resumed["next_round_at"] > server.now() + 20_000) == (1, True)
    server.skip(30)
    await in_round(ada, code, 2)


async def test_the_organiser_calls_time_in_every_room(server, small_rooms):
    *entrants, organiser = await people(server, 5)
    code = await begin(organiser, entrants)
    for client in entrants:
        await in_round(client, code, 1)
    await organiser.request("call_round", code=code)
    for client in entrants:
        await client.until(lambda room: room["time_called"])
    server.skip(60)
    assert {line["points"] for line in (await finished(server, code))["standings"]} == {0}


async def test_an_organiser_who_races_cannot_choose_their_own_rated_result(server):
    ada, bo = entrants = await people(server, 2)
    code = await begin(ada, entrants)
    await in_round(ada, code, 1, "lobby")
    with refused("not_allowed", "run has ended"):
        await ada.request("call_round", code=code)
    await play_round(code, 1, {ada: 1})
    with refused("not_allowed", "only if you won"):
        await ada.request("call_round", code=code)
    with refused("not_allowed", "cannot cancel"):
        await ada.request("cancel_tournament", code=code)
    with refused("not_allowed", "against that player"):
        await ada.request("remove_entrant", code=code, player=bo.player)


async def test_a_cancelled_round_counts_for_nothing(server):
    ada, bo, organiser = await people(server, 3)
    code = await begin(organiser, [ada, bo])
    await play_round(code, 1, {ada: 1})
    await in_round(bo, code, 1)
    await bo.move("draw")
    await organiser.request("cancel_tournament", code=code)
    result = await finished(server, code)
    assert (result["ending"], table(result)) == ("cancelled", [(1, "Ada", 0), (1, "Bo", 0)])
    assert (await ada.phase("finished"))["seed"]
    assert await rating_of(server, ada.player) is None


async def test_cancelling_in_the_countdown_sends_everyone_away(server):
    ada, bo = entrants = await people(server, 2)
    code = await begin(ada, entrants, countdown=30)
    await in_round(bo, code, 1, "countdown")
    await ada.request("cancel_tournament", code=code)
    assert (await bo.receive("left"))["reason"] == "called_off"
    assert (await finished(server, code))["ending"] == "cancelled"


async def test_a_removed_entrant_loses_their_seat_their_lines_and_their_place(server):
    ada, bo, cy, organiser = await people(server, 4)
    code = await begin(organiser, [ada, bo, cy])
    await in_round(cy, code, 1)
    await play(cy, moves_to(5))
    await cy.request("chat", text="An insult")
    await organiser.request("remove_entrant", code=code, player=cy.player)
    assert (await cy.receive("left"))["reason"] == "removed"
    assert (await ada.sync())["chat"] == []
    for kind, wanted in (("join_tournament", code), ("watch", ada.room["watch_code"])):
        with refused("not_allowed", "removed"):
            await cy.request(kind, code=wanted)
    await play_round(code, 1, {ada: 2, bo: 1})
    assert table(await finished(server, code)) == [(1, "Ada", 2), (2, "Bo", 1)]


@pytest.mark.parametrize("rounds", [1, 2], ids=["after the end", "between rounds"])
async def test_an_insult_after_a_round_goes_with_its_author(server, rounds):
    ada, bo = entrants = await people(server, 2)
    code = await begin(ada, entrants, rounds=rounds, interval=600)
    await play_round(code, 1, {ada: 1, bo: 0})
    await round_over(server, code, 1)
    await bo.request("chat", text="An insult")
    await ada.request("remove", player=bo.player)
    assert ((await bo.receive("left"))["reason"], (await ada.sync())["chat"]) == ("removed", [])


async def test_a_removal_reaches_the_record_of_a_room_that_was_done_already(server, small_rooms):
    ada, bo, cy, di, organiser = await people(server, 5)
    code = await begin(organiser, [ada, bo, cy, di])
    await play_round(code, 1, {ada: 2, bo: 1})
    await organiser.request("remove_entrant", code=code, player=ada.player)
    await play_round(code, 1, {cy: 1, di: 0})
    await finished(server, code)
    record = (await server.get(f"/api/races/{bo.room['race']}")).json
    assert [(run["removed"], run["place"]) for run in record["players"]] == [(True, 2), (False, 1)]


async def test_a_round_with_no_time_limit_ends_once_everyone_has_long_gone(server):
    entrants = await people(server, 2)
    code = await begin(entrants[0], entrants, time_limit=None)
    for client in entrants:
        room = await in_round(client, code, 1)
        await client.move("draw")
        await client.request("exit")
    fan = await server.client()
    await fan.watch(room["watch_code"])
    await fan.until(lambda room: not any(line["connected"] for line in room["players"]))
    server.skip(absence.ABANDONED_MS / 1000)
    await fan.until(lambda room: room["time_called"])
    server.skip(60)
    await finished(server, code)


async def test_a_start_whose_node_died_is_found_though_another_looked_just_before(server):
    ada, _ = entrants = await people(server, 2)
    code, store = await create(ada, entrants), server.node.stores.tournaments
    await store.mark_due(code)
    await server.node.director.wake(code)
    await store.change(code, lambda tournament: commands.start(tournament, server.now()))
    server.skip(3)
    await in_round(ada, code, 1)


async def test_one_who_withdraws_keeps_their_points_and_gives_up_the_final(server):
    ada, bo, cy = entrants = await people(server, 3)
    code = await begin(bo, entrants, final=2, interval=30)
    await play_round(code, 1, {ada: 3, bo: 2, cy: 1})
    await round_over(server, code, 1)
    await ada.request("leave_tournament", code=code)
    server.skip(30)
    await play_round(code, 2, {bo: 1, cy: 2})
    assert table(await finished(server, code)) == [(1, "Cy", 0), (2, "Bo", 1), (3, "Ada", 2)]


async def test_it_starts_at_its_time_or_once_it_has_two(server):
    ada, bo = await people(server, 2)
    code = await create(ada, [ada], starts_at=server.now() + 600_000)
    server.skip(700)
    await server.node.director.wake(code)
    assert (await details(server, code))["phase"] == "open"
    await bo.request("join_tournament", code=code)
    await in_round(ada, code, 1)


async def test_it_ends_if_nobody_comes(server):
    (ada,) = await people(server, 1)
    code = await create(ada, [ada], starts_at=server.now() + 600_000)
    with refused("not_allowed", "two entrants"):
        await ada.request("start_tournament", code=code)
    server.skip(600 + 3600)
    assert (await finished(server, code))["ending"] == "too_few"


async def test_it_goes_on_when_the_node_that_made_it_has_gone(start_server):
    first, other = await start_server(), await start_server()
    ada, bo = await people(other, 2)
    code = await begin(await first.client(), [ada, bo], rounds=2)
    await first.aclose()
    for number in (1, 2):
        await play_round(code, number, {ada: 1, bo: 0})
    assert table(await finished(other, code)) == [(1, "Ada", 2), (2, "Bo", 0)]


async def test_followers_see_a_round_as_it_stands(server, small_rooms):
    ada, bo, cy, fan = await people(server, 4)
    code = await create(ada, [ada, bo, cy])
    assert (await fan.request("follow_tournament", code=f"{server.url}/t/{code.lower()}"))["entrants"] == 3
    await ada.request("start_tournament", code=code)
    await fan.receive("tournament", phase="running")
    for client in (ada, bo, cy):
        await in_round(client, code, 1)
    await ada.request("follow_round", code=code, round=1, limit=1)
    await play(cy, moves_to(2))
    while (update := await ada.receive("round"))["results"][0]["home"] < 2:
        pass
    assert [(each["name"], each["points"]) for each in update["results"]] == [("Cy", 2)]
    assert (update["own"]["place"], update["racers"]) == (2, 3)
    assert code not in str(await fan.watch(update["watch_codes"][0]))
    with refused("not_allowed", "(?i)watch"):
        await ada.watch(update["watch_codes"][1])


@pytest.mark.parametrize(
    "kind", ["start_tournament", "pause_tournament", "call_round", "cancel_tournament", "stop_repeating"]
)
async def test_only_the_organiser_runs_it(server, kind):
    ada, bo = entrants = await people(server, 2)
    code = await create(ada, entrants)
    with refused("not_allowed", "organiser"):
        await bo.request(kind, code=code)
    with refused("not_allowed", "organiser"):
        await bo.request("remove_entrant", code=code, player=ada.player)


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"rounds": 13}, "rounds"),
        ({"final": 1}, "final"),
        ({"name": " "}, "name"),
        ({"seed": "known"}, "secret deal"),
        ({"starts_at": 1_800_000_000}, "milliseconds"),
        ({"weekly": True}, "club"),
        ({"zone": "../etc"}, "time zone"),
        ({"rated": True, "undo": "free"}, "(?i)undo"),
    ],
)
async def test_a_wrong_plan_is_refused_with_its_cause(server, settings, words):
    with pytest.raises(ServerError, match=words):
        await create(await server.client(), **settings)


async def test_settings_that_rule_out_rating_make_it_unrated(server):
    code = await create(await server.client(), spectators="live")
    assert not (await details(server, code))["settings"]["rated"]


async def test_a_deleted_entrant_leaves_points_and_no_name(server):
    ada, bo = entrants = await people(server, 2)
    code = await begin(ada, entrants, rounds=2, interval=30)
    await play_round(code, 1, {ada: 1, bo: 2})
    await round_over(server, code, 1)
    assert [each["code"] for each in (await bo.request("profile"))["tournaments"]] == [code]
    await bo.request("forget")
    first = (await until(server, code, lambda found: found["standings"][0]["withdrawn"]))["standings"][0]
    assert (first["points"], first["name"] != "Bo") == (1, True)


async def test_a_finished_tournament_is_no_longer_looked_at(server, shared_redis, key_prefix):
    ada, bo = entrants = await people(server, 2)
    code = await begin(ada, entrants)
    await play_round(code, 1, {ada: 1, bo: 0})
    await finished(server, code)
    server.skip(3)
    await eventually(lambda: not shared_redis.command("KEYS", f"{key_prefix}:{{tournaments}}:due"))


async def test_nobody_waits_for_anothers_seat(server, monkeypatch):
    organiser, first, *others = await people(server, 10)
    code = await create(organiser, [first, *others])
    players, may_go_on = server.node.stores.players, asyncio.Event()
    visit = players.visit

    async def slow_for_the_first(player):
        if player == first.player:
            await may_go_on.wait()
        return await visit(player)

    monkeypatch.setattr(players, "visit", slow_for_the_first)
    await organiser.request("start_tournament", code=code)
    await eventually(lambda: all(other.room for other in others))
    assert not first.room
    may_go_on.set()
    await in_round(first, code, 1)
