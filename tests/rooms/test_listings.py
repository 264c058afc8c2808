"""The public list of rooms, pushed to whoever follows it."""

from tests.support.races import lobby


async def test_a_follower_on_another_node_sees_a_room_come_fill_and_go(start_server):
    here, there = await start_server(), await start_server()
    visitor = await there.client()

    async def next_list():
        update = await visitor.receive("rooms", follows="home")
        return [(room["code"], room["players"]) for room in update["rooms"]]

    await visitor.send("follow_rooms", id="home")
    assert await next_list() == []
    (ada,) = await lobby(here, 1, listed=True)
    code = ada.room["code"]
    assert await next_list() == [(code, 1)]
    await (await here.client()).join(code)
    assert await next_list() == [(code, 2)]
    await ada.send("configure", listed=False)
    assert await next_list() == []
