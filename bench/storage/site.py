"""A real server on a Redis of its own, and the things that people do there."""

import asyncio
import contextlib
import mmap
import random
import tempfile
from collections.abc import AsyncIterator, Iterator
from pathlib import Path

from redis import Redis

from impatience.engine import Game
from tests.released.wire import Node, Socket, phase
from tests.support.cases import win as stored_win
from tests.support.redis import RedisServer
from tests.support.released import TODAY, Version
from tests.support.servers import ServerProcess

FOUR_DECKS = "forty-thieves-4"
DAY_MS = 60_000
"""A day of a player's year, on the hurried clock. A real one would set off a search for a daily deal."""
RECORD_DAYS, ROOM_DAYS = 90, 7

_HURRIED = Path(__file__).with_name("hurried.py")
_DETOURS = 0.05
_SETTLE_SECONDS = 1.2


class Site:
    def __init__(self, version: Version, node: Node, redis: Redis, ahead: memoryview) -> None:
        self.is_today, self.node, self.redis, self._ahead = version == TODAY, node, redis, ahead
        self._chance = random.Random(0)

    async def sizes(self) -> dict[str, int]:
        """Each key's bytes, once the server has done what it does in the background."""
        await asyncio.sleep(_SETTLE_SECONDS)
        sizes = {key: self.redis.memory_usage(key, samples=0) for key in self.redis.scan_iter(count=1000)}
        return {key: size for key, size in sizes.items() if size}

    async def players(self, count: int) -> list[Socket]:
        return [await self.node.guest(f"Player {number}") for number in range(count)]

    async def race(self, racers: list[Socket], variant: str, deal: int = 0) -> dict:
        """Everyone wins, at a person's pace, with slips of their own. Returns the finished room."""
        win = stored_win(variant, deal)
        race = await self._start(racers, variant=variant, seed=win["seed"])
        turns = [(*turn, racer) for racer in racers for turn in self._run(variant, win)]
        began = self._ahead[0]
        for ms, seq, action, racer in sorted(turns, key=lambda turn: turn[0]):
            self._ahead[0] = began + ms
            await racer.play(race, [action], after=seq - 1)
            racer.unread = [message for message in racer.unread if message["type"] != "progress"]
        return await self._finished(race, racers)

    async def short_race(self, racers: list[Socket], **settings: object) -> dict:
        """A day later, a race on a secret deal. It leaves as much in players' records as a long one does."""
        self._ahead[0] += DAY_MS // 2
        race = await self._start(racers, variant=FOUR_DECKS, grade="any", **settings)
        self._ahead[0] += DAY_MS // 2
        await self._give_up(race, racers)
        return await self._finished(race, racers)

    async def club(self, members: list[Socket]) -> str:
        code = (await members[0].ask("create_league", "league", name="The office"))["code"]
        for member in members[1:]:
            await member.ask("join_league", "league", code=code)
        return code

    async def tournament(self, entrants: list[Socket], rounds: int) -> str:
        plan = {"variant": "big-forty", "grade": "any", "rounds": rounds, "interval": 0, "countdown": 0}
        code = (await entrants[0].ask("create_tournament", "tournament", name="Friday cup", **plan))["code"]
        for entrant in entrants:
            await entrant.ask("join_tournament", "tournament", code=code)
        await entrants[0].ask("start_tournament", "tournament", code=code)
        for number in range(1, rounds + 1):
            for entrant in entrants:
                room = await entrant.take("room", phase="running", round=number)
                await self._give_up(room["race"], [entrant])
        await self._finished(room["race"], entrants[-1:])
        return code

    async def _start(self, racers: list[Socket], **settings: object) -> str:
        room = await racers[0].ask("create", "room", countdown=0, **settings)
        for racer in racers[1:]:
            await racer.ask("join", "room", code=room["code"])
        await racers[0].send("start")
        await phase("running", room["race"], *racers)
        return room["race"]

    async def _give_up(self, race: str, racers: list[Socket]) -> None:
        for racer in racers:
            await racer.play(race, ["draw"])
            await racer.send("finish", race=race)

    async def _finished(self, race: str, racers: list[Socket]) -> dict:
        rooms = await phase("finished", race, *racers)
        for racer in racers:
            racer.unread.clear()
        return rooms[0]

    def _run(self, variant: str, win: dict) -> Iterator[tuple[int, int, str]]:
        """Each action's time, number and text. The gaps are log-normal, with a median of 2 seconds."""
        game, actions, ms = Game.from_seed(variant, win["seed"]), [], 0
        for move in win["moves"]:
            others = [other.text for other in game.legal_moves() if other.text not in (move, "draw")]
            if others and game.stock_left and self._chance.random() < _DETOURS:
                actions += self._chance.choice(others), "undo"
            actions.append(move)
            game.push(move)
        for seq, action in enumerate(actions, 1):
            ms += 200 + round(self._chance.lognormvariate(7.5, 0.9))
            yield ms, seq, action


@contextlib.asynccontextmanager
async def open_site(version: Version) -> AsyncIterator[Site]:
    async with contextlib.AsyncExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="bench-")))
        redis = RedisServer(folder).start()
        stack.callback(redis.kill)
        (clock := folder / "clock").write_bytes(bytes(8))
        with clock.open("r+b") as file:
            ahead = memoryview(mmap.mmap(file.fileno(), 0)).cast("q")
        server = ServerProcess(
            folder / "server.log",
            # -P keeps this folder's modules from standing in for the library's.
            program=(*version.python, "-P", str(_HURRIED), str(clock)),
            redis_url=redis.url,
            rate_limits="off",
            race_ttl=RECORD_DAYS * DAY_MS // 1000,
        )
        stack.push_async_callback(server.aclose)
        node = Node(await server.start(), await stack.enter_async_context(contextlib.AsyncExitStack()))
        yield Site(
            version, node, stack.enter_context(Redis.from_url(redis.url, decode_responses=True)), ahead
        )
