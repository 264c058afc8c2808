"""One racer's play in one race."""

import re
import sys
from array import array
from collections.abc import MutableSequence, Sequence
from dataclasses import dataclass, field

from pydantic_core import to_json

from impatience.engine import DRAW, Card, Game, IllegalMoveError, Move, parse_move
from impatience.engine.results import best_attempt
from impatience.protocol.refusals import Refusal, RefusedError, require
from impatience.protocol.terms import RunStatus, Undo
from impatience.solver.levels import Level

_STRETCH_OF_EQUAL_BYTES = re.compile(rb"(.)\1*", re.DOTALL)
_MOST_CURVE_POINTS = 400


@dataclass(slots=True)
class Run:
    """A board, and the actions that led to it: each is `undo`, `restart`, or moves parted by spaces."""

    name: str
    bot: Level | None
    undo: Undo
    game: Game
    program: bool = False
    status: RunStatus = "playing"
    ended_ms: int | None = None
    best_home: int = 0
    best_ms: int = 0
    """When `best_home` was first reached."""
    seen: int = 0
    """Which hidden cards the player has ever been shown. See `Rules.seen_with`."""
    moves_made: int = 0
    """Every move, those taken back too."""
    head_start: int = 0
    """In practice from a position, how many of the game's moves were made for the player."""
    undoable: list[int] = field(default_factory=list)
    """The number of moves in each action that can still be undone."""
    # For each action: itself, its time, the cards home after it, and its mark (see `Rules.mark`).
    # Flat columns keep a long run small, and quick to snapshot.
    actions: list[str] = field(default_factory=list)
    times: MutableSequence[int] = field(default_factory=lambda: array("q"))
    homes: bytearray = field(default_factory=bytearray)
    marks: bytearray = field(default_factory=bytearray)
    _best_attempt_moves: int | None = field(default=None, compare=False)
    _home_changes: list[int] = field(default_factory=list, compare=False)
    """The indexes at which `homes` changes, as far as `curve` has looked."""
    _curve_json: tuple[int, bytes] = field(default=(0, b"[]"), compare=False)
    """With the number of changes that it was made of."""

    @property
    def seq(self) -> int:
        return len(self.actions)

    def begin_after(self, moves: Sequence[str]) -> None:
        """Give a new run a head start, which no undo or restart goes behind."""
        game = self.game
        for move in moves:
            shown = game.perform(parse_move(move))
            self.seen = game.rules.seen_with(self.seen, game.rules.mark(game, shown))
            self.best_home = max(self.best_home, game.home)
        self.head_start = len(moves)

    def check(self, action: str) -> bool:
        """Refuse an action that cannot be taken, and tell whether it ends the run. Changes nothing."""
        game = self.game
        if action == "undo":
            require(self.undo != "none", Refusal.UNDO_IS_OFF)
            is_final = Refusal.SHOWING_IS_FINAL if game.face_down else Refusal.DRAW_IS_FINAL
            require(self.undoable or len(game.history) == self.head_start, is_final)
            require(self.undoable, Refusal.NOTHING_TO_UNDO)
            return False
        if action == "restart":
            require(self.undo == "free", Refusal.RESTART_IS_OFF)
            return False
        try:
            # While the stock lasts no run can end, so a single move need not be tried out.
            if " " not in action and game.drawn + game.variant.draws < len(game.pack):
                game.rules.check(game, parse_move(action))
                return False
            return self._would_end(list(map(parse_move, action.split())))
        except IllegalMoveError as error:
            raise RefusedError(error.why, **error.params) from None

    def apply(self, action: str, ms: int) -> None:
        game = self.game
        shown: tuple[Card, ...] = ()
        if self.times and ms < self.times[-1]:
            ms = self.times[-1]  # Redis's clock has been set back.
        if action == "undo":
            for _ in range(self.undoable.pop()):
                game.pop()
        elif action == "restart":
            head_start, game = game.history[: self.head_start], Game(game.deal)
            for earlier in head_start:
                game.perform(earlier)
            self.game = game
            self.undoable.clear()
        else:
            if " " in action:
                moves = action.split()
                shown, count = [game.perform(parse_move(move)) for move in moves][-1], len(moves)
            else:
                shown, count = game.perform(parse_move(action)), 1
            self.moves_made += count
            if self._is_final(shown):
                self.undoable.clear()
            else:
                self.undoable.append(count)
        home, mark = len(game.homed), game.rules.mark(game, shown)
        if home > self.best_home:
            self.best_home, self.best_ms = home, ms
        if shown:
            self.seen = game.rules.seen_with(self.seen, mark)
        # Nearly every action is one of a few hundred single moves, which all runs can share.
        self.actions.append(action if " " in action else sys.intern(action))
        self.times.append(ms)
        self.homes.append(home)
        self.marks.append(mark)

    def end(self, ms: int) -> None:
        if self.status == "playing":
            status = self.game.status
            self.status = "finished" if status == "playing" else status
            self.ended_ms = max(ms, self.times[-1]) if self.times else ms

    def best_attempt_moves(self) -> int:
        """For a run that has ended: the number of moves that its result rests on."""
        if self._best_attempt_moves is None:
            reached = self.homes.find(self.best_home)
            ends_at_its_best = self.game.home == self.best_home and "restart" not in self.actions[reached:]
            if ends_at_its_best and not self.head_start:
                self._best_attempt_moves = len(self.game.history)
            else:
                self._best_attempt_moves = len(best_attempt([action for _, action in self.timeline()]))
        return self._best_attempt_moves

    def timeline(self) -> list[tuple[int, str]]:
        """The actions with their times, for the record, which always starts from the deal.

        So a head start is written as moves at 0 ms, and a restart after it as the undos that it comes to.
        """
        own = list(zip(self.times, self.actions, strict=True))
        if not self.head_start:
            return own
        entries, standing = [(0, move.text) for move in self.game.history[: self.head_start]], 0
        for ms, action in own:
            if action == "restart":
                entries += [(ms, "undo")] * standing
                standing = 0
            else:
                entries.append((ms, action))
                standing += -1 if action == "undo" else 1
        return entries

    def cards_shown(self, seq: int) -> tuple[Card, ...]:
        """The hidden cards that action `seq` showed."""
        return self.game.rules.cards_marked(self.game.deal, self.actions[seq - 1], self.marks[seq - 1])

    def curve(self) -> list[tuple[int, int]]:
        """The time and the cards home, at each change. Endless undoing is thinned out."""
        changes = self._find_home_changes()
        stride = len(changes) // _MOST_CURVE_POINTS + 1
        return [(self.times[index], self.homes[index]) for index in changes[::-stride][::-1]]

    def curve_json(self) -> bytes:
        """Kept, since the curves of a full room take longer to make than all the rest of its snapshot."""
        if (changes := len(self._find_home_changes())) != self._curve_json[0]:
            self._curve_json = changes, to_json(self.curve())
        return self._curve_json[1]

    def _find_home_changes(self) -> list[int]:
        changes = self._home_changes
        start = changes.pop() if changes else len(self.homes) - len(self.homes.lstrip(b"\0"))
        changes += [stretch.start() for stretch in _STRETCH_OF_EQUAL_BYTES.finditer(self.homes, start)]
        return changes

    def _would_end(self, moves: list[Move]) -> bool:
        game = self.game
        require(not (game.rules.draws_alone and len(moves) > 1 and DRAW in moves), Refusal.DRAW_NOT_ALONE)
        shown = game.push_action(moves)
        status = game.status
        for _ in moves:
            game.pop()
        return status == "won" or (status == "lost" and self._is_final(shown))

    def _is_final(self, shown: tuple[Card, ...]) -> bool:
        """Whether the undo setting keeps an action that showed these, and all before it, for good."""
        return self.undo == "none" or (self.undo == "safe" and bool(shown))
