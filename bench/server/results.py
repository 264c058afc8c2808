"""What a run found, as it is saved."""

import math
import statistics
from collections.abc import Sequence
from enum import StrEnum

from pydantic import BaseModel

Sample = dict[str, float]
"""One trial's figures, by name."""

# What the parts compare, where it is not contenders.
BASE, TENFOLD = "1x", "10x"
ALONE, WATCHED = "alone", "watched"


class Part(StrEnum):
    FLAT = "flat"
    PACED = "paced"
    ROOMS = "rooms"
    HISTORY = "history"
    RESUME = "resume"
    CROWD = "crowd"
    CAPACITY = "capacity"


class Results(BaseModel):
    command: str
    machine: str
    samples: dict[Part, dict[str, list[Sample]]] = {}
    """For each part, and each thing that it compares, a sample from every round."""

    def add(self, part: Part, subject: str, sample: Sample) -> None:
        self.samples.setdefault(part, {}).setdefault(subject, []).append(sample)

    def subjects(self, part: Part) -> list[str]:
        return list(self.samples.get(part, {}))

    def values(self, part: Part, subject: str, figure: str) -> list[float]:
        return [sample[figure] for sample in self.samples.get(part, {}).get(subject, []) if figure in sample]

    def median(self, part: Part, subject: str, figure: str) -> float | None:
        values = self.values(part, subject, figure)
        return statistics.median(values) if values else None


def latencies(name: str, seconds: Sequence[float]) -> Sample:
    """The median and the 99th percentile, by nearest rank, as `<name>_p50_ms` and `<name>_p99_ms`."""
    ordered = sorted(seconds)
    ranks = (50, 99) if ordered else ()
    return {f"{name}_p{rank}_ms": 1000 * ordered[math.ceil(len(ordered) * rank / 100) - 1] for rank in ranks}
