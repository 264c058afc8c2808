"""A crowd, as a process of its own at low priority, so that reading it holds up no racer.

Takes a port, a room's code and a count. Prints a line once all are watching. Then reads one line, a JSON
object of the boards that they should end with, and prints a JSON report.
"""

import asyncio
import gc
import json
import os
import sys
from time import monotonic
from typing import Any

import uvloop

from bench.server.dialects import expect, greet, tell

_ARRIVING_AT_ONCE = 200
_TIME_ONE_IN = 20
_CATCH_UP_SECONDS = 10
_PLAYER = b'"player":"'


class Spectator:
    def __init__(self, *, timed: bool) -> None:
        self.boards = 0
        self.progress: list[tuple[float, bytes]] = []
        self._latest: dict[bytes, bytes] = {}
        self._timed = timed

    def on_message(self, message: bytes) -> None:
        if message.startswith(b'{"type":"board"'):
            start = message.index(_PLAYER) + len(_PLAYER)
            self._latest[message[start : message.index(b'"', start)]] = message
            self.boards += 1
        elif self._timed and message.startswith(b'{"type":"progress"'):
            self.progress.append((monotonic(), message))

    def sees(self, boards: dict[str, dict[str, Any]]) -> bool:
        shown = {player.decode(): json.loads(message)["board"] for player, message in self._latest.items()}
        return all(board.items() <= shown.get(player, {}).items() for player, board in boards.items())


async def main(port: int, code: str, count: int) -> None:
    async def arrive(spectator: Spectator) -> None:
        async with turns:
            link, _ = await greet(port)
            tell(link, "watch", code=code)
            await expect(link, "room")
            link.on_message = spectator.on_message

    turns = asyncio.Semaphore(_ARRIVING_AT_ONCE)
    crowd = [Spectator(timed=number % _TIME_ONE_IN == 0) for number in range(count)]
    await asyncio.gather(*map(arrive, crowd))
    gc.disable()
    print("watching", flush=True)

    boards = json.loads(await asyncio.to_thread(sys.stdin.readline))
    behind, deadline = crowd, monotonic() + _CATCH_UP_SECONDS
    while behind and monotonic() < deadline:
        await asyncio.sleep(0.25)
        behind = [spectator for spectator in behind if not spectator.sees(boards)]
    progress = [[(at, json.loads(message)) for at, message in spectator.progress] for spectator in crowd]
    report = {"behind": len(behind), "boards": sum(one.boards for one in crowd), "progress": progress}
    print(json.dumps(report), flush=True)


if __name__ == "__main__":
    os.nice(10)
    uvloop.run(main(int(sys.argv[1]), sys.argv[2], int(sys.argv[3])))
