"""A club that holds one tournament after another, whatever breaks."""

import asyncio
import contextlib

from websockets.exceptions import InvalidHandshake

from impatience.client import ClosedError, ServerError, connect
from tests.faults.racers import Racer

SEATS_IN_A_ROOM = 32
PLAN = {"name": "Cup", "variant": "big-forty", "rounds": 2, "final": 2, "interval": 0.1}
SETTINGS = {"grade": "any", "countdown": 0, "spectators": "off"}


class Cup:
    """Absentees fill the field up, so that each round takes two rooms."""

    def __init__(self, field, rng, entrants):
        self.code, self.codes = None, []
        self._field, self._rng, self._entrants = field, rng, entrants

    async def found(self):
        self._absentees = []
        for _ in range(SEATS_IN_A_ROOM + 2 - self._entrants):
            async with connect(self._field.nodes[0].url) as client:
                self._absentees.append(client.token)
        self._organiser = self._absentees.pop()
        self._club = (await self._ask("create_league", name="Club"))["code"]
        days = {"first": "2000-01-01", "last": "2999-01-01", "counts": ["tournaments"]}
        self._season = (await self._ask("set_season", code=self._club, name="Ever", **days))["id"]

    async def run(self):
        while not (self.codes and self._field.mode == "finish"):
            code = (await self._ask("create_tournament", club=self._club, **PLAN, **SETTINGS))["code"]
            for token in self._absentees:
                await self._ask("join_tournament", token, code=code)
            self.code = code
            self.codes.append(code)
            await self._until(lambda cup: cup["entrants"] > SEATS_IN_A_ROOM)
            await self._ask("start_tournament", code=code)
            await self._until(lambda cup: cup["phase"] == "finished")

    async def read(self, node):
        """The tournaments, and the season's table."""
        tournaments = [(await node.get(f"/api/tournaments/{code}")).json for code in self.codes]
        return tournaments, (await node.get(f"/api/clubs/{self._club}/seasons/{self._season}")).json[
            "standings"
        ]

    async def _until(self, condition):
        while not condition(await self._ask("attend_tournament", code=self.code)):  # noqa: ASYNC110
            await asyncio.sleep(0.3)

    async def _ask(self, kind, token=None, **fields):
        while True:
            node = self._rng.choice([node for node in self._field.nodes if node.port])
            with contextlib.suppress(OSError, InvalidHandshake, ClosedError):
                try:
                    async with (
                        asyncio.timeout(2),
                        connect(node.url, token=token or self._organiser) as client,
                    ):
                        return await client.request(kind, **fields)
                except ServerError as error:
                    if error.key == "tournament_is_over" and kind == "start_tournament":
                        return None  # An earlier try got through.
                    if error.code != "unavailable":
                        raise
            await asyncio.sleep(0.1)


class Entrant(Racer):
    """Enters the club's latest tournament on every connection, and plays wherever that seats it."""

    def on_connected(self):
        super().on_connected()
        self._entered = None

    def on_tournament(self, tournament):
        self._entered = tournament["code"]

    async def enter(self):
        if (code := self.field.cup.code) not in (None, self._entered):
            await self.ask("join_tournament", code=code)

    async def step(self):
        await self.enter()
        if self.client.room["phase"] == "running":
            await super().step()
