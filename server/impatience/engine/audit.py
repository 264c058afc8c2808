"""Works a race's result out again from its timelines, and finds what its record claims wrongly."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

from impatience.engine.deals import Deal
from impatience.engine.errors import EngineError, RecordError, quoted
from impatience.engine.game import Game
from impatience.engine.moves import DRAW, Move, parse_move
from impatience.engine.results import Result, places, winners

Fields = dict[str, Any]

_UNDO_RULES = ("free", "safe", "none")
_GHOST = -1


@dataclass(frozen=True, slots=True)
class Discrepancy:
    seat: int | None
    """The index of the player whom it concerns, or None for the race as a whole."""
    field: str
    cause: str


class _FalseClaimError(Exception):
    def __init__(self, field: str, cause: str) -> None:
        self.field, self.cause = field, cause


def discrepancies(deal: Deal, race: Fields, players: list[Fields]) -> list[Discrepancy]:
    """At most one for each player. Each player's `moves` are parsed, or None if they cannot be.

    Places are judged only if every run is sound, since they rest on all.
    """
    found, results = [], {}
    try:
        undo = _undo_rule(race)
        for seat, player in enumerate(players):
            try:
                results[seat] = _result_of_run(deal, undo, player)
            except _FalseClaimError as claim:
                found.append(Discrepancy(seat, claim.field, claim.cause))
        if found:
            return found
        _expect(race, "duration_ms", max(player["ended_ms"] for player in players), "the last run's end")
        if race.get("ghost") is not None:
            results[_GHOST] = _result_of_ghost(deal, race["ghost"])
    except _FalseClaimError as claim:
        return [Discrepancy(None, claim.field, claim.cause)]
    return list(_false_standings(players, results))


class _Run:
    """A board that takes a timeline's actions, under an undo rule."""

    def __init__(self, deal: Deal, undo: str) -> None:
        self.game = Game(deal)
        self.best_home = self.best_ms = self.last_ms = 0
        self._undo = undo
        self._undoable: list[int] = []

    @property
    def is_over(self) -> bool:
        """Whether the latest action ended the run, with no word from the player."""
        if self._undoable:
            return self.game.home == self.game.variant.cards
        return self.game.status != "playing"

    def take(self, ms: int, action: str) -> None:
        if self.is_over:
            raise RecordError("The run had already ended.")
        if ms < self.last_ms:
            raise RecordError(f"Its time goes back from {self.last_ms} to {ms}.")
        if action == "undo":
            self._take_back()
        elif action == "restart":
            self._restart()
        else:
            self._play([parse_move(move) for move in action.split()])
        self.last_ms = ms
        if self.game.home > self.best_home:
            self.best_home, self.best_ms = self.game.home, ms

    def _take_back(self) -> None:
        if not self._undoable:
            raise RecordError(f'There is nothing to take back under the undo rule "{self._undo}".')
        for _ in range(self._undoable.pop()):
            self.game.pop()

    def _restart(self) -> None:
        if self._undo != "free":
            raise RecordError(f'The undo rule "{self._undo}" allows no restart.')
        self.game, self._undoable = Game(self.game.deal), []

    def _play(self, moves: list[Move]) -> None:
        if not moves:
            raise RecordError("It holds no move.")
        if self.game.rules.draws_alone and DRAW in moves and len(moves) > 1:
            raise RecordError("A draw must be alone in its action.")
        shown = self.game.push_action(moves)
        if self._undo == "none" or (self._undo == "safe" and shown):
            self._undoable.clear()
        else:
            self._undoable.append(len(moves))


def _undo_rule(race: Fields) -> str:
    undo = _folded(race.get("undo"))
    if undo not in _UNDO_RULES:
        raise _FalseClaimError("undo", f'{_claim(race, "undo")}, but must be "free", "safe" or "none".')
    return str(undo)


def _result_of_run(deal: Deal, undo: str, player: Fields) -> Result:
    run = _played(deal, undo, player.get("timeline"))
    removed, cut_short = _flag(player, "removed"), _flag(player, "cut_short")
    status = "finished" if removed or run.game.status == "playing" else run.game.status
    _expect_moves(player["moves"], run.game.history)
    _expect(player, "status", status, "a removal" if removed else "the timeline")
    _expect(player, "home", run.best_home, "the timeline")
    _expect(player, "time_ms", run.best_ms, "the timeline")
    if run.is_over:
        _expect(player, "ended_ms", run.last_ms, "the timeline")
    elif not _is_count(player.get("ended_ms")) or player["ended_ms"] < run.last_ms:
        cause = f"{_claim(player, 'ended_ms')}, but the run lasted until {run.last_ms} at least."
        raise _FalseClaimError("ended_ms", cause)
    if cut_short and (run.is_over or not player.get("bot")):
        raise _FalseClaimError("cut_short", 'Only a bot that was still playing can be "cut_short".')
    return Result(run.best_home, run.best_ms, status == "won", removed, cut_short)


def _played(deal: Deal, undo: str, timeline: Any) -> _Run:
    if not isinstance(timeline, list):
        raise _FalseClaimError("timeline", 'It has no "timeline" to work the result out from.')
    run = _Run(deal, undo)
    for index, entry in enumerate(timeline):
        try:
            match entry:
                case [ms, str(action)] if _is_count(ms):
                    run.take(ms, _folded(action))
                case _:
                    raise RecordError("An action is a time in milliseconds and a text.")
        except EngineError as error:
            cause = f'Action {index} of the "timeline", {quoted(entry)}: {error}'
            raise _FalseClaimError("timeline", cause) from None
    return run


def _expect_moves(claimed: list[Move] | None, played: list[Move]) -> None:
    if claimed != played:
        pairs = zip(claimed or [], played, strict=False)
        same = sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))
        cause = f'From move {same} on, "moves" are not those that the timeline leaves standing.'
        raise _FalseClaimError("moves", cause)


def _result_of_ghost(deal: Deal, ghost: Any) -> Result:
    """Its run is in another race's record, so its figures are taken on trust."""
    match ghost:
        case {"home": home, "time_ms": ms} if (
            _is_count(home) and _is_count(ms) and home <= deal.variant.cards
        ):
            return Result(home, ms, won=home == deal.variant.cards)
    raise _FalseClaimError("ghost", 'The "ghost" needs a possible "home" and "time_ms".')


def _false_standings(players: list[Fields], results: dict[int, Result]) -> Iterator[Discrepancy]:
    place_of, earned = places(results), winners(results)
    # The first release's records name no winner.
    names_winners = any(player.get("winner") is not None for player in players)
    for seat, player in enumerate(players):
        try:
            _expect(player, "place", place_of[seat], "the ranking")
            if names_winners:
                _expect(player, "winner", seat in earned, "the ranking")
        except _FalseClaimError as claim:
            yield Discrepancy(seat, claim.field, claim.cause)


def _expect(fields: Fields, name: str, truth: str | int | bool, source: str) -> None:
    claimed = _folded(fields.get(name))
    # To Python, True is 1.
    if claimed != truth or isinstance(claimed, bool) != isinstance(truth, bool):
        raise _FalseClaimError(name, f"{_claim(fields, name)}, but {source} gives {_shown(truth)}.")


def _flag(fields: Fields, name: str) -> bool:
    if not isinstance(fields.get(name), bool | None):
        raise _FalseClaimError(name, f"{_claim(fields, name)}, but must be true or false.")
    return bool(fields.get(name))


def _claim(fields: Fields, name: str) -> str:
    return f'"{name}" is {"missing" if fields.get(name) is None else _shown(fields[name])}'


def _shown(value: Any) -> str:
    return json.dumps(value) if isinstance(value, bool) else quoted(value)


def _is_count(value: Any) -> bool:
    # JSON has one kind of number, and some tools write 52 as 52.0.
    return type(value) in (int, float) and value >= 0 and value % 1 == 0


def _folded(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value
