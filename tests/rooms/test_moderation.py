"""Deleting a line of chat, and what a removal takes with it."""

from tests.support.races import lobby, refused


def texts(room):
    return [line["text"] for line in room["chat"]]


async def say(client, text):
    await client.request("chat", text=text)
    return (await client.receive("chat", text=text))["id"]


async def test_a_line_is_deleted_by_the_host_or_its_author_for_everyone(server, start_server):
    ada, bo, cy = await lobby([server, await start_server()], 3)
    fan = await server.client()
    await fan.watch(ada.room["watch_code"])
    rude, typo, _ = [await say(bo, text) for text in ("Rude", "Tpyo", "Fine")]
    with refused("not_allowed", "host or a moderator"):
        await cy.request("delete_line", line=rude)
    for client, line in ((ada, rude), (bo, typo), (ada, rude)):
        await client.request("delete_line", line=line)
    for client in (ada, bo, cy, fan):
        await client.until(lambda room: texts(room) == ["Fine"])


async def test_removing_a_player_or_a_spectator_removes_their_lines(server):
    ada, bo, cy = await lobby(server, 3)
    fan = await server.client()
    await fan.watch(ada.room["code"])
    for client, text in ((bo, "Rude"), (fan, "Ruder"), (cy, "Fine")):
        await say(client, text)
    for client in (bo, fan):
        await ada.request("remove", player=client.player)
    await cy.until(lambda room: texts(room) == ["Fine"])
