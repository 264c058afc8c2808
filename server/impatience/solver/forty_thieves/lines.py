"""From a search's steps to moves for people: short, single, and checked by the engine."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from impatience.engine import FOUNDATION, STOCK, WASTE, Variant
from impatience.solver.budget import Budget
from impatience.solver.forty_thieves.position import Position, after, identity, longest_step, run_length, take
from impatience.solver.steps import Step, ferry


def spell_out(variant: Variant, start: Position, steps: Sequence[Step]) -> list[Step]:
    """The same line in legal moves: a run that cannot move as one goes by way of the empty piles."""
    if variant.moves_runs:
        return list(steps)
    position, singles = start.copy(), list[Step]()
    for step in steps:
        source, target, count = step
        spare = [pile for pile in range(variant.piles) if not position[pile] and pile != target]
        singles += ferry(source, target, count, [], spare)
        take(position, step)
    return singles


def shorten(variant: Variant, start: Position, steps: Sequence[Step], budget: Budget) -> list[Step]:
    """Legal moves that end where `steps` do, up to the order of the piles, with the detours taken out."""
    line = _without_detours(variant, start, list(steps), budget)
    line = _without_loops(start, spell_out(variant, start, line))
    return _without_detours(variant, start, line, budget)


def _without_loops(start: Position, steps: list[Step]) -> list[Step]:
    positions = list(accumulate(steps, after, initial=start))
    keys = list(map(identity, positions))
    last_visit = {key: index for index, key in enumerate(keys)}
    position, line, index = start.copy(), [], last_visit[keys[0]]
    while index < len(steps):
        # A loop may have left the piles in another order.
        source, target, count = steps[index]
        step = (_twin(positions[index], source, position), _twin(positions[index], target, position), count)
        line.append(step)
        take(position, step)
        index = last_visit[keys[index + 1]]
    return line


def _twin(position: Position, place: int, reordered: Position) -> int:
    return place if place < 0 or reordered[place] == position[place] else reordered.index(position[place])


def _without_detours(variant: Variant, start: Position, line: list[Step], budget: Budget) -> list[Step]:
    while True:
        length, position, index = len(line), start.copy(), 0
        while index < len(line) and not budget.spent:
            for end, shortcut in _shortcuts(line, index):
                if _leads_to_the_same(variant, position, line[index:end], shortcut):
                    line[index:end] = shortcut
                    break
            else:
                take(position, line[index])
                index += 1
        if len(line) == length:
            return line


def _shortcuts(line: list[Step], first: int) -> Iterator[tuple[int, list[Step]]]:
    """Shorter stretches that might replace `line[first:end]`, where the first step only parks its cards."""
    origin, stop, count = line[first]
    if stop < 0:
        return
    stayed: list[Step] = []
    parked, origin_used, stop_used = count, False, False
    for index in range(first + 1, len(line)):
        source, target, moved = line[index]
        parked += moved * ((target == stop) - (source == stop))
        if parked < 0:
            return
        origin_used |= source == origin or (target == origin and source != stop)
        if (source, target) != (stop, origin):
            stayed.append((origin if source == stop else source, origin if target == stop else target, moved))
        if not parked:
            if not origin_used:
                yield index + 1, stayed  # The cards wait where they were.
            if not stop_used and target != origin:
                yield index + 1, [(origin, target, count), *line[first + 1 : index]]  # They go straight on.
            return
        stop_used |= stop in (source, target)
        if origin_used and stop_used:
            return


def _leads_to_the_same(variant: Variant, start: Position, steps: list[Step], shortcut: list[Step]) -> bool:
    short, long = start.copy(), start.copy()
    for step in shortcut:
        if not _allowed(variant, short, step):
            return False
        take(short, step)
    for step in steps:
        take(long, step)
    return short == long


def _allowed(variant: Variant, position: Position, step: Step) -> bool:
    source, target, count = step
    cards, onto = position[source], position[target]
    if len(cards) < count or target == WASTE:
        return source == STOCK
    if target == FOUNDATION:
        return onto[cards[-1] - 1] > onto[cards[-1]]
    if count > 1:
        spare = position[:STOCK].count(b"") - (not onto)
        if source == WASTE or count > min(run_length(cards), longest_step(variant, spare)):
            return False
    return not onto or onto[-1] == cards[-count] + 1
