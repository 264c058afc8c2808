"""Bots in a room."""

from itertools import pairwise

from tests.support.races import WIN, eventually, lobby, play


def bot_of(room):
    return next(line for line in room["players"] if line["bot"])


async def race_a_bot(server, **settings):
    (ada,) = await lobby(server, 1, **settings)
    await ada.send("add_bot", level="sharp")
    await ada.ready()
    await ada.phase("running")
    return ada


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
