"""The results as tables, for a terminal or as Markdown."""

import statistics
from collections.abc import Iterator
from dataclasses import dataclass

from rich import box
from rich.console import Console
from rich.table import Column
from rich.table import Table as RichTable
from rich.text import Text

from bench.server import findings, labels
from bench.server.results import Part, Results

_FIGURES = {
    "players": "Players",
    "spectators": "Spectators",
    "played": "Actions behind each player",
    "room_actions": "Actions in the room",
    "cpu_us": "CPU per move, µs",
    "redis_percent": "Redis's share of it, %",
    "moves_per_second": "Moves a second",
    "ack_p50_ms": "To ack, median ms",
    "ack_p99_ms": "To ack, p99 ms",
    "opponent_p50_ms": "To an opponent, median ms",
    "opponent_p99_ms": "To an opponent, p99 ms",
    "spectator_p50_ms": "To a spectator, median ms",
    "spectator_p99_ms": "To a spectator, p99 ms",
    "boards_each": "Boards to each spectator",
    "resume_p50_ms": "From join to room, median ms",
    "memory_kib": "Memory per player, KiB",
    "redis_memory_kib": "Redis's part of it, KiB",
    "news_percent": "Draws and moves home, %",
    "server_busy_percent": "Server, % of a core",
    "generator_busy_percent": "Generator, % of a core",
    "crowd_busy_percent": "Spectators' process, % of a core",
    "late_p99_ms": "Generator's lateness, p99 ms",
}
_COST = ("players", "played", "cpu_us", "redis_percent", "moves_per_second", "news_percent")
_CROWD = ("spectators", "ack_p50_ms", "ack_p99_ms", "spectator_p50_ms", "spectator_p99_ms", "boards_each")
_STRAIN = ("server_busy_percent", "crowd_busy_percent", "late_p99_ms")
_PARTS: dict[Part, tuple[str, tuple[str, ...]]] = {
    Part.FLAT: ("Flat out", tuple(_FIGURES)),
    Part.PACED: ("One move a second from each player", tuple(_FIGURES)),
    Part.ROOMS: ("Ten times the rooms, at one rate of moves", _COST),
    Part.HISTORY: ("Ten times the moves already played", _COST),
    Part.RESUME: ("Resuming a seat on another node", ("room_actions", "resume_p50_ms")),
    Part.CROWD: ("Four racers and a crowd", (*_CROWD, *_STRAIN)),
    Part.CAPACITY: ("Paced players on one process", ("cpu_us", "ack_p50_ms", "ack_p99_ms", *_STRAIN)),
}


@dataclass(frozen=True, slots=True)
class Table:
    title: str
    header: list[str]
    rows: list[list[str]]


def show(results: Results, console: Console) -> None:
    for table in _tables(results):
        columns = [Column(name, justify="right" if name else "left") for name in table.header]
        drawn = RichTable(
            *columns, title=table.title, title_justify="left", title_style="bold", box=box.SIMPLE_HEAD
        )
        for row in table.rows:
            drawn.add_row(*map(Text, row))
        console.print(drawn)
    for note in _notes(results):
        console.print(Text(note))


def markdown(results: Results) -> str:
    blocks = []
    for table in _tables(results):
        lines = [table.header, ["---", *["---:"] * (len(table.header) - 1)], *table.rows]
        blocks += [f"### {table.title}", "\n".join(f"| {' | '.join(line)} |" for line in lines)]
    return "\n\n".join([*blocks, *_notes(results)])


def _tables(results: Results) -> Iterator[Table]:
    for part, (title, figures) in _PARTS.items():
        if subjects := labels.subjects(results, part):
            rows = []
            for figure in figures:
                values = [results.values(part, subject, figure) for subject in subjects]
                if any(values):
                    rows.append([_FIGURES[figure], *map(_spread, values)])
            yield Table(title, ["", *subjects.values()], rows)
    if ratios := [_ratio_row(ratio) for ratio in findings.ratios(results)]:
        yield Table("Ratios", ["", "Of the medians", "Range over the rounds"], ratios)


def _spread(values: list[float]) -> str:
    if not values:
        return "–"
    low, middle, high = map(labels.number, (min(values), statistics.median(values), max(values)))
    return middle if low == high else f"{middle} ({low}–{high})"


def _ratio_row(ratio: findings.Ratio) -> list[str]:
    rounds = ratio.by_round
    spread = f"{min(rounds):.2f}–{max(rounds):.2f}" if len(rounds) > 1 else "–"
    return [ratio.label, f"{ratio.of_medians:.2f}×", spread]


def _notes(results: Results) -> Iterator[str]:
    if held := findings.capacity(results):
        yield held
    yield from findings.doubts(results)
    yield "Each figure is the median of the rounds, with their lowest and highest in brackets."
    yield f"Measured by `{results.command}` on {results.machine}."
