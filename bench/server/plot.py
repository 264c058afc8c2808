"""The results as one picture."""

import statistics
from pathlib import Path

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from bench.server import labels
from bench.server.contenders import Contender
from bench.server.findings import Ratio, ratios
from bench.server.plan import HELD_P99_MS
from bench.server.results import Part, Results

_PAPER, _INK, _MUTED, _GREEN, _GREY, _RED = "#fbfaf6", "#20262a", "#667076", "#1b7f5c", "#b9c0c2", "#c2453a"
_STYLE = {
    "font.size": 10,
    "figure.constrained_layout.h_pad": 0.12,
    "figure.constrained_layout.w_pad": 0.2,
    "text.color": _INK,
    "figure.facecolor": _PAPER,
    "axes.facecolor": _PAPER,
    "axes.edgecolor": _GREY,
    "axes.titlelocation": "left",
    "axes.titlesize": 11,
    "axes.titleweight": "bold",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.spines.bottom": False,
    "xtick.bottom": False,
    "xtick.labelbottom": False,
    "ytick.left": False,
    "ytick.labelcolor": _INK,
}
_PANELS = (
    (Part.FLAT, "cpu_us", "CPU per move, flat out (µs)"),
    (Part.PACED, "cpu_us", "CPU per move, paced (µs)"),
    (Part.FLAT, "moves_per_second", "Moves a second, flat out"),
    (Part.PACED, "ack_p99_ms", "p99 to ack, paced (ms)"),
    (Part.PACED, "memory_kib", "Memory per player (KiB)"),
    (Part.CAPACITY, "ack_p99_ms", "Impatience's p99 to ack, by players (ms)"),
)


def draw(results: Results, path: Path) -> bool:
    """False if the results hold nothing to draw."""
    panels = [panel for panel in _PANELS if results.subjects(panel[0])]
    compared = list(ratios(results))
    rows = [panels[start : start + 2] for start in range(0, len(panels), 2)]
    heights = [0.8 + 0.3 * max(len(results.subjects(part)) for part, _, _ in row) for row in rows]
    heights += [0.8 + 0.3 * len(compared)] if compared else []
    if not heights:
        return False
    with matplotlib.rc_context(_STYLE):  # type: ignore[arg-type]
        figure = Figure(figsize=(12, sum(heights) + 1.2), layout="constrained")
        figure.suptitle("Four-deck races in rooms of four", x=0.017, ha="left", size=16, weight="bold")
        caption = f"Bars are medians and dots are rounds. Redis is included.\n{results.machine}"
        figure.supxlabel(caption, x=0.017, ha="left", size=8.5, color=_MUTED)
        bands = figure.subfigures(len(heights), height_ratios=heights, squeeze=False)[:, 0]
        for band, row in zip(bands, rows, strict=False):
            for column, (part, name, title) in enumerate(row, 1):
                _compare(band.add_subplot(1, 2, column, title=title), results, part, name)
        if compared:
            _ratios(bands[-1].add_subplot(title="Ratios: the line marks no difference"), compared)
        figure.savefig(path, dpi=150)
    return True


def _compare(axes: Axes, results: Results, part: Part, figure: str) -> None:
    subjects = labels.subjects(results, part)
    for row, subject in enumerate(subjects):
        values = results.values(part, subject, figure)
        middle = statistics.median(values)
        if part is Part.CAPACITY:
            colour = _GREEN if middle < HELD_P99_MS else _RED
        else:
            colour = _GREEN if subject == Contender.IMPATIENCE else _GREY
        _bar(axes, row, middle, values, colour)
        _label(axes, row, max(values), labels.number(middle))
    _name_rows(axes, list(subjects.values()))


def _ratios(axes: Axes, compared: list[Ratio]) -> None:
    for row, ratio in enumerate(compared):
        _bar(axes, row, ratio.of_medians, ratio.by_round, _GREY)
        _label(axes, row, max(1, ratio.of_medians, *ratio.by_round), f"{ratio.of_medians:.2f}×")
    axes.axvline(1, color=_INK, linewidth=1)
    _name_rows(axes, [ratio.label for ratio in compared])


def _bar(axes: Axes, row: int, length: float, rounds: list[float], colour: str) -> None:
    axes.barh(row, length, height=0.62, color=colour)
    if len(rounds) > 1:
        axes.scatter(
            rounds, [row] * len(rounds), s=14, color=_INK, edgecolors=_PAPER, linewidths=0.6, zorder=3
        )


def _label(axes: Axes, row: int, after: float, text: str) -> None:
    axes.annotate(text, (after, row), xytext=(7, 0), textcoords="offset points", va="center")


def _name_rows(axes: Axes, names: list[str]) -> None:
    axes.set_yticks(range(len(names)), names)
    axes.set_ylim(len(names) - 0.4, -0.6)
    axes.set_xlim(0, 1.18 * axes.get_xlim()[1])  # Room for the labels at the bars' ends.
