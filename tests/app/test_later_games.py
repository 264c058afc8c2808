"""FreeCell and Klondike in each kind of race that counts for something."""

import pytest

from impatience.engine import read_records, replay
from tests.support import tournaments
from tests.support.cases import win
from tests.support.daily import MONDAY, column, set_clock
from tests.support.races import eventually, play, race, racer

pytestmark = pytest.mark.parametrize("variant", ["freecell", "klondike", "klondike-3"])


@pytest.fixture
async def server(start_server, no_search, monkeypatch, variant):
    monkeypatch.setattr("impatience.deals.pool.new_seed", lambda: win(variant)["seed"])
    monkeypatch.setattr("impatience.matching.queue.SURVEY_SECONDS", 0.02)
    monkeypatch.setattr("impatience.matching.model.GATHER_MS", 0)
    return await start_server(fastest_action_ms=0, rate_limits="off")


async def win_against(winner, loser, variant):
    await play(loser, win(variant)["moves"][:1])
    await loser.finish()
    await play(winner, win(variant)["moves"])
    return await winner.phase("finished")


async def test_a_won_daily_is_on_its_own_leaderboard(server, variant):
    set_clock(server, MONDAY)
    await server.node.stores.leaderboards.choose_seed(variant, MONDAY, win(variant)["seed"])
    ada = await server.client("Ada")
    await ada.daily(variant)
    await play(ada, win(variant)["moves"])
    assert (await ada.phase("finished"))["seed"] is None
    assert column((await server.get(f"/api/daily/{variant}")).json, "home") == [52]
    assert (await server.get("/api/daily/big-forty")).json["entries"] == []


async def test_a_match_moves_the_ratings_of_its_game_alone(server, variant):
    await server.node.stores.deals.add(f"{variant}:contest", [win(variant)["seed"]], 1)
    ada, bo = clients = await tournaments.people(server, 2)
    for client in clients:
        await client.request("queue", variant=variant)
    await ada.phase("countdown")
    server.skip(5)
    for client in clients:
        await client.phase("running")
    await win_against(ada, bo, variant)

    async def ratings(client):
        return (await server.get(f"/api/players/{client.player}")).json["ratings"]

    won, lost = await eventually(lambda: ratings(ada)), await eventually(lambda: ratings(bo))
    assert won.keys() == lost.keys() == {variant}
    assert won[variant]["rating"] > lost[variant]["rating"]


async def test_a_tournament_is_played_to_its_standings(server, variant):
    ada, bo = clients = await tournaments.people(server, 2)
    code = await tournaments.begin(ada, clients, variant=variant)
    for client in clients:
        await tournaments.in_round(client, code, 1)
    await win_against(bo, ada, variant)
    assert tournaments.table(await tournaments.finished(server, code)) == [(1, "Bo", 1), (2, "Ada", 0)]


async def test_a_win_verifies_and_its_ghost_beats_one_who_gives_up(server, variant):
    ada, bo = await race(server, 2, variant)
    room = await win_against(ada, bo, variant)
    runs = read_records((await server.get(f"/api/races/{room['race']}")).body)
    assert [replay(run).error for _, run in runs] == [None, None]

    await bo.create(variant, ghost={"race": room["race"], "player": ada.player})
    await bo.start()
    await play(bo, win(variant)["moves"][:1])
    await bo.finish()
    result = await bo.phase("finished")
    assert (result["ghost_result"]["home"], racer(result, bo)["place"]) == (52, 2)
