"""Who may see what. Every message and route gets its cards, seeds and codes from here."""

from dataclasses import dataclass
from functools import reduce

from impatience.engine import Game, Sight
from impatience.protocol.terms import Patron
from impatience.races.model import seed_is_public
from impatience.races.run import Run
from impatience.rooms.model.access import is_watchable
from impatience.rooms.model.events import Said
from impatience.rooms.model.state import Room


@dataclass(frozen=True, slots=True)
class Viewer:
    player: str | None
    """None for a spectator. Spectators all see the same, so one message serves them all."""
    code: str
    """The code by which they came in."""


@dataclass(frozen=True, slots=True)
class BoardView:
    seq: int
    sight: Sight
    undoable: int
    held: bool
    """Whether a `fair` spectator is shown an earlier position than the player's own."""


@dataclass(frozen=True, slots=True)
class RoomView:
    code: str
    seed: str | None
    patron: Patron | None
    boards: dict[str, BoardView]
    chat: list[tuple[int, Said]]


def view(room: Room, viewer: Viewer, now: int) -> RoomView:
    """All the secrets of a room that this viewer may have."""
    boards = {player: board_for(room, viewer, player) for player in room.race.runs}
    return RoomView(
        code=viewer.code,
        seed=room.seed if room.race.phase == "finished" and seed_is_public(room.daily, now) else None,
        # A patron's code lets anyone join it, and a watch code is for strangers.
        patron=room.patron if viewer.code == room.code else None,
        boards={player: board for player, board in boards.items() if board},
        chat=[(at, said) for at, said in room.chat if hears(room, viewer, said)],
    )


def board_for(
    room: Room, viewer: Viewer, player: str, *, unless: tuple[int, bool] | None = None
) -> BoardView | None:
    """`unless` is the `seq` and `held` of a board that a spectator has, and needs no copy of."""
    run = room.race.runs.get(player)
    if run is None or room.race.phase not in ("running", "finished") or room.race.paused_at is not None:
        return None
    if viewer.player is not None:
        return _board_view(run) if viewer.player == player else None
    if not is_watchable(room):
        return None
    shown = _held_back(room, player) if room.options.spectators == "fair" else run
    held = shown.seq < run.seq
    return None if (shown.seq, held) == unless else _board_view(shown, held=held)


def hears(room: Room, viewer: Viewer, said: Said) -> bool:
    return viewer.player in (None, said.player) or not said.spectator or room.race.phase != "running"


def _held_back(room: Room, player: str) -> Run:
    """The player's run, up to the first card that someone who is still playing has not been shown."""
    race = room.race
    run = race.runs[player]
    rules, others = run.game.rules, [other.seen for other in race.playing().values()]
    elsewhere = [] if race.seen_by_all is None else [race.seen_by_all]
    known_to_all = reduce(rules.seen_by_both, [*others, *elsewhere], run.seen)
    if known_to_all == run.seen:
        return run
    if player not in race.held_runs:
        race.held_runs[player] = Run(run.name, run.bot, run.undo, Game(run.game.deal))
    held = race.held_runs[player]
    while rules.seen_with(known_to_all, run.marks[held.seq]) == known_to_all:
        held.apply(run.actions[held.seq], run.times[held.seq])
    return held


def _board_view(run: Run, *, held: bool = False) -> BoardView:
    return BoardView(run.seq, Sight.of(run.game), len(run.undoable), held)
