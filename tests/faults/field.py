"""A field of racers and spectators, spread over rooms and nodes, and the evidence that they leave."""

import asyncio
import copy
import random
import time

from impatience.client import connect
from impatience.runtime.storage.keys import Keys
from impatience.solver.levels import GRADES
from tests.faults.checker import Evidence, disagreements
from tests.faults.cup import Cup, Entrant
from tests.faults.ledger import LogEnds, log_keys, races_in, read_logs
from tests.faults.racers import DailyRacer, MatchRacer, Racer
from tests.faults.rated import read_ratings
from tests.faults.visitors import Journal, Spectator
from tests.support.races import WIN, eventually

PATIENCE = 45

NODE_SETTINGS = {"key_prefix": "impatience", "log_keep": 10**9, "rate_limits": "off", "fastest_action_ms": 0}
"""The checker needs whole logs. Every client has the same address, and is faster than a person."""

ROOMS = (
    {"variant": "big-forty", "undo": "free", "countdown": 0},
    {"variant": "forty-thieves-4", "undo": "safe", "countdown": 0.2},
    {"variant": "forty-thieves", "undo": "free", "countdown": 0, "time_limit": 1.5},
    {"variant": "forty-thieves", "undo": "none", "countdown": 0},
    {"variant": "big-forty", "rated": True, "spectators": "off", "countdown": 0},
)
ROOMS_OF_LATER_GAMES = (
    {"variant": "klondike-3", "undo": "safe", "countdown": 0},
    {"variant": "klondike", "undo": "free", "countdown": 0},
    {"variant": "freecell", "undo": "none", "countdown": 0},
)


class Field:
    """`mode` is `play`; `pause`, when nobody asks for anything new; or `finish`, when races are ended."""

    def __init__(
        self,
        nodes,
        redis,
        seed,
        *,
        rooms=ROOMS,
        dailies=2,
        queuers=0,
        entrants=0,
        bots=False,
        run_length=(10, 120),
    ):
        self.nodes, self.redis, self.run_length = nodes, redis, run_length
        self.journal, self.mode = Journal(), "play"
        self.codes, self.cup = [], None
        """The codes of the rooms that last for the whole run, and the club that holds tournaments."""
        self._rng, self._bots, self._ends = random.Random(seed), bots, LogEnds()
        self._first = {"rooms": rooms, "dailies": dailies, "queuers": queuers, "entrants": entrants}
        self._visitors, self._queuers, self._tasks = [], [], {}

    async def __aenter__(self):
        await self.admit(**self._first)
        return self

    async def __aexit__(self, *_):
        await self.stop()

    @property
    def acknowledged(self):
        return len(self.journal.acks)

    async def admit(self, *, rooms=(), dailies=0, queuers=0, entrants=0):
        """Let more people in. Nothing may break meanwhile."""
        if dailies or queuers:
            self._stock_deals()
        newcomers = [visitor for settings in rooms for visitor in await self._open_room(settings)]
        newcomers += [self._new(DailyRacer, f"Daily {number}") for number in range(dailies)]
        waiting = [self._new(MatchRacer, f"Queuer {number}") for number in range(queuers)]
        self._visitors += newcomers
        self._queuers += waiting
        self._start(*waiting, *newcomers)
        if entrants:
            self.cup = Cup(self, random.Random(self._rng.random()), entrants)
            await self.cup.found()
            self._start(*(self._new(Entrant, f"Entrant {number}") for number in range(entrants)), self.cup)

    async def stop(self, who=None):
        tasks = [self._tasks.pop(one) for one in list(self._tasks if who is None else who)]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def play(self, actions):
        """Go on until this many more actions are acknowledged."""
        self.mode, goal = "play", self.acknowledged + actions
        while (before := self.acknowledged) < goal:
            deadline = time.monotonic() + PATIENCE
            while self.acknowledged == before:
                assert time.monotonic() < deadline, "play did not resume"
                await self._breathe(0.02)

    async def agree(self):
        """Stop playing, and wait until every client's view is the log's, with nobody asking for it."""
        self.mode = "pause"
        await self._settle(lambda view: True)

    async def finish(self):
        """Play every race out, and gather the evidence."""
        await self.agree()
        self.mode = "finish"
        views = await self._settle(lambda view: view["phase"] == "finished")
        if self.cup:
            await asyncio.wait_for(self._tasks[self.cup], 2 * PATIENCE)
        await self._end_matches()
        await eventually(lambda: not any(map(self.redis.xlen, self.redis.scan_iter("*:finished"))), PATIENCE)
        logs, node = await asyncio.to_thread(read_logs, self.redis), self.nodes[0]
        races = [race for log in logs.values() for race in races_in(log)]
        records = {race.id: await node.get(f"/api/races/{race.id}") for race in races if not race.daily}
        tournaments, season = await self.cup.read(node) if self.cup else ([], [])
        return Evidence(
            journal=self.journal,
            logs=logs,
            views=views,
            records={race: answer.json if answer.status == 200 else None for race, answer in records.items()},
            daily_entries=[
                entry
                for date in {race.daily for race in races} - {None}
                for entry in await _entries(node, date)
            ],
            ratings=read_ratings(self.redis),
            tournaments=tournaments,
            season=season,
            node_output="".join(
                node.log_file.read_text() for node in self.nodes if hasattr(node, "log_file")
            ),
            now=_now(),
        )

    async def _open_room(self, settings):
        """Returns its racers and spectators."""
        number, code, visitors = len(self.codes), None, []
        for seat in range(3):
            async with connect(self._rng.choice(self.nodes).url, name=f"Racer {number}.{seat}") as client:
                room = await (client.join(code) if code else client.create(**settings, grade="any"))
                if self._bots and "time_limit" in settings and not code:
                    await client.send("add_bot", level="sharp")
                    await client.until(lambda room: len(room["players"]) == 2)
                code = room["code"]
                visitors.append(self._new(Racer, client.name, client.token, code))
        for seat in range(0 if settings.get("spectators") == "off" else 2):
            visitors.append(self._new(Spectator, f"Spectator {number}.{seat}", code=code))
        self.codes.append(code)
        return visitors

    def _stock_deals(self):
        """So that nobody waits for the solver."""
        for grade in GRADES:
            self.redis.rpush(Keys("impatience").name("pool", f"big-forty:{grade}"), *[WIN["seed"]] * 1000)

    async def _end_matches(self):
        """By the logs, since a queuer that has reconnected may not have been told of its match."""
        await self.stop(self._queuers)
        clients = [await self.nodes[0].client(token=queuer.token) for queuer in self._queuers]

        async def all_are_over():
            logs = await asyncio.to_thread(read_logs, self.redis, log_keys(self.redis).keys() - self.codes)
            matches = {
                code: races_in(log)[0] for code, log in logs.items() if log[0][1].startswith("Convened")
            }
            for code, race in matches.items():
                for client in clients:
                    if race.phase == "running" and client.player in race.runs:
                        await client.join(code)
                        await client.request("finish", race=race.id)
            return all(race.phase in ("finished", "called off") for race in matches.values())

        await eventually(all_are_over, PATIENCE)

    def _new(self, kind, *args, **kwargs):
        return kind(self, random.Random(self._rng.random()), *args, **kwargs)

    def _start(self, *people):
        self._tasks |= {one: asyncio.create_task(one.run()) for one in people}

    async def _settle(self, is_final):
        deadline = time.monotonic() + PATIENCE
        while True:
            await self._breathe(0.1)
            views = [_describe(visitor) for visitor in self._visitors]
            problems = [f"{name} is not done" for name, _, _, view in views if not (view and is_final(view))]
            if not problems:
                logs = await asyncio.to_thread(self._ends.read, self.redis, {code for _, _, code, _ in views})
                problems = list(disagreements(logs, views, _now()))
            if not problems:
                return views
            assert time.monotonic() < deadline, "\n".join(problems + self.journal.surprises)

    async def _breathe(self, seconds):
        await asyncio.sleep(seconds)
        for task in self._tasks.values():
            if task.done():
                task.result()


def _describe(visitor):
    view = copy.deepcopy(visitor.view)
    return visitor.name, view and visitor.client.player, view and view["code"], view


async def _entries(node, date):
    entries = []
    while page := (await node.get(f"/api/daily/big-forty/{date}?offset={len(entries)}")).json["entries"]:
        entries += page
    return [entry | {"date": date} for entry in entries]


def _now():
    return round(time.time() * 1000)
