"""A cluster refuses any script or command that crosses hash tags, even with a single shard."""

from tests.support.daily import GAME, MONDAY, ask, begin_day, board, column, give_up, win_daily


async def test_the_daily_works_on_a_cluster(start_server, cluster_url):
    server = await start_server(cluster_url)
    store = server.node.stores
    assert store.database.is_cluster
    await begin_day(server)
    ada, bo = await server.client("Ada"), await server.client("Bo")
    code = (await ask(ada, "create_league", "league", name="Club"))["code"]
    await ask(bo, "join_league", "league", code=code)
    await win_daily(server, ada)
    await give_up(bo)
    await ask(bo, "rename", "renamed", name="Bob")
    profile = await ask(ada, "profile")
    assert (profile["won"], profile["leagues"][0]["size"]) == ([str(MONDAY)], 2)
    assert column(await board(server, f"?player={bo.player}"), "name") == ["Ada", "Bob"]
    assert column((await server.get(f"/api/leagues/{code}/{GAME}/2046-01")).json, "name") == ["Ada", "Bob"]
    assert await store.leaderboards.remove(GAME, MONDAY, bo.player)
    await ask(ada, "forget", "forgotten")
    assert (await board(server, "/2046-01"))["total"] == 0
    await server.aclose()
