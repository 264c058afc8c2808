"""Positions in the compact form that the searches share.

Cards have the core's numbers, so `card + 1` is the one that a card may lie on, and `card - 1` the one that it
follows home.

A position is a list of byte strings that the engine's place numbers index: the piles, then the stock, the
waste and the foundations, whose numbers are negative. Each pile, the stock included, has its top card last.
`position[FOUNDATION][card]` counts the copies of a card that are home. Rank 0 counts as all home, so that an
ace is no special case.
"""

from impatience.engine import FOUNDATION, STOCK, WASTE, Game, Sight, Variant
from impatience.solver.core import encode, numbers
from impatience.solver.steps import Step

Position = list[bytes]

DRAW_STEP: Step = (STOCK, WASTE, 1)
MAX_PILES = 24
"""As in `solver_core/src/rules.rs`."""


def visible(sight: Sight) -> Position:
    """The position as a player knows it: its stock holds the unseen cards, sorted."""
    home = bytearray(64)
    for suit, heights in enumerate(sight.foundations):
        for height in heights:
            for card in range(16 * suit, 16 * suit + height + 1):
                home[card] += 1
    return [*map(encode, sight.tableau), encode(sight.unseen), encode(sight.waste), bytes(home)]


def position_of(game: Game) -> Position:
    position = visible(Sight.of(game))
    position[STOCK] = encode(reversed(game.stock))
    return position


def table(variant: Variant, position: Position) -> bytes:
    """The position, for the core."""
    if variant.piles > MAX_PILES:
        raise ValueError(
            f"The solver takes games of up to {MAX_PILES} piles, and {variant.name} has {variant.piles}."
        )
    full_stock = variant.cards - variant.piles * variant.depth
    rules = numbers(variant.decks, variant.piles, variant.moves_runs, full_stock)
    return rules + b"".join(numbers(len(cards)) + cards for cards in position)


def identity(position: Position) -> bytes:
    """Equal for two positions of one deal exactly when they differ only in the order of their piles."""
    return b"\0".join([*sorted(position[:STOCK]), position[WASTE], b"%d" % len(position[STOCK])])


def run_length(pile: bytes) -> int:
    """How many cards at the top of a pile run down in suit."""
    length = 1
    while length < len(pile) and pile[-length - 1] == pile[-length] + 1:
        length += 1
    return length


def longest_step(variant: Variant, spare_piles: int) -> int:
    """The longest run that can be moved with this many empty piles to rest cards in."""
    return 13 if variant.moves_runs else 1 << spare_piles


def take(position: Position, step: Step) -> None:
    """Change `position` by a step that is known to be legal."""
    source, target, count = step
    cards = position[source]
    position[source] = cards[:-count]
    if target == FOUNDATION:
        home = bytearray(position[FOUNDATION])
        home[cards[-1]] += 1
        position[FOUNDATION] = bytes(home)
    else:
        position[target] += cards[-count:]


def after(position: Position, step: Step) -> Position:
    following = position.copy()
    take(following, step)
    return following


def commits(position: Position, step: Step) -> bool:
    """Whether no later move can undo this step. A game has only so many of these, so each is progress."""
    source, target, count = step
    cards = position[source]
    return source < 0 or target < 0 or (count < len(cards) and cards[-count - 1] != cards[-count] + 1)
