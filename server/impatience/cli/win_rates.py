"""`impatience win-rates`"""

from dataclasses import asdict
from datetime import datetime
from typing import TYPE_CHECKING, Annotated

import typer
from rich.console import Console
from rich.table import Column, Table

from impatience.cli.common import JsonFlag, fail, say, say_json
from impatience.cli.hosting import DataDir, RedisUrl, load_config, require_data, with_database
from impatience.engine import VARIANTS

if TYPE_CHECKING:
    from impatience.win_rates.model import WinRate

_FIGURES = ("Runs", "Wins", "Share", "95% range", "Median win")
_NEVER_WRAP = 200


def win_rates(
    since: Annotated[
        str | None, typer.Option(help="The first UTC month to count, such as 2027-01.", show_default="all")
    ] = None,
    json: JsonFlag = False,
    redis_url: RedisUrl = None,
    data_dir: DataDir = None,
) -> None:
    """Show how often people win each game and grade."""
    from impatience.win_rates.store import WinRateStore

    first_month = _month(since) if since else ""
    config = load_config(redis_url=redis_url, data_dir=data_dir)
    require_data(config)
    rates = with_database(config, lambda database: WinRateStore(database, config.board_ttl).read(first_month))
    rates.sort(key=_order)
    if json:
        say_json([asdict(rate) for rate in rates])
    elif rates:
        _print_table(rates)
    else:
        say(f"No runs have been counted {f'since {first_month}' if since else 'yet'}.")


def _month(text: str) -> str:
    try:
        return datetime.strptime(text.strip(), "%Y-%m").date().isoformat()[:7]
    except ValueError:
        fail("--since takes a month. Write it as 2027-01.", 2)


def _order(rate: "WinRate") -> list[int]:
    """A game or grade that only a later version knows goes last."""
    from impatience.solver.levels import GRADES
    from impatience.win_rates.model import PLAYS

    columns = (rate.variant, VARIANTS), (rate.play, PLAYS), (rate.grade, GRADES)
    return [[*known, value].index(value) for value, known in columns]


def _cells(rate: "WinRate") -> tuple[str, ...]:
    (low, high), seconds = rate.share_range, rate.median_seconds
    median = "-" if seconds is None else f"{seconds // 60}:{seconds % 60:02}"
    figures = f"{rate.runs:,}", f"{rate.wins:,}", f"{rate.share:.0%}", f"{low:.0%} to {high:.0%}", median
    return rate.variant, rate.play, rate.grade, *figures


def _print_table(rates: list["WinRate"]) -> None:
    figures = [Column(heading, justify="right") for heading in _FIGURES]
    table = Table("Game", "Play", "Grade", *figures, box=None, pad_edge=False)
    for rate in rates:
        table.add_row(*_cells(rate))
    Console(width=_NEVER_WRAP).print(table)
