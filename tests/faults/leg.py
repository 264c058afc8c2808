"""One leg of the fault run: a new Redis, an upgrade under play, a series of faults, and the checker."""

import asyncio
import contextlib
import math
import signal
import traceback
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from tests.faults import chaos
from tests.faults.checker import check, check_actions, races_by_id
from tests.faults.field import NODE_SETTINGS, PATIENCE, ROOMS, ROOMS_OF_LATER_GAMES, Field
from tests.faults.ledger import read_logs
from tests.faults.proxy import RedisProxy
from tests.faults.topologies import TOPOLOGIES
from tests.faults.visitors import timestamp
from tests.support.released import TODAY, Version
from tests.support.servers import ServerProcess

NODES = 3

FREEZES = (0.2,) * 8 + (1,) * 8 + (4,) * 3 + (12,)
"""From a hiccup to longer than a call's timeout, and than a node's lease."""


@dataclass
class Outcome:
    made: Counter = field(default_factory=Counter)
    """How often each fault was made."""
    counts: Counter = field(default_factory=Counter)
    """How much was played and checked."""
    problems: list = field(default_factory=list)

    def __add__(self, other):
        return Outcome(self.made + other.made, self.counts + other.counts, self.problems + other.problems)


@dataclass(kw_only=True)
class Leg:
    """Its `folder` gets the logs and data of every process, and `timeline.log`."""

    folder: Path
    setup: str
    seed: int
    faults: int
    actions: int
    """At least so many, spread evenly between the faults."""
    release: Version | None = None
    """The nodes begin as this `Version`, if there is one."""
    replicas: int = 1
    loses: bool = False
    """Nodes wait for no replica, and the one fault is to promote one that was cut off."""
    short: bool = False
    """Each kind of fault comes equally often, and no freeze is long."""
    tell: Callable = lambda faults, actions: None
    """Hears how far it has come, after each step."""

    async def run(self):
        self.outcome = Outcome()
        async with contextlib.AsyncExitStack() as stack:
            await self._set_up(stack)
            try:
                await (self._lose_moves() if self.loses else self._play_out())
            except Exception:
                self._note("stopped")
                self.outcome.problems.append(f"stopped: {traceback.format_exc()}")
                self.outcome.problems += [f"surprise: {what}" for what in self._field.journal.surprises]
                with contextlib.suppress(Exception):  # Redis may be past reading.
                    await self._check_so_far()
            self._count(self._field.journal)
        if self.outcome.problems:
            (self.folder / "problems.txt").write_text("\n".join(self.outcome.problems))
            (self.folder / "acks.txt").write_text("\n".join(map(str, self._field.journal.acks)))
        return self.outcome

    async def _set_up(self, stack):
        topology = stack.enter_context(TOPOLOGIES[self.setup](self.folder, self.replicas))
        url, proxy = topology.url, None
        if self.setup == "single":
            proxy = await stack.enter_async_context(RedisProxy(topology.primaries[0]))
            url = proxy.url
        settings = NODE_SETTINGS | {"redis_url": url, "min_replicas": 0 if self.loses else topology.replicas}
        program = (self.release or TODAY).program
        nodes = [
            ServerProcess(self.folder / f"node-{n}.log", program=program, **settings) for n in range(NODES)
        ]
        for node in nodes:
            stack.push_async_callback(node.aclose)
        await asyncio.gather(*(node.start() for node in nodes))
        # A node of 243c8f3 serves no rated race, match, tournament or later game, so those come after.
        unrated, lengths = [room for room in ROOMS if "rated" not in room], (10, 120 if self.short else 300)
        self._field = Field(nodes, topology.reader(), self.seed, rooms=unrated, bots=True, run_length=lengths)
        stack.callback(lambda: self._field.redis.close())
        await stack.enter_async_context(self._field)
        freezes = [0.5] if self.short else FREEZES
        self._rig = chaos.Rig(self.seed, topology, self._field, proxy=proxy, freezes=freezes)

    async def _play_out(self):
        field, topology = self._field, self._rig.topology
        if self.release:
            await self._upgrade()
        rated = [room for room in ROOMS if "rated" in room]
        await field.admit(rooms=[*rated, *ROOMS_OF_LATER_GAMES], queuers=6, entrants=4)
        topology.allow_failovers()
        count = self.faults - self.outcome.made.total()
        for number, step in enumerate(list(chaos.plan(self._rig.rng, self.setup, count, once=self.short)), 1):
            await self._play_a_share(len(step))
            await self._make(step, then_agree=number % 4 == 0)
        topology.allow_failovers(False)
        await self._find_primaries()
        evidence = await field.finish()
        self._note("checking")
        self.outcome.problems += check(evidence)
        self._count_evidence(evidence)

    async def _upgrade(self):
        """With no failover, since the old nodes wait for no replica."""
        for node in self._field.nodes:
            await self._play_a_share(1)
            self._note("upgrade_node")
            async with chaos.node_away(node, signal.SIGTERM):
                node.program = TODAY.program
            self.outcome.made["upgrade_node"] += 1
            if not self.short:
                await self._play_a_share(1)
                await self._field.agree()

    async def _lose_moves(self):
        self._rig.topology.allow_failovers()
        await self._field.play(500)
        await self._make([chaos.promote_cut_off_replica], then_agree=False)
        await self._check_so_far()

    async def _check_so_far(self):
        await self._field.stop()
        await self._find_primaries()
        self.outcome.problems += check_actions(self._field.journal, read_logs(self._field.redis))

    async def _play_a_share(self, faults):
        due = math.ceil(self.actions * (self.outcome.made.total() + faults) / self.faults)
        await self._field.play(max(due - self._field.acknowledged, 50))

    async def _make(self, step, *, then_agree):
        await self._find_primaries()
        async with asyncio.timeout(2 * PATIENCE), contextlib.AsyncExitStack() as active:
            for fault in step:
                self._note(fault.name)
                await active.enter_async_context(fault.make(self._rig))
            await asyncio.sleep(self._rig.rng.uniform(0.1, 0.7))
            if then_agree:
                self._field.mode = "pause"  # So that no later move makes up for news that was lost.
            self._note("mending")
        self.outcome.made.update(fault.name for fault in step)
        await self._find_primaries()
        self._note(f"mended, with primaries on {[server.port for server in self._rig.topology.primaries]}")
        if then_agree:
            await self._field.agree()
            self._note("agreed")
        self.tell(self.outcome.made.total(), self._field.acknowledged)

    async def _find_primaries(self):
        """On a busy machine, one can be replaced at any time."""
        await self._rig.mend()
        self._field.redis.close()
        self._field.redis = self._rig.topology.reader()

    def _note(self, what):
        with (self.folder / "timeline.log").open("a") as timeline:
            print(timestamp(), f"{self._field.acknowledged:7} actions", what, file=timeline)

    def _count(self, journal):
        actions = len(journal.acks)
        self.outcome.counts.update(
            actions=actions, repeated=journal.acks.total() - actions, boards=len(journal.boards)
        )

    def _count_evidence(self, evidence):
        races = [race for race in races_by_id(evidence.logs).values() if race.closings]
        self.outcome.counts.update(
            races=sum(not race.daily for race in races),
            dailies=len(evidence.daily_entries),
            matches=sum(race.kind == "match" for race in races),
            ratings=sum(len(rating["changes"]) for rating in evidence.ratings.values()),
            tournaments=len(evidence.tournaments),
        )
