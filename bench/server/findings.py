"""What the figures come to: the ratios, the most players held, and reasons for doubt."""

from collections.abc import Iterator
from dataclasses import dataclass

from bench.server.contenders import RELEASE, Contender
from bench.server.plan import HELD_P99_MS
from bench.server.results import ALONE, BASE, TENFOLD, WATCHED, Part, Results

_SATURATED_PERCENT = 85
_DISTURBED_PERCENT = 15


@dataclass(frozen=True, slots=True)
class Comparison:
    label: str
    part: Part
    figure: str
    subject: str
    against: str


def _cpu_per_move(what: str, subject: str, against: str) -> Iterator[Comparison]:
    for part, load in ((Part.FLAT, "flat out"), (Part.PACED, "paced")):
        yield Comparison(f"CPU per move {what}, {load}", part, "cpu_us", subject, against)


_OURS, _RIVAL = Contender.IMPATIENCE, Contender.COLYSEUS_REDIS
COMPARISONS = (
    *_cpu_per_move(f"against the release {RELEASE}", _OURS, Contender.RELEASED),
    *_cpu_per_move("with reordered fields and an id, against without", Contender.REORDERED, _OURS),
    *_cpu_per_move("against Colyseus with Redis", _OURS, _RIVAL),
    *_cpu_per_move("against the bare relay", _OURS, Contender.RELAY),
    Comparison("Median to ack against Colyseus with Redis, paced", Part.PACED, "ack_p50_ms", _OURS, _RIVAL),
    Comparison("p99 to ack against Colyseus with Redis, paced", Part.PACED, "ack_p99_ms", _OURS, _RIVAL),
    Comparison("Memory per player against Colyseus with Redis", Part.PACED, "memory_kib", _OURS, _RIVAL),
    Comparison("CPU per move at ten times the rooms", Part.ROOMS, "cpu_us", TENFOLD, BASE),
    Comparison("CPU per move at ten times the moves played", Part.HISTORY, "cpu_us", TENFOLD, BASE),
    Comparison("Resuming a seat after ten times the actions", Part.RESUME, "resume_p50_ms", TENFOLD, BASE),
    Comparison("Racers' p99 to ack with a crowd, against without", Part.CROWD, "ack_p99_ms", WATCHED, ALONE),
)


@dataclass(frozen=True, slots=True)
class Ratio:
    label: str
    of_medians: float
    by_round: list[float]


def ratios(results: Results) -> Iterator[Ratio]:
    """For the comparisons of which both sides were measured."""
    for each in COMPARISONS:
        sides = [(each.part, side, each.figure) for side in (each.subject, each.against)]
        ours, theirs = (results.median(*side) for side in sides)
        if ours is not None and theirs is not None and theirs > 0:
            rounds = zip(*(results.values(*side) for side in sides), strict=False)
            yield Ratio(each.label, ours / theirs, [one / other for one, other in rounds if other > 0])


def capacity(results: Results) -> str | None:
    tried = {
        int(size): each[0]["ack_p99_ms"] for size, each in results.samples.get(Part.CAPACITY, {}).items()
    }
    if not tried:
        return None
    held = max((size for size, p99 in tried.items() if p99 < HELD_P99_MS), default=None)
    failed = min((size for size, p99 in tried.items() if p99 >= HELD_P99_MS), default=None)
    bound = f"with the 99th percentile to ack under {HELD_P99_MS} ms"
    if held is None:
        return f"One process did not hold even {failed:,} paced players {bound}."
    beyond = f"It did not hold {failed:,}." if failed else "No more were tried."
    return f"One process held {held:,} paced players {bound}. {beyond}"


def doubts(results: Results) -> Iterator[str]:
    """Where the generator, or something else on the machine, may have set a figure."""
    limited, disturbed = [], []
    for part, subjects in results.samples.items():
        for subject in subjects:
            busy, late, ack = (
                results.median(part, subject, figure) or 0
                for figure in ("generator_busy_percent", "late_p99_ms", "ack_p99_ms")
            )
            if busy > _SATURATED_PERCENT:
                limited.append(f"{part} {subject} (it used {busy:.0f}% of a core)")
            elif late > ack / 2:
                limited.append(
                    f"{part} {subject} (it sent {late:.1f} ms late at p99, of {ack:.1f} ms to ack)"
                )
            if max(results.values(part, subject, "others_busy_percent"), default=0) > _DISTURBED_PERCENT:
                disturbed.append(f"{part} {subject}")
    if limited:
        yield f"The load generator was the limit in: {'; '.join(limited)}."
    elif results.samples:
        yield "The load generator was not the limit in any part."
    if disturbed:
        yield f"Other work took over {_DISTURBED_PERCENT}% of a core in a round of: {', '.join(disturbed)}."
