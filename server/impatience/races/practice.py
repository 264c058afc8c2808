"""The position in a finished race that someone has chosen to practise from."""

from impatience.engine import Game, IllegalMoveError
from impatience.engine.results import best_attempt, standing_actions
from impatience.protocol.documents import RaceRecord, RunRecord
from impatience.protocol.parsing import parse_action
from impatience.protocol.refusals import Refusal, RefusedError, require
from impatience.protocol.requests import PracticeChoice
from impatience.races.model import Practice
from impatience.runtime.steps import Steps

MOST_MOVES = 3000
"""A room holds them all, and each node that serves it plays them."""


def chosen_position(record: RaceRecord, run: RunRecord, choice: PracticeChoice) -> Steps[Practice]:
    moves = _played(run, choice)
    for move in choice.line:
        yield
        moves.append(parse_action([move], 1))
    require(len(moves) <= MOST_MOVES, Refusal.POSITION_TOO_DEEP, most=MOST_MOVES)
    game = Game.from_seed(record.variant, record.seed)
    try:
        for move in moves:
            yield
            game.push(move)
    except IllegalMoveError as error:
        raise RefusedError(error.why, **error.params) from None
    require(game.status == "playing", Refusal.POSITION_IS_OVER)
    return Practice(record.race, run.player, tuple(moves))


def _played(run: RunRecord, choice: PracticeChoice) -> list[str]:
    actions = [action for _, action in run.timeline]
    if choice.seq is None:
        moves = best_attempt(actions)
    else:
        require(choice.seq <= len(actions), Refusal.NO_SUCH_POSITION, field="seq", most=len(actions))
        moves = " ".join(standing_actions(actions[: choice.seq])).split()
    require((choice.moves or 0) <= len(moves), Refusal.NO_SUCH_POSITION, field="moves", most=len(moves))
    return moves[: choice.moves]
