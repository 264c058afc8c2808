"""The short fault run. docs/durability.md has the long one."""

import tempfile
from pathlib import Path

import pytest

from tests.faults import chaos
from tests.faults.leg import NODES, Leg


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
