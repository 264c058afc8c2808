"""Over random races, no view holds a card that its viewer may not see."""

from hypothesis import given, settings
from hypothesis import strategies as st

from impatience.engine import VARIANTS
from impatience.rooms.model.visibility import Viewer, view
from tests.support.simulation import Simulation, from_a_snapshot

SPECTATOR = Viewer(None, "C4TW9HRC")


@settings(max_examples=40)
@given(st.sampled_from(list(VARIANTS)), st.sampled_from(["free", "safe", "none"]), st.integers())
def test_fair_boards_stop_exactly_before_the_first_draw_that_someone_has_not_made(variant, undo, seed):
    race = Simulation("abc", variant, str(seed), undo=undo, spectators="fair").start()
    runs = race.room.race.runs
    depths = {player: [0] for player in runs}
    for _ in race.wander(seed, 120):
        for player, run in runs.items():
            if run.seq == len(depths[player]):
                depths[player].append(run.game.drawn)
        known = min((max(depths[player]) for player in race.room.race.playing()), default=999)
        for player, board in view(race.room, SPECTATOR, race.now).boards.items():
            too_deep = [seq for seq, depth in enumerate(depths[player]) if depth > known]
            assert (board.seq, board.held) == (
                (too_deep[0] - 1, True) if too_deep else (runs[player].seq, False)
            )
            assert len(runs[player].game.deal.stock) - board.sight.stock == depths[player][board.seq]
            assert list(view(race.room, Viewer(player, "K7M2QX"), race.now).boards) == [player]
    elsewhere = from_a_snapshot(race.room)
    assert view(elsewhere, SPECTATOR, race.now) == view(race.room, SPECTATOR, race.now)
