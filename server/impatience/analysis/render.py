"""What the solver found, as a message."""

from impatience.protocol import replies
from impatience.solver.review import Mistake, Review


def review_message(race: str, player: str, moves: list[str], found: Review) -> replies.Review:
    return replies.Review(
        race=race,
        player=player,
        moves=moves,
        winnable_until=found.winnable_until,
        line=None if found.line is None else [move.text for move in found.line],
        blunder=found.blunder.text if found.blunder else None,
        proved=found.proved,
        chances=[replies.Chance(moves=point.moves, chance=point.chance) for point in found.chances],
        mistakes=[_mistake(mistake) for mistake in found.mistakes],
        luck=[replies.Swing(moves=draw.moves, before=draw.before, after=draw.after) for draw in found.luck],
    )


def _mistake(mistake: Mistake) -> replies.Mistake:
    return replies.Mistake(
        moves=mistake.moves,
        until=mistake.until,
        before=mistake.before,
        after=mistake.after,
        better=[move.text for move in mistake.better],
        proved=mistake.proved,
    )
