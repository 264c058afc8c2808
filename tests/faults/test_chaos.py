"""The short fault run. docs/durability.md has the long one."""

import contextlib
import random
import tempfile
from collections import Counter
from pathlib import Path

import pytest
from redis import Redis

from tests.faults import chaos
from tests.faults.checker import check_actions
from tests.faults.field import NODE_SETTINGS, ROOMS, Field
from tests.faults.ledger import read_logs
from tests.faults.leg import NODES, Leg
from tests.faults.topologies import TOPOLOGIES, Sentinel


@pytest.fixture
def folder():
    # Not `tmp_path`, which can be too long for a socket's name.
    with tempfile.TemporaryDirectory(prefix="faults-") as name:
        yield Path(name)


@pytest.mark.timeout(600)
async def test_no_move_is_lost_whatever_breaks(folder, release):
    kinds = {name for name, fault in chaos.FAULTS.items() if "single" in fault.setups}
    faults = len(kinds) + NODES
    leg = Leg(folder=folder, setup="single", seed=1, faults=faults, actions=2000, release=release, short=True)
    outcome = await leg.run()
    assert outcome.problems == []
    assert outcome.made.keys() == kinds | {"upgrade_node"}
    assert outcome.counts["actions"] >= 2000
    assert all(outcome.counts[what] for what in ("races", "dailies", "ratings", "tournaments"))


async def test_a_cut_off_replica_that_is_promoted_loses_the_moves_of_nodes_that_did_not_wait(
    patient, folder, start_server
):
    """Two sites go through one failover. Each has the database whose number is its `min_replicas`."""
    async with contextlib.AsyncExitStack() as stack:
        topology, fields = stack.enter_context(Sentinel(folder)), []
        (shard,) = topology.shards
        (replica,) = shard.replicas
        for waits_for in (0, 1):
            node = await start_server(f"{topology.url}/{waits_for}", min_replicas=waits_for, **NODE_SETTINGS)
            stack.push_async_callback(node.aclose)
            reader = stack.enter_context(Redis.from_url(replica.url, db=waits_for, decode_responses=True))
            field = Field([node], reader, seed=1, rooms=ROOMS[:1], dailies=0)
            fields.append(await stack.enter_async_context(field))
        hasty, careful = fields
        await careful.play(20)
        with chaos.cut_off([replica]):
            await hasty.play(50)
            shard.primary.kill()
        await hasty.stop()
        topology.allow_failovers()
        await chaos.fail_over(topology, shard)
        await careful.play(20)
        await careful.stop()
        lost, none = (check_actions(field.journal, read_logs(field.redis)) for field in fields)
    assert any(problem.startswith("missing:") for problem in lost)
    assert none + careful.journal.surprises == []


@pytest.mark.parametrize("setup", TOPOLOGIES)
def test_a_plan_has_as_many_faults_as_asked_and_never_two_of_the_servers_at_once(setup):
    steps = list(chaos.plan(random.Random(1), setup, 667))
    made = Counter(fault.name for step in steps for fault in step)
    assert made.total() == 667
    assert made.keys() == {name for name, fault in chaos.FAULTS.items() if setup in fault.setups}
    of_servers = chaos.Stage.HINDRANCE, chaos.Stage.OUTAGE
    assert max(sum(fault.stage in of_servers for fault in step) for step in steps) == 1
