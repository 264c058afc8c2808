"""Positions and steps, to and from `solver_core/src/alternating/table.rs`."""

from collections.abc import Iterable

from impatience.engine import DRAW, WASTE, Game, Move
from impatience.engine.cards import SUITS
from impatience.engine.moves import CELLS
from impatience.solver import core
from impatience.solver.steps import Step, ferry

MAX_PILES = 8


def table(game: Game) -> bytes:
    variant = game.variant
    if variant.piles > MAX_PILES or variant.decks > 1:
        raise ValueError(
            f"The solver takes games like {variant.name} with one deck and up to {MAX_PILES} piles."
        )
    unseen = 0 if game.passes else game.stock_left
    face_down = game.face_down or [0] * variant.piles
    return b"".join(
        [
            core.numbers(not game.cells, variant.piles, variant.draws, len(game.waste), unseen),
            bytes(core.CODES[card] if card else 0 for card in game.cells).ljust(len(CELLS), b"\0"),
            bytes(game.foundations[suit][0] for suit in SUITS),
            *(
                core.numbers(down, len(pile)) + core.encode(pile)
                for down, pile in zip(face_down, game.tableau, strict=True)
            ),
            core.numbers(len(game.waste) + game.stock_left),
            core.encode([*game.waste, *game.stock]),
        ]
    )


def spell_out(start: Game, steps: Iterable[Step]) -> tuple[Move, ...]:
    game = start.copy()
    for source, target, count in steps:
        if source == WASTE:
            moves = [*[DRAW] * (count - 1), Move(WASTE, target)]
        elif count > 1 and not game.variant.moves_runs:
            cells = [cell for cell, card in zip(CELLS, game.cells, strict=True) if card is None]
            gaps = [pile for pile, cards in enumerate(game.tableau) if not cards and pile != target]
            moves = [Move(*step) for step in ferry(source, target, count, cells, gaps)]
        else:
            moves = [Move(source, target, count)]
        for move in moves:
            game.push(move)
    return tuple(game.history[len(start.history) :])
