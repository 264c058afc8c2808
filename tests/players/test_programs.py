"""A player who says `bot: true` is shown as a program, and is on no leaderboard."""

from tests.support.daily import ask, board, column, nearly_win, win_daily
from tests.support.races import WIN, eventually, play, racer


async def test_a_program_is_marked_wherever_it_is_named(start_server):
    here, there = await start_server(), await start_server()
    robot, ada = await here.client(name="Robot", bot=True), await there.client("Ada")
    room = await robot.create("big-forty", seed=WIN["seed"], countdown=0, listed=True)
    await robot.send("chat", text="beep")
    assert (await robot.receive("chat"))["program"]
    room = await ada.join(room["code"])
    assert racer(room, robot)["program"]
    assert "program" not in racer(room, ada)

    async def listings():
        return (await there.get("/api/rooms")).json["rooms"]

    assert (await eventually(listings))[0]["host_is_program"]

    await robot.start()
    await robot.phase("running")
    await play(robot, WIN["moves"])
    await ada.phase("running")
    await ada.finish()
    room = await ada.phase("finished")
    assert racer(room, robot)["program"]
    assert room["results"][0]["programs"] == ["Robot"]
    record = (await there.get(f"/api/races/{room['race']}")).json
    assert [run.get("program") for run in record["players"]] == [True, None]

    league = await ask(ada, "create_league", "league", name="Club")
    league = await ask(robot, "join_league", "league", code=league["code"])
    assert [member.get("program") for member in league["members"]] == [None, True]


async def test_the_mark_is_for_good_and_keeps_a_daily_off_the_leaderboard(daily_server):
    robot = await daily_server.client(token=(await daily_server.client(bot=True)).token)
    assert "program" in (await win_daily(daily_server, robot))["left_off"]
    assert (await ask(robot, "profile"))["recent"][0]["program"]
    assert (await board(daily_server))["total"] == 0


async def test_a_player_who_becomes_a_program_leaves_the_leaderboards(daily_server):
    ada, bo = await daily_server.client("Ada"), await daily_server.client("Bo")
    for client in (ada, bo):
        await win_daily(daily_server, client)
    await daily_server.client(token=ada.token, bot=True)
    assert column(await board(daily_server), "name") == ["Bo"]
    assert column(await board(daily_server, "/2046-01"), "name") == ["Bo"]


async def test_a_program_that_takes_over_a_run_marks_it(daily_server):
    ada = await daily_server.client("Ada")
    last = await nearly_win(daily_server, ada)
    robot = await daily_server.client(token=ada.token, bot=True)
    assert racer(await robot.daily("big-forty"), robot)["program"]
    await robot.move(*last)
    await robot.phase("finished")
    assert (await board(daily_server))["total"] == 0


async def test_the_mark_reaches_a_seat_that_another_connection_holds(start_server):
    here, there = await start_server(), await start_server()
    ada = await here.client("Ada")
    await ada.create("big-forty")
    await there.client(token=ada.token, bot=True)
    assert racer(await ada.until(lambda room: "program" in racer(room, ada)), ada)["program"]
