"""The chance of winning along a game, for someone who sees no hidden card, and what made it move.

The chance is how often a careful player wins from a position, with the unseen cards shuffled. It is sampled
at both ends of each turn. A change within a turn is the player's doing, and one as a card is shown is luck.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from impatience.engine import Game, Move
from impatience.solver.budget import Budget
from impatience.solver.families import searcher_for
from impatience.solver.searcher import Trial
from impatience.solver.smoothing import smooth

_BATCH = 12
_MOST_GAMES = 400
"""From each position, to draw the chart."""
_ALL_GAMES = 8000
"""From all of them together, so that a long game's chart takes seconds."""
_MOST_GAMES_TO_CONFIRM = 600
_SUSPECTS = 12
MOST_MISTAKES = 5
_LEAST_MISTAKE = 0.03
_LEAST_SWING = 0.12
_DRIFT = 0.035
"""How far the chance usually moves from one end of a turn to the next. It says how much to smooth."""
_SLOPE = 0.03
"""The log-odds that a unit of cost is roughly worth. It only picks the turns that get a closer look."""


@dataclass(frozen=True, slots=True)
class Chance:
    moves: int
    """After how many of the player's moves."""
    chance: float


@dataclass(frozen=True, slots=True)
class Mistake:
    """The player's moves from number `moves` up to `until`. With none between, they drew too soon."""

    moves: int
    until: int
    before: float
    after: float
    better: tuple[Move, ...]
    """What to play instead."""
    proved: bool = False
    """Whether these moves are proved to have turned a winnable game into a lost one."""


@dataclass(frozen=True, slots=True)
class Swing:
    """What the card that was shown after so many moves did to the chance."""

    moves: int
    before: float
    after: float


@dataclass(frozen=True, slots=True)
class Estimate:
    chances: tuple[Chance, ...] = ()
    mistakes: tuple[Mistake, ...] = ()
    luck: tuple[Swing, ...] = ()


@dataclass(slots=True, eq=False)
class _Sample:
    """The games played from one position."""

    trial: Trial
    wins: int = 0
    games: int = 0

    def play(self) -> None:
        self.wins += self.trial(self.games, _BATCH)
        self.games += _BATCH

    @property
    def chance(self) -> float:
        return self.wins / self.games

    @property
    def variance(self) -> float:
        tempered = (self.wins + 1) / (self.games + 2)
        return tempered * (1 - tempered) / self.games


@dataclass(frozen=True, slots=True, eq=False)
class _Change:
    """From one sample to the next, by the player's moves from number `moves` up to `until`."""

    moves: int
    until: int
    before: _Sample
    after: _Sample
    better: tuple[Move, ...] | None = None
    """What a careful player would have done. None for a draw."""
    regret: float = 0
    """How much worse than theirs the player's position looks."""
    shown_at: int | None = None

    def includes(self, move: int | None) -> bool:
        """A draw that ends a turn counts as part of it."""
        return move is not None and (self.moves <= move < self.until or move == self.shown_at)

    @property
    def drop(self) -> float:
        return self.before.chance - self.after.chance

    @property
    def variance(self) -> float:
        return self.before.variance + self.after.variance

    def is_beyond(self, least: float, deviations: float) -> bool:
        return abs(self.drop) >= max(least, deviations * math.sqrt(self.variance))


def estimate(game: Game, budget: Budget, head_start: int = 0, lost_at: int | None = None) -> Estimate:
    """It runs from the head start to the last hidden card, and is empty if there was too little time.

    `lost_at` is the move that is proved to have lost the game, if one is.
    """
    sample_of = cache(_Sample)
    turns = [
        _Change(
            turn.moves,
            turn.until,
            sample_of(turn.careful),
            sample_of(turn.actual),
            turn.better,
            turn.regret,
            turn.shown_at,
        )
        for turn in searcher_for(game.variant).turns(game, head_start)
    ]
    draws = [
        _Change(one.shown_at, one.shown_at + 1, one.after, next_.before)
        for one, next_ in pairwise(turns)
        if one.shown_at is not None
    ]
    samples = list(dict.fromkeys(sample for turn in turns for sample in (turn.before, turn.after)))
    _play(samples, min(_MOST_GAMES, _ALL_GAMES // max(len(samples), 1)), budget.part(budget.left / 2))
    if not samples or not samples[-1].games:
        return Estimate()
    mistakes, swings = _confirmed(turns, draws, budget)
    marked = {change.after for change in (*mistakes, *swings)}
    chance = _smoothed(samples, marked)
    chance.update({end: end.chance for mark in (*mistakes, *swings) for end in (mark.before, mark.after)})
    points = {turn.shown_at or turn.until: chance[turn.after] for turn in turns}
    points |= {turn.moves: chance[turn.before] for turn in turns}
    points |= {draw.until: chance[draw.after] for draw in draws} | {head_start: chance[samples[0]]}
    return Estimate(
        tuple(Chance(moves, round(points[moves], 3)) for moves in sorted(points)),
        tuple(
            Mistake(turn.moves, turn.until, *_ends(turn), turn.better or (), turn.includes(lost_at))
            for turn in mistakes
        ),
        tuple(Swing(draw.moves, *_ends(draw)) for draw in swings),
    )


def _play(samples: Sequence[_Sample], games: int, budget: Budget) -> None:
    """Bring each sample up to so many games, evenly, for as long as there is time."""
    while short := [sample for sample in samples if sample.games < games]:
        fewest = min(sample.games for sample in short)
        for sample in short:
            if budget.spent:
                return
            if sample.games == fewest:
                sample.play()


def _confirmed(
    turns: list[_Change], draws: list[_Change], budget: Budget
) -> tuple[list[_Change], list[_Change]]:
    """The mistakes and the swings of luck that stand out from the noise after a closer look."""
    turns = [turn for turn in turns if turn.before is not turn.after]
    for suspects, share in ((_SUSPECTS, 0.5), (MOST_MISTAKES + 1, 1)):
        turns = sorted(turns, key=_likely_drop, reverse=True)[:suspects]
        draws = [draw for draw in draws if draw.is_beyond(_LEAST_SWING, 2.5)]
        draws = sorted(draws, key=lambda draw: abs(draw.drop), reverse=True)[: suspects // 2]
        ends = dict.fromkeys(end for change in (*turns, *draws) for end in (change.before, change.after))
        _play(list(ends), round(_MOST_GAMES_TO_CONFIRM * share), budget.part(budget.left * share))
    mistakes = [turn for turn in turns if turn.drop > 0 and turn.is_beyond(_LEAST_MISTAKE, 2)]
    mistakes = sorted(mistakes, key=lambda turn: turn.drop, reverse=True)[:MOST_MISTAKES]
    swings = [draw for draw in draws if draw.is_beyond(_LEAST_SWING, 3)]
    return sorted(mistakes, key=lambda turn: turn.moves), sorted(swings, key=lambda draw: draw.moves)


def _likely_drop(turn: _Change) -> float:
    """The drop that was measured and the one that the position's looks suggest, each by how sure it is."""
    chance = (turn.before.wins + turn.after.wins + 1) / (turn.before.games + turn.after.games + 2)
    guess = _SLOPE * turn.regret * chance * (1 - chance)
    doubt = (abs(guess) / 2 + 0.015) ** 2
    return guess + (turn.drop - guess) * doubt / (doubt + turn.variance)


def _smoothed(samples: list[_Sample], jumps: set[_Sample]) -> dict[_Sample, float]:
    drifts = [1.0 if sample in jumps else _DRIFT**2 for sample in samples]
    readings = [(sample.chance, sample.variance) for sample in samples]
    return dict(zip(samples, smooth(readings, drifts), strict=True))


def _ends(change: _Change) -> tuple[float, float]:
    return round(change.before.chance, 3), round(change.after.chance, 3)
