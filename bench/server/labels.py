"""The words and numbers that the tables and the plot share."""

from bench.server.contenders import RELEASE, Contender
from bench.server.results import ALONE, BASE, TENFOLD, WATCHED, Part, Results

_SUBJECTS: dict[str, str] = {
    Contender.IMPATIENCE: "Impatience",
    Contender.REORDERED: "Reordered, with ids",
    Contender.RELEASED: f"Release {RELEASE}",
    Contender.RELAY: "Bare relay",
    Contender.COLYSEUS: "Colyseus in memory",
    Contender.COLYSEUS_REDIS: "Colyseus with Redis",
    BASE: "Base",
    TENFOLD: "Ten times",
    ALONE: "No crowd",
    WATCHED: "Crowd",
}


def subjects(results: Results, part: Part) -> dict[str, str]:
    """What a part compared, in order, with their labels."""
    found = results.subjects(part)
    if part is Part.CAPACITY:
        return {size: f"{int(size):,}" for size in sorted(found, key=int)}
    return {subject: label for subject, label in _SUBJECTS.items() if subject in found}


def number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 or value == int(value) else f"{value:.1f}"
