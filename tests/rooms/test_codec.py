from hypothesis import given, settings
from hypothesis import strategies as st

from impatience.engine import VARIANTS, Game
from impatience.rooms.model import commands
from impatience.rooms.model.events import Connected, ConnectionId, WatchersCounted
from impatience.rooms.store.codec import decode_event, encode_event
from tests.support.simulation import Simulation, from_a_snapshot


def contents(room):
    runs = room.race.runs.values()
    games = [[getattr(run.game, part) for part in Game.__slots__] for run in runs]
    for run in runs:
        run.game = None
    return room, games


@settings(max_examples=25)
@given(st.sampled_from(list(VARIANTS)), st.sampled_from(["free", "safe"]), st.integers(), st.text())
def test_play_goes_on_from_a_snapshot_as_it_would_have(variant, undo, seed, text):
    races = [Simulation("ab", variant, text, undo=undo).start() for _ in range(2)]
    for race in races:
        race.apply(Connected("a", ConnectionId("node", 1)))
        race.apply(WatchersCounted("node", 3))
        race.do(commands.say, "line", "a", "a", text, watching=False)
        list(race.wander(seed, 100))
    races[0].room = from_a_snapshot(races[0].room)
    for race in races:
        list(race.wander(seed + 1, 50))
    assert contents(races[0].room) == contents(races[1].room)
    lines = [encode_event(event) for event in races[0].log]
    assert [decode_event(line) for line in lines] == races[0].log
    assert not any("\n" in line for line in lines)
