"""The complete search: the only one that can prove a position lost.

It leaves out a move only where another is certainly as good:

- A card goes home at once when every copy of the card below it is home. Nothing can lie on it any more, and
  each of its twins has a foundation waiting, so any win still works with this card's moves struck out.
- With one deck and runs that move as one, a run or the waste's top card joins its successor at once, and no
  run is split. No other card could use that successor, which can still go wherever it could before.
- Empty piles are alike, and so are positions that differ only in the order of their piles.
"""

from collections.abc import Iterator
from heapq import heappop, heappush

from impatience.engine import FOUNDATION, STOCK, WASTE, Variant
from impatience.solver.budget import Budget
from impatience.solver.position import (
    DRAW_STEP,
    Position,
    Step,
    Trail,
    after,
    identity,
    run_length,
    take,
    unwind,
)

MAX_POSITIONS = 200_000
"""The search stops for good at this many, which bounds its memory."""


def joins_are_forced(variant: Variant) -> bool:
    """Whether the second rule above holds. It leaves so few choices that this search is all a game needs."""
    return variant.decks == 1 and variant.moves_runs


class ExactSearch:
    """Visits every position that can be reached, most cards home first. It can be run a little at a time."""

    def __init__(self, variant: Variant, start: Position) -> None:
        self._variant = variant
        self._joins = joins_are_forced(variant)
        self._seen: set[bytes] = set()
        self._frontier: list[tuple[int, int, Position, Trail]] = []
        self._reach(start.copy(), None)

    @property
    def lost(self) -> bool:
        return not self._frontier

    def run(self, budget: Budget, limit: int = MAX_POSITIONS) -> list[Step] | None:
        """Look at up to `limit` more positions, and return a win if there is one among them."""
        stop = min(len(self._seen) + limit, MAX_POSITIONS)
        while self._frontier:
            cards_out, _, position, trail = self._frontier[0]
            if not cards_out:
                return unwind(trail)
            if len(self._seen) >= stop or budget.spent:
                break
            heappop(self._frontier)
            for step in _gap_steps(position) if self._joins else legal_steps(self._variant, position):
                self._reach(after(position, step), (trail, step))
        return None

    def _reach(self, position: Position, trail: Trail) -> None:
        trail = settle(self._variant, position, trail)
        key = identity(position)
        if key not in self._seen:
            self._seen.add(key)
            cards_out = sum(map(len, position[:FOUNDATION]))
            heappush(self._frontier, (cards_out, len(self._seen), position, trail))


def settle(variant: Variant, position: Position, trail: Trail) -> Trail:
    """Play the forced steps on `position`, and add them to the trail."""
    decks, joins = variant.decks, joins_are_forced(variant)
    tops = [pile[-1] if pile else 0 for pile in position[:STOCK]]
    while True:
        before = trail
        for source in (WASTE, *range(variant.piles)):
            while cards := position[source]:
                count = 1
                if position[FOUNDATION][cards[-1] - 1] == decks:
                    target = FOUNDATION
                elif joins and cards[-(count := 1 if source < 0 else run_length(cards))] + 1 in tops:
                    target = tops.index(cards[-count] + 1)
                    tops[target] = cards[-1]
                else:
                    break
                step = (source, target, count)
                take(position, step)
                trail = (trail, step)
                if source != WASTE:
                    tops[source] = cards[-count - 1] if len(cards) > count else 0
        if trail is before:
            return trail


def _gap_steps(position: Position) -> Iterator[Step]:
    """The choices that are left when joins are forced: what fills an empty pile, or a draw."""
    piles = position[:STOCK]
    if b"" in piles:
        gap = piles.index(b"")
        for source, pile in enumerate(piles):
            if (count := run_length(pile)) < len(pile):
                yield source, gap, count
        if position[WASTE]:
            yield WASTE, gap, 1
    if position[STOCK]:
        yield DRAW_STEP


def legal_steps(variant: Variant, position: Position) -> Iterator[Step]:
    """Every legal move, with the first empty pile standing for them all."""
    piles, home = position[:STOCK], position[FOUNDATION]
    gap = piles.index(b"") if b"" in piles else None
    targets: dict[int, list[int]] = {}
    for target, pile in enumerate(piles):
        if pile:
            targets.setdefault(pile[-1] - 1, []).append(target)
    for source in (WASTE, *range(len(piles))):
        if not (cards := position[source]):
            continue
        if home[cards[-1] - 1] > home[cards[-1]]:
            yield source, FOUNDATION, 1
        longest = run_length(cards) if variant.moves_runs and source != WASTE else 1
        for count in range(1, longest + 1):
            for target in targets.get(cards[-count], ()):
                yield source, target, count
            if gap is not None and (source == WASTE or count < len(cards)):
                yield source, gap, count
    if position[STOCK]:
        yield DRAW_STEP
