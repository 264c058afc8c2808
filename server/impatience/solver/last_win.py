"""Where a game went wrong: the last position from which a win is found, and the move played there."""

from dataclasses import dataclass

from impatience.engine import Game, Move
from impatience.solver.budget import Budget
from impatience.solver.solving import solve_within, winning_line
from impatience.solver.steps import as_step, way_back, wins


@dataclass(frozen=True, slots=True)
class LastWin:
    winnable_until: int | None
    """After how many of the player's moves a win was last found. None if not even from the deal."""
    line: tuple[Move, ...] | None
    """A win from there."""
    blunder: Move | None
    """What the player did there instead, if they moved again."""
    proved: bool
    """Whether the position after the blunder is proved lost; or the deal, if no win was found at all."""


def last_win(game: Game, budget: Budget) -> LastWin:
    """Bisect the game, and again with more patience for as long as the answer is not proved."""
    search, end = budget.sparing(0.1), len(game.history)
    bounds, patience = _Bounds(game), search.left / 100
    # A player who gave up or ran out of time may have made no mistake.
    bounds.probe(end, search.part(patience))
    if bounds.won < 0 < bounds.lost:
        bounds.probe(0, search.part(search.left / 2))
    while bounds.lost - bounds.won > 1 and not search.spent:
        doubted = bounds.lost
        while doubted - bounds.won > 1 and not search.spent:
            middle = (bounds.won + doubted) // 2
            if not bounds.probe(middle, search.part(patience)):
                doubted = min(middle, bounds.lost)
        patience *= 2
    won, proved = bounds.won, bounds.won + 1 == bounds.lost <= end
    if won < 0:
        return LastWin(None, None, None, proved)
    position, moves = _rewound(game, won), bounds.line
    if bounds.retraces and (fresh := solve_within(position, budget.part(budget.left / 2)).moves):
        moves = min(moves, list(fresh), key=len)
    line = winning_line(position, list(map(as_step, moves)), budget)
    return LastWin(won, line, game.history[won] if won < end else None, proved)


class _Bounds:
    """What is known of a game: it could be won after `won` moves, by `line`, and could not after `lost`.

    Every position before a winnable one is winnable, and every position after a lost one is lost. A move
    that can be undone changes neither, so it never gets the blame.
    """

    def __init__(self, game: Game) -> None:
        self._game = game
        replayed, self._ways_back = Game(game.deal), []
        for move in game.history:
            self._ways_back.append(way_back(replayed, move))
            replayed.perform(move)
        self.won, self.lost = -1, len(game.history) + 1
        self.line: list[Move] = []
        self.retraces = False
        """Whether the line begins by undoing some of the player's moves."""

    def probe(self, moves: int, budget: Budget) -> bool:
        """Solve the position after so many moves, and say whether a win was found."""
        game = _rewound(self._game, moves)
        solution = solve_within(game, budget)
        if solution.moves is not None:
            self.won, self.line, self.retraces = moves, list(solution.moves), False
            self._follow_the_player(game)
        elif solution.verdict == "lost":
            self.lost = moves
            while self.lost and self._ways_back[self.lost - 1]:
                self.lost -= 1
        return solution.moves is not None

    def _follow_the_player(self, game: Game) -> None:
        """Carry the win past each move that can be undone, or that the line makes anyway."""
        for move in self._game.history[self.won :]:
            game.push(move)
            if self.line[0] == move:
                del self.line[0]
            elif back := self._ways_back[self.won]:
                self.line.insert(0, back)
                self.retraces = True
            elif move in self.line and wins(game, rest := _without(self.line, move)):
                self.line = rest
            else:
                return
            self.won += 1


def _without(line: list[Move], move: Move) -> list[Move]:
    index = line.index(move)
    return line[:index] + line[index + 1 :]


def _rewound(game: Game, moves: int) -> Game:
    earlier = game.copy()
    while len(earlier.history) > moves:
        earlier.pop()
    return earlier
