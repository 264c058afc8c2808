"""What each kind of room allows."""

import pytest

from impatience.protocol.refusals import RefusedError
from impatience.protocol.terms import Ghost
from impatience.races.model import DailyDeal
from impatience.rooms.model import access, commands, deadlines, fold
from impatience.rooms.model.events import Opened
from impatience.rooms.model.options import Options

KINDS = {
    "friends": {},
    "solo": {"solo": True},
    "ghost": {"solo": True, "ghost": Ghost("race", "player")},
    "daily": {"solo": True, "daily": DailyDeal("2046-01-08", 2**60)},
}
ACTS = {
    "sit": lambda room: commands.join(room, "b", "Bo", next_race=False),
    "add_bot": lambda room: commands.add_bot(room, "a", "bot", "casual"),
    "list": lambda room: commands.configure(room, "a", {"listed": True}),
    "configure": lambda room: commands.configure(room, "a", {"undo": "none"}),
    "watch": lambda room: access.enforce(access.why_not_watch(room, "b")),
    "hint": lambda room: room.policy.require("hint"),
}


def lobby(kind):
    return fold.opened(
        Opened("K7M2QX", "C4TW9HRC", "race", "a", "Ada", Options("big-forty", 600), **KINDS[kind]), 0
    )


def is_allowed(act, room):
    try:
        ACTS[act](room)
    except RefusedError:
        return False
    return True


@pytest.mark.parametrize(
    ("kind", "allowed"),
    [
        ("friends", {"sit", "add_bot", "list", "configure", "watch"}),
        ("solo", {"configure", "watch", "hint"}),
        ("ghost", {"configure", "watch"}),
        ("daily", set()),
    ],
)
def test_what_each_kind_allows(kind, allowed):
    assert {act for act in ACTS if is_allowed(act, lobby(kind))} == allowed


def test_only_a_daily_starts_itself_and_takes_no_seed_from_the_pool():
    assert {kind for kind in KINDS if lobby(kind).starting} == {"daily"}
    assert {kind for kind in KINDS if not deadlines.needs_deal(lobby(kind))} == {"daily"}
