"""What the scenarios came to, as a table."""

from dataclasses import dataclass
from statistics import median

from bench.server.results import latencies
from bench.stalls.node import LONGEST_HOLD_MS, Holds
from bench.stalls.sockets import Answers

MOST_SLOWDOWN = 2
_COLUMNS = ("p99 / quiet", "Hold, CPU ms", "Hold, clock ms", "GC, ms", "Served", "Limited", "Largest, KB")


def p99(seconds: list[float]) -> float:
    return latencies("ack", seconds)["ack_p99_ms"]


def typical_p99(spells: list[list[float]]) -> float:
    """Not that of them all together, which one disturbed spell would raise, to every scenario's credit."""
    return median(map(p99, spells))


@dataclass(frozen=True, slots=True)
class Episode:
    title: str
    to_ack: list[float]
    holds: Holds
    answers: Answers

    def slowdown(self, quiet_p99: float) -> float:
        return p99(self.to_ack) / quiet_p99

    def misses(self, quiet_p99: float) -> bool:
        return self.slowdown(quiet_p99) > MOST_SLOWDOWN or self.holds.processor > LONGEST_HOLD_MS

    def cells(self, quiet_p99: float) -> list[str]:
        figures = f"{self.slowdown(quiet_p99):.1f}", *(f"{ms:.1f}" for ms in self.holds)
        counts = self.answers.served.total(), self.answers.limited, round(self.answers.largest / 1000)
        return [*figures, *map(str, counts)]


def heading() -> str:
    return "  ".join([*_COLUMNS, "  Scenario"])


def line(episode: Episode, quiet_p99: float) -> str:
    cells = (cell.rjust(len(name)) for cell, name in zip(episode.cells(quiet_p99), _COLUMNS, strict=True))
    return "  ".join([*cells, f"{'!' if episode.misses(quiet_p99) else ' '} {episode.title}"])


def summary(episodes: list[Episode], spells: list[list[float]]) -> str:
    quiet_p99 = typical_p99(spells)
    noise = [p99(spell) / quiet_p99 for spell in spells]
    slow = sum(episode.slowdown(quiet_p99) > MOST_SLOWDOWN for episode in episodes)
    by_processor = sum(episode.holds.processor > LONGEST_HOLD_MS for episode in episodes)
    by_clock = sum(episode.holds.clock > LONGEST_HOLD_MS for episode in episodes)
    return (
        f"The quiet p99 was {quiet_p99:.1f} ms, and its {len(spells)} spells had {min(noise):.1f} to "
        f"{max(noise):.1f} times that. Of {len(episodes)} scenarios, {slow} more than doubled it. "
        f"{by_processor} held the loop for over {LONGEST_HOLD_MS} ms of CPU time, "
        f"and {by_clock} by the clock."
    )


def markdown(episodes: list[Episode], quiet_p99: float) -> str:
    """The worst first."""
    rows = [["Scenario", *_COLUMNS], ["---", *["---:"] * len(_COLUMNS)]]
    for episode in sorted(episodes, key=lambda each: -each.slowdown(quiet_p99)):
        rows.append([episode.title, *episode.cells(quiet_p99)])
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)
