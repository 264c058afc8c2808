"""The short fault run. docs/durability.md has the long one."""

import pytest

from tests.faults import chaos
from tests.faults.checker import check


@pytest.mark.timeout(600)
async def test_no_move_is_lost_whatever_breaks():
    kinds = {fault.__name__ for fault in chaos.NODE_FAULTS + chaos.REDIS_FAULTS}
    evidence, made = await chaos.run(seed=1, faults=len(kinds), actions=2000, freezes=[0.5], agree_every=6)
    assert check(evidence) == []
    assert made.keys() == kinds
    assert len(set(evidence.journal.acks)) >= 2000
    assert evidence.records
    assert evidence.daily_entries
    assert evidence.ratings
    assert evidence.tournaments
