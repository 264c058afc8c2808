"""The day's deal, and each player's one attempt at it."""

import asyncio
import contextlib
from datetime import timedelta

from impatience.client import ClosedError
from impatience.daily.model.calendar import day_at, grade_on
from impatience.deals.kinds import deal_kind
from impatience.engine import VARIANTS, commitment, deal
from impatience.rooms.store.keys import head_key
from impatience.runtime.errors import StoreError
from impatience.solver.levels import GRADES
from tests.support.daily import (
    GAME,
    MONDAY,
    TO_FIRST_HOME,
    ask,
    begin_day,
    board,
    column,
    give_up,
    nearly_win,
    set_clock,
    win_daily,
)
from tests.support.races import WIN, eventually, play, refused

TUESDAY = MONDAY + timedelta(1)


async def stock(server, day, *seeds):
    await server.node.stores.deals.add(deal_kind(GAME, grade_on(day)), list(seeds), 100)


async def test_an_attempt_is_running_at_once_and_is_the_players_alone(server):
    ada, bo = await server.client("Ada"), await server.client("Bo")
    room = await ada.daily(GAME)
    assert (room["phase"], room["daily"], room["deal"]) == ("running", str(MONDAY), "proved")
    assert room["board"]["tableau"] == [list(pile) for pile in deal(GAME, WIN["seed"]).tableau]
    assert (room["settings"]["undo"], room["ends_at"] - room["starts_at"]) == ("safe", 600_000)
    for way_in in (bo.join(room["code"]), bo.watch(room["code"]), bo.watch(room["watch_code"])):
        with refused("not_allowed"):
            await way_in
    with refused("not_allowed"):
        await ask(ada, "hint", race=room["race"])
    other = await bo.daily(GAME)
    assert (other["commitment"], other["code"] != room["code"]) == (room["commitment"], True)
    assert (await board(server))["entries"] == []


async def test_asking_again_resumes_with_the_clock_running_and_never_deals_again(server):
    ada = await server.client("Ada")
    first = await ada.daily(GAME)
    await ada.move("draw")
    assert (await ada.daily(GAME))["board"]["seq"] == 1
    server.skip(100)
    phone = await server.client(token=ada.token)
    again = await phone.daily(GAME)
    assert (again["race"], again["starts_at"], again["board"]["seq"]) == (
        first["race"],
        first["starts_at"],
        1,
    )
    await phone.send("leave")
    await phone.receive("left")
    await phone.daily(GAME)
    assert (await phone.phase("finished"))["race"] == first["race"]
    with refused("not_allowed", "one attempt"):
        await phone.rematch()


async def test_two_simultaneous_starts_make_one_attempt(server, start_server):
    other = await start_server()
    other.skip(server.node.runtime.clock.skew / 1000)
    ada = await server.client("Ada")
    tabs = [ada, *[await node.client(token=ada.token) for node in (other, server, other)]]

    async def start(tab):
        with contextlib.suppress(ClosedError):  # Another tab took the seat.
            return await tab.daily(GAME)

    rooms = list(filter(None, await asyncio.gather(*map(start, tabs))))
    assert len({(room["code"], room["race"], room["starts_at"]) for room in rooms}) == 1
    assert len({*server.node.rooms.held, *other.node.rooms.held}) == 1


async def test_two_nodes_choosing_at_once_agree_and_waste_no_seed(no_search, start_server):
    nodes = [await start_server() for _ in range(2)]
    seeds = {"one", "another"}
    await stock(nodes[0], TUESDAY, *seeds)
    chosen = set(await asyncio.gather(*(node.node.daily_deals.seed(GAME, TUESDAY) for node in nodes)))
    left = {await nodes[0].node.stores.deals.take(deal_kind(GAME, "easy")) for _ in seeds} - {None}
    assert (len(chosen), left) == (1, seeds - chosen)


async def test_a_real_deal_is_found_when_asked_for(start_server):
    server = await start_server()
    set_clock(server, MONDAY)
    assert (await board(server))["commitment"] is None
    room = await (await server.client()).daily(GAME)
    seed = await server.node.stores.leaderboards.seed(GAME, MONDAY)
    assert (room["phase"], room["commitment"], len(seed)) == ("running", commitment(seed), 32)


async def test_tomorrows_deals_are_ready_before_midnight(no_search, start_server):
    first = await start_server()
    for variant in VARIANTS:
        for grade in GRADES:
            seeds = [f"{variant}-{grade}-{number}" for number in range(2)]
            await first.node.stores.deals.add(deal_kind(variant, grade), seeds, 2)
    tomorrow = day_at(first.now()) + timedelta(1)
    boards = (await start_server(pool_size=2)).node.stores.leaderboards
    for variant in VARIANTS:
        seed = await eventually(lambda variant=variant: boards.seed(variant, tomorrow))
        assert seed.startswith(f"{variant}-{grade_on(tomorrow)}")
    assert (await first.get(f"/api/daily/{GAME}/{tomorrow + timedelta(1)}")).status == 404


async def test_daily_waits_for_its_deal_without_holding_up_ping(no_search, start_server):
    server = await start_server()
    set_clock(server, MONDAY)
    ada, bo = await server.client("Ada"), await server.client("Bo")
    for client in (ada, ada, bo):
        await client.send("daily", variant=GAME)
    await ask(ada, "ping", "pong")
    await bo.create(GAME, grade="any")
    assert (await bo.receive("error"))["re"] == "daily"
    await stock(server, MONDAY, "late")
    assert (await ada.receive("room"))["phase"] == "running"
    assert (await ask(bo, "profile"))["attempts"] == []


async def test_a_start_cut_short_still_gets_the_days_deal(no_search, server, monkeypatch):
    async def fail(*args):
        raise StoreError("the node died here")

    await stock(server, MONDAY, "from the pool")
    ada = await server.client("Ada")
    with monkeypatch.context() as patch, refused("unavailable"):
        patch.setattr(server.node.stores.attempts, "begin", fail)
        await ada.daily(GAME)
    await server.stop()
    await server.start()
    await ada.reconnect()
    assert (await ada.daily(GAME))["commitment"] == commitment(WIN["seed"])
    assert len(server.node.rooms.held) == 1


async def test_an_expired_room_gives_no_second_attempt(server, shared_redis):
    ada = await server.client("Ada")
    key = head_key(server.node.stores.database.keys, (await give_up(ada))["code"])
    shared_redis.command("DEL", key, f"{key}:log")
    with refused("not_allowed", "You have played"):
        await ada.daily(GAME)
    assert column(await board(server), "name") == ["Ada"]


async def test_an_abandoned_attempt_is_ranked_where_it_stood(server):
    ada = await server.client("Ada")
    await ada.daily(GAME)
    server.skip(30)
    await play(ada, TO_FIRST_HOME)
    await ada.close()
    server.skip(600)

    async def entries():
        return (await board(server))["entries"]

    [entry] = await eventually(entries)
    assert entry["home"] == 1
    assert 30_000 <= entry["time_ms"] < 60_000


async def test_an_attempt_over_midnight_counts_for_the_day_it_began(server):
    await begin_day(server, MONDAY, "23:59:00")
    await server.node.stores.leaderboards.choose_seed(GAME, TUESDAY, "another deal")
    ada = await server.client("Ada")
    last = await nearly_win(server, ada, seconds=120)
    assert (await ada.daily(GAME))["daily"] == str(MONDAY)
    assert (await ask(ada, "profile"))["streak"]["current"] == 1
    await ada.move(*last)
    await ada.phase("finished")
    today = await board(server)
    assert (today["date"], today["entries"]) == (str(TUESDAY), [])
    assert column(await board(server, f"/{MONDAY}"), "home") == [52]
    assert (await ask(ada, "profile"))["won"] == [str(MONDAY)]
    room = await ada.daily(GAME)
    assert (room["daily"], room["commitment"]) == (str(TUESDAY), commitment("another deal"))


async def test_the_deal_is_secret_until_the_last_attempt_has_run_out(server):
    ada = await server.client("Ada")
    race = (await win_daily(server, ada))["race"]
    set_clock(server, TUESDAY, "00:09:00")
    told = [await ada.sync(), await ask(ada, "profile"), await board(server, f"/{MONDAY}")]
    assert WIN["seed"] not in str(told)
    assert (told[2]["commitment"], column(told[2], "race")) == (commitment(WIN["seed"]), [None])
    assert (await server.get(f"/api/races/{race}")).status == 403

    set_clock(server, TUESDAY, "00:10:01")
    past = await board(server, f"/{MONDAY}")
    assert (past["seed"], column(past, "race"), (await ada.sync())["seed"]) == (
        WIN["seed"],
        [race],
        WIN["seed"],
    )
    assert (await server.get(f"/api/races/{race}")).json["players"][0]["moves"] == WIN["moves"]

    await ada.create(GAME, seed=past["seed"], solo=True)
    await ada.start()
    server.skip(30)
    await play(ada, WIN["moves"])
    await ada.phase("finished")
    assert await board(server, f"/{MONDAY}") == past
    assert [best["race"] for best in (await ask(ada, "profile"))["best"]] == [race]


async def test_a_win_at_machine_speed_is_left_off_and_the_player_is_told(start_server):
    # So slow a threshold that a loaded machine is still too fast.
    server = await start_server(fastest_action_ms=10_000)
    await begin_day(server)
    script, person = await server.client("Script"), await server.client("Ada")
    caught, fair = await win_daily(server, script, seconds=0), await win_daily(server, person, seconds=400)
    assert "faster than a person can play" in caught["left_off"]
    assert "left_off" not in fair
    assert column(await board(server), "name") == column(await board(server, "/2046-01"), "name") == ["Ada"]
    profile = await ask(script, "profile")
    assert profile["attempts"][0]["result"]["left_off"] == caught["left_off"]
    assert (profile["best"], profile["won"]) == ([], [])
    assert (await script.daily(GAME))["left_off"] == caught["left_off"]
