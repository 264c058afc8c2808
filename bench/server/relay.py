"""A bare `websockets` server: it acks each move and tells the three opponents. No rules, no storage."""

import contextlib
import json
from collections import defaultdict

import uvloop
from websockets.asyncio.server import ServerConnection, broadcast, serve
from websockets.exceptions import ConnectionClosed

rooms: defaultdict[str, set[ServerConnection]] = defaultdict(set)


async def relay(socket: ServerConnection) -> None:
    assert socket.request
    _, race, player = socket.request.path.split("/")
    room = rooms[race]
    room.add(socket)
    with contextlib.suppress(ConnectionClosed):
        await socket.send('{"type":"room"}')
        async for text in socket:
            seq = json.loads(text)["seq"]
            await socket.send(f'{{"type":"ack","race":"{race}","seq":{seq}}}')
            broadcast(
                room - {socket}, f'{{"type":"progress","race":"{race}","player":"{player}","seq":{seq}}}'
            )
    room.remove(socket)


async def main() -> None:
    async with serve(relay, "127.0.0.1", 0, compression=None, backlog=4096) as server:
        print(f"Listening on 127.0.0.1:{next(iter(server.sockets)).getsockname()[1]}", flush=True)
        await server.serve_forever()


if __name__ == "__main__":
    uvloop.run(main())
