"""A player's further devices, and the bare `hello` of a browser."""

import json

from websockets.asyncio.client import connect


async def another_device(server, client):
    """A client of the same player, with a token of its own."""
    link = (await client.request("device_link"))["link"]
    guest = await server.client()
    token = (await guest.request("sign_in", link=link))["token"]
    await guest.close()
    return await server.client(token=token)


async def say_hello(server, headers=None, **fields):
    """The server's answer."""
    async with connect(server.ws_url, additional_headers=headers, user_agent_header=None) as socket:
        await socket.send(json.dumps({"type": "hello", "protocol": 1, **fields}))
        return json.loads(await socket.recv())
