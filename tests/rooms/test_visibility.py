"""Over random races, no view holds a card that its viewer may not see."""

from hypothesis import given, settings
from hypothesis import strategies as st

from impatience.engine import VARIANTS, Sight
from impatience.rooms.model.visibility import Viewer, view
from tests.support.simulation import Simulation, from_a_snapshot, in_view

SPECTATOR = Viewer(None, "C4TW9HRC")


@settings(max_examples=30)
@given(st.sampled_from(list(VARIANTS)), st.sampled_from(["free", "safe", "none"]), st.integers())
def test_fair_boards_stop_exactly_before_the_first_card_that_someone_has_not_seen(variant, undo, seed):
    race = Simulation("abc", variant, str(seed), undo=undo, spectators="fair").start()
    runs = race.room.race.runs
    sights = {player: [Sight.of(run.game)] for player, run in runs.items()}
    shown = {player: [in_view(run.game)] for player, run in runs.items()}
    for _ in race.wander(seed, 120):
        for player, run in runs.items():
            if run.seq == len(sights[player]):
                sights[player].append(Sight.of(run.game))
                shown[player].append(shown[player][-1] | in_view(run.game))
        rivals = [shown[player][-1] for player in race.room.race.playing()]
        for player, board in view(race.room, SPECTATOR, race.now).boards.items():
            too_deep = [
                seq for seq, cards in enumerate(shown[player]) if any(cards - each for each in rivals)
            ]
            assert (board.seq, board.held) == (
                (too_deep[0] - 1, True) if too_deep else (runs[player].seq, False)
            )
            assert board.sight == sights[player][board.seq]
            assert list(view(race.room, Viewer(player, "K7M2QX"), race.now).boards) == [player]
    elsewhere = from_a_snapshot(race.room)
    assert view(elsewhere, SPECTATOR, race.now) == view(race.room, SPECTATOR, race.now)
