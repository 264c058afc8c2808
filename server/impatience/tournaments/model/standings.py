"""Places and points in a round, and the standings over all of them."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field

from impatience.races.run import Run
from impatience.rooms.model.state import Race
from impatience.tournaments.model.state import MOST_ENTRANTS, Outcome, Score, Tournament


@dataclass(slots=True)
class Standing:
    player: str
    place: int = 0
    points: int = 0
    home: int = 0
    time_ms: int = 0
    rounds: dict[int, int] = field(default_factory=dict)
    """Points, by the round's number."""
    final_place: int | None = None

    @property
    def order(self) -> tuple[int, ...]:
        return self.final_place or MOST_ENTRANTS, -self.points, -self.home, self.time_ms


def scores(races: Iterable[Race], removed: Iterable[str]) -> tuple[Score, ...]:
    """The rooms of a round ranked as one race, as if it ended now. The best comes first."""
    runs, out = {player: run for race in races for player, run in race.runs.items()}, set(removed)
    keys = {player: (player in out, not run.seq, -run.best_home, run.best_ms) for player, run in runs.items()}
    ranked = sorted(keys.values())
    return tuple(
        Score(
            player,
            place=bisect_left(ranked, keys[player]) + 1,
            points=len(ranked) - bisect_right(ranked, keys[player]) if run.seq and player not in out else 0,
            home=run.best_home,
            time_ms=run.best_ms,
            outcome="removed" if player in out else _outcome(run),
        )
        for player, run in sorted(runs.items(), key=lambda item: keys[item[0]])
    )


def standings(tournament: Tournament) -> list[Standing]:
    """Equals share a place, and are listed in the order of entering."""
    table = {
        player: Standing(player) for player, status in tournament.entrants.items() if status != "removed"
    }
    for round_ in tournament.rounds:
        for score in round_.scores or ():
            if (standing := table.get(score.player)) and round_.is_final:
                standing.final_place = score.place
            elif standing:
                standing.points += score.points
                standing.home += score.home
                standing.time_ms += score.time_ms
                standing.rounds[round_.number] = score.points
    ordered = sorted(table.values(), key=lambda standing: standing.order)
    orders = [standing.order for standing in ordered]
    for standing in ordered:
        standing.place = bisect_left(orders, standing.order) + 1
    return ordered


def _outcome(run: Run) -> Outcome:
    if run.status == "playing" or run.status == "won":
        return run.status
    return "finished" if run.seq else "idle"
