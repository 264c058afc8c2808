"""Who may see what. Every message and route gets its cards, seeds and codes from here."""

from dataclasses import dataclass

from impatience.engine import Card, Game
from impatience.protocol.refusals import require
from impatience.races.run import Run
from impatience.rooms.model.events import Daily, Said
from impatience.rooms.model.state import Room


@dataclass(frozen=True, slots=True)
class Viewer:
    player: str | None
    """None for a spectator. Spectators all see the same, so one message serves them all."""
    code: str
    """The code by which they came in."""


@dataclass(frozen=True, slots=True)
class Face:
    """A board as it looks: the stock is only a count."""

    seq: int
    tableau: list[list[Card]]
    waste: list[Card]
    stock: int
    foundations: dict[str, list[int]]
    undoable: int
    held: bool


@dataclass(frozen=True, slots=True)
class View:
    code: str
    seed: str | None
    boards: dict[str, Face]
    chat: list[tuple[int, Said]]


def view(room: Room, viewer: Viewer, now: int) -> View:
    """All the secrets of a room that this viewer may have."""
    boards = {player: board_for(room, viewer, player) for player in room.race.runs}
    return View(
        code=viewer.code,
        seed=room.seed if room.race.phase == "finished" and seed_is_public(room.daily, now) else None,
        boards={player: board for player, board in boards.items() if board},
        chat=[(at, said) for at, said in room.chat if hears(room, viewer, said)],
    )


def seed_is_public(daily: Daily | None, now: int) -> bool:
    """Whether a race that is over may show its seed, its moves and its review."""
    return daily is None or now >= daily.public_at


def board_for(room: Room, viewer: Viewer, player: str) -> Face | None:
    run = room.race.runs.get(player)
    if run is None or room.race.phase not in ("running", "finished"):
        return None
    if viewer.player is not None:
        return _face(run) if viewer.player == player else None
    if not is_watchable(room):
        return None
    shown = _held_back(room, player) if room.options.spectators == "fair" else run
    return _face(shown, held=shown.seq < run.seq)


def hears(room: Room, viewer: Viewer, said: Said) -> bool:
    return viewer.player in (None, said.player) or not said.spectator or room.race.phase != "running"


def is_watchable(room: Room) -> bool:
    return room.options.spectators != "off" and room.daily is None


def check_may_watch(room: Room, player: str) -> None:
    require(room.daily is None, "A daily attempt cannot be watched.", "daily")
    require(is_watchable(room), "This room does not allow spectators.", "off")
    require(
        not is_racing(room, player),
        "You cannot watch a race that you are in until your run has ended.",
        "racing",
    )


def is_racing(room: Room, player: str) -> bool:
    """Whether the player's run is going, or about to."""
    run = room.race.runs.get(player)
    return run.status == "playing" if run else room.race.phase == "lobby" and player in room.seats


def _held_back(room: Room, player: str) -> Run:
    """The player's run, up to the first draw that someone who is still playing has not made."""
    race = room.race
    run = race.runs[player]
    known_to_all = min(
        (other.seen for other in race.runs.values() if other.status == "playing"), default=run.seen
    )
    if run.seen <= known_to_all:
        return run
    if player not in race.held_runs:
        race.held_runs[player] = Run(run.name, run.bot, run.undo, Game(run.game.deal))
    held = race.held_runs[player]
    while run.draws[held.seq] <= known_to_all:
        held.apply(run.actions[held.seq], run.times[held.seq])
    return held


def _face(run: Run, *, held: bool = False) -> Face:
    game = run.game
    return Face(run.seq, game.tableau, game.waste, game.stock_left, game.foundations, len(run.undoable), held)
