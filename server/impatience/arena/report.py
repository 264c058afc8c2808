"""What the races come to. The names of these fields are those of `--json`, and so are public."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import mean, median
from typing import Any

from impatience.arena.entrants import Timed
from impatience.arena.model import FaultError, Race
from impatience.engine import Variant


@dataclass(frozen=True, slots=True)
class Standing:
    name: str
    races_won: int
    games_won: int
    out_of_time: int
    mean_home: float
    median_win_ms: int | None
    mean_turn_ms: float


def standings(entrants: Sequence[Timed], races: Sequence[Race]) -> list[Standing]:
    """The best first."""
    rows = [_standing(entrant, races) for entrant in entrants] if races else []
    return sorted(rows, key=lambda row: (-row.races_won, -row.games_won, -row.mean_home))


def _standing(entrant: Timed, races: Sequence[Race]) -> Standing:
    runs = [race.runs[entrant.name] for race in races]
    wins = [run.result.time_ms for run in runs if run.result.won]
    return Standing(
        name=entrant.name,
        races_won=sum(entrant.name in race.winners for race in races),
        games_won=len(wins),
        out_of_time=sum(run.ending == "out_of_time" for run in runs),
        mean_home=round(float(mean(run.result.home for run in runs)), 2),
        median_win_ms=round(median(wins)) if wins else None,
        mean_turn_ms=round(1000 * entrant.seconds / entrant.turns, 3),
    )


def race_json(race: Race) -> dict[str, Any]:
    places = race.places
    runs = [
        {
            "name": name,
            "status": run.ending,
            "place": places[name],
            "home": run.result.home,
            "time_ms": run.result.time_ms,
            "moves": list(map(str, run.moves)),
        }
        for name, run in race.runs.items()
    ]
    return {"seed": race.seed, "runs": runs}


def fault_json(variant: Variant, fault: FaultError) -> dict[str, Any]:
    """It is also a record, which leads to the board where the bot went wrong."""
    moves = list(map(str, fault.game.history))
    return {
        "bot": fault.bot,
        "message": str(fault),
        "variant": variant.id,
        "seed": fault.seed,
        "moves": moves,
    }
