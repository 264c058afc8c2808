from collections.abc import Sequence
from dataclasses import asdict
from itertools import islice
from typing import Annotated, TypeVar

import typer

from impatience.arena import report
from impatience.arena.entrants import LoadError, entered
from impatience.arena.model import FaultError, Race, race, seeds
from impatience.cli.common import JsonFlag, fail, progress_bar, say, say_json
from impatience.engine import VARIANTS, EngineError, Sight, deal, get_variant
from impatience.solver.levels import GRADES, LEVELS

_LONGEST_TURN = 86_400
_MOST_DEALS = 1_000_000
_INTERRUPTED = 130

_Choice = TypeVar("_Choice", bound=str)


def arena(
    bots: Annotated[
        list[str] | None,
        typer.Argument(
            help=f"Each is a level ({', '.join(LEVELS)}), or your own: bot.py, bot.py:function or "
            "module:function. The function is `choose` unless you name another.",
            show_default="the levels",
        ),
    ] = None,
    variant: Annotated[str, typer.Option(help=", ".join(VARIANTS))] = "big-forty",
    grade: Annotated[str, typer.Option(help=", ".join((*GRADES, "any")))] = "medium",
    deals: Annotated[int, typer.Option(min=1, max=_MOST_DEALS, help="How many races to run.")] = 20,
    seed: Annotated[str, typer.Option(help="Any text. The same seed gives the same races.")] = "arena",
    pace: Annotated[str, typer.Option(help="The level at whose speed your own bots move.")] = "steady",
    seconds: Annotated[float, typer.Option(help="How long your bot may think about one board.")] = 10,
    as_json: JsonFlag = False,
) -> None:
    """Race bots on the same deals, and print a table.

    Exits with 1 if a bot raises, hangs or plays an illegal move, and 2 if the races cannot begin.
    """
    if not 0 < seconds <= _LONGEST_TURN:
        fail(f"--seconds must be above 0 and at most {_LONGEST_TURN}, not {seconds:g}.", 2)
    try:
        game = deal(get_variant(variant), seed).variant
    except EngineError as error:
        fail(str(error), 2)
    grade = _one_of((*GRADES, "any"), grade, "--grade")
    chosen = islice(seeds(game, next((known for known in GRADES if known == grade), None), seed), deals)

    races: list[Race] = []
    stop: FaultError | KeyboardInterrupt | None = None
    try:
        with (
            entered(bots or LEVELS, _one_of(LEVELS, pace, "--pace"), seconds) as entrants,
            progress_bar(deals) as bar,
        ):
            try:
                for each in bar.track(chosen, total=deals, description="Racing"):
                    races.append(race(game, each, entrants))
            except (FaultError, KeyboardInterrupt) as error:
                stop = error
    except LoadError as error:
        fail(f"{error}\n\n{error.details}".rstrip(), 2)

    # However it stopped, the races that were run are reported.
    standings = report.standings(entrants, races)
    if as_json:
        say_json(
            {
                "variant": game.id,
                "grade": grade,
                "bots": list(map(asdict, standings)),
                "races": list(map(report.race_json, races)),
                "fault": report.fault_json(game, stop) if isinstance(stop, FaultError) else None,
            }
        )
    elif races:
        say(f"{game.name}, grade {grade}, {len(races)} deal{'s' if len(races) > 1 else ''}\n")
        say(_table(standings, len(races)))
    if isinstance(stop, FaultError):
        fail(f"{stop}\n\n{Sight.of(stop.game)}\n\n{stop.details}".rstrip())
    if stop:
        fail(f"interrupted after {len(races)} of {deals} deals.", _INTERRUPTED)


def _one_of(choices: Sequence[_Choice], typed: str, option: str) -> _Choice:
    if (tidied := typed.strip().lower()) not in choices:
        fail(f"{option} must be one of {', '.join(choices)}, not {typed!r}.", 2)
    return choices[choices.index(tidied)]


def _table(standings: Sequence[report.Standing], races: int) -> str:
    rows = [("Bot", "Races won", "Games won", "Out of time", "Mean home", "Median win", "Mean turn")]
    rows += [
        (
            row.name,
            f"{row.races_won} {f'({row.races_won / races:.0%})':>6}",
            f"{row.games_won} {f'({row.games_won / races:.0%})':>6}",
            str(row.out_of_time),
            f"{row.mean_home:.1f}",
            "-" if row.median_win_ms is None else "{}:{:02}".format(*divmod(row.median_win_ms // 1000, 60)),
            f"{row.mean_turn_ms:.1f} ms",
        )
        for row in standings
    ]
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return "\n".join("  ".join([name.ljust(first), *map(str.rjust, cells, widths)]) for name, *cells in rows)
