"""How events and snapshots are written. This is the stored format: see `FORMAT` before changing it."""

import sys
from array import array
from collections.abc import Iterator
from copy import copy
from dataclasses import fields, replace
from typing import Any

from pydantic import ConfigDict, TypeAdapter, ValidationError
from pydantic_core import from_json, to_json

from impatience.engine import VARIANTS, Deal, Game, deal, parse_card, parse_move
from impatience.races.run import Run
from impatience.rooms.model import events as e
from impatience.rooms.model.events import Acted, Event
from impatience.rooms.model.state import Room
from impatience.runtime import packing
from impatience.runtime.steps import Steps, at_once

# Stored names never change. A class may be renamed freely, and a field if it is listed here with its stored
# name.
_STORED_FIELD_NAMES = {"connection": "link", "connection_changed_at": "link_at"}
_TAGS: dict[type[Event], str] = {
    e.Opened: "Opened",
    e.Convened: "Convened",
    e.CalledOff: "CalledOff",
    e.Seated: "Seated",
    e.Unseated: "Unseated",
    e.Barred: "Barred",
    e.Pardoned: "Pardoned",
    e.Renamed: "Renamed",
    e.Erased: "Erased",
    e.Promoted: "Promoted",
    e.Configured: "Configured",
    e.Dealt: "Dealt",
    e.PositionSet: "PositionSet",
    e.Readied: "Readied",
    e.StartAsked: "StartAsked",
    e.StartCancelled: "StartCancelled",
    e.CountdownBegan: "CountdownBegan",
    e.Started: "Started",
    e.Paused: "Paused",
    e.Resumed: "Resumed",
    e.Resigned: "Resigned",
    e.TimeCalled: "TimeCalled",
    e.TimeRanOut: "TimeRanOut",
    e.Released: "Released",
    e.Closed: "Closed",
    e.Reopened: "Reopened",
    e.Connected: "Connected",
    e.Disconnected: "Disconnected",
    e.WatchersCounted: "Counted",
    e.Said: "Said",
    e.Unsaid: "Unsaid",
    e.Paced: "Paced",
}
_CONFIG = ConfigDict(
    alias_generator=lambda name: _STORED_FIELD_NAMES.get(name, name),
    serialize_by_alias=True,
    arbitrary_types_allowed=True,  # A run holds a game. Runs are written by hand, below.
)


def _adapter(kind: Any) -> TypeAdapter[Any]:
    # pydantic takes a config for a plain dataclass only when that is inside another type.
    return TypeAdapter(kind | None, config=_CONFIG)


_EVENTS = {tag: _adapter(kind) for kind, tag in _TAGS.items()}
_ROOM = _adapter(Room)
_RUN_FIELDS = (
    "name",
    "bot",
    "undo",
    "status",
    "ended_ms",
    "best_home",
    "best_ms",
    "seen",
    "moves_made",
    "undoable",
)


class NewerDataError(Exception):
    """A later version has stored something that this one does not know. The message names it."""


def encode_event(event: Event) -> str:
    """One line, such as `Seated {…}`. An action is `> player seq moves`, with `!` if it ends the run."""
    if type(event) is Acted:
        return f"{'!' if event.last else '>'} {event.player} {event.seq} {event.action}"
    tag = _TAGS[type(event)]
    return f"{tag} {_EVENTS[tag].dump_json(event).decode()}"


def decode_event(line: str) -> Event:
    tag, _, rest = line.partition(" ")
    if tag in (">", "!"):
        player, seq, action = rest.split(" ", 2)
        return Acted(player, int(seq), action, last=tag == "!")
    try:
        event: Event = _EVENTS[tag].validate_json(rest)
    except (KeyError, ValidationError):
        raise NewerDataError(f"the event {tag}") from None
    if isinstance(event, e.Opening | e.Configured):
        _require_known_game(event.options.variant)
    return event


def encode_room(room: Room, *, packed: bool = False) -> Steps[bytes]:
    """The room as it is at the first step. Play may go on during the others, one or more for each run."""
    without_runs = replace(room, race=replace(room.race, runs={}, held_runs={}))
    rest, texts = to_json(_ROOM.dump_python(without_runs)), []
    runs = {player: _copy_of(run) for player, run in room.race.runs.items()}
    if packed:
        return (yield from packing.pack(_packed_parts(rest, runs)))
    for player, run in runs.items():
        yield
        series = {"times": list(run.times), "homes": run.homes.hex(), "draws": run.marks.hex()}
        texts.append(to_json({player: _encode_run(run) | series})[1:-1])
    return b'{"room":%b,"runs":{%b}}' % (rest, b",".join(texts))


def decode_room(text: str | bytes) -> Steps[Room]:
    value = text.encode() if isinstance(text, str) else text
    stored = (yield from _unpacked(value)) if packing.is_packed(value) else from_json(value)
    try:
        room: Room = _ROOM.validate_python(stored["room"])
    except ValidationError:
        raise NewerDataError("a room's snapshot") from None
    _require_known_game(room.options.variant)
    if stored["runs"] and room.seed is not None:
        dealt = deal(room.options.variant, room.seed)
        for player in list(stored["runs"]):
            yield
            run = room.race.runs[player] = yield from _decode_run(stored["runs"].pop(player), dealt)
            run.head_start = len(room.practice.moves) if room.practice else 0
    return room


def _packed_parts(rest: bytes, runs: dict[str, Run]) -> Iterator[bytes]:
    yield rest
    for player, run in runs.items():
        yield to_json([player, _encode_run(run)])
        for series in (run.times, run.homes, run.marks):
            yield from packing.series_as_parts(series)


def _unpacked(value: bytes) -> Steps[dict[str, Any]]:
    """What the JSON of a plain snapshot would hold."""
    parts = yield from packing.unpack(value)
    rest, runs = from_json(next(parts)), {}
    for player, run in map(from_json, parts):
        times, homes, draws = (packing.next_series(parts) for _ in range(3))
        runs[player] = run | {"times": list(times), "homes": bytes(homes).hex(), "draws": bytes(draws).hex()}
        yield
    return {"room": rest, "runs": runs}


def as_plain_snapshot(packed: bytes) -> bytes:
    return to_json(at_once(_unpacked(packed)))


def _require_known_game(variant: str) -> None:
    if variant not in VARIANTS:
        raise NewerDataError(f"the game {variant}")


def _copy_of(run: Run) -> Run:
    parts = {field.name: copy(getattr(run, field.name)) for field in fields(run)}
    parts["game"] = run.game.copy()
    return Run(**parts)


def _encode_run(run: Run) -> dict[str, Any]:
    """All but its times, homes and marks. The marks are stored as `draws`."""
    game = run.game
    return {field: getattr(run, field) for field in _RUN_FIELDS} | {
        "program": run.program,
        "actions": ",".join(run.actions),
        "tableau": [" ".join(pile) for pile in game.tableau],
        "waste": " ".join(game.waste),
        "homed": " ".join(game.homed),
        "foundations": game.foundations,
        "drawn": game.drawn,
        "history": " ".join([move.text for move in game.history]),
    }


def _decode_run(stored: dict[str, Any], dealt: Deal) -> Steps[Run]:
    game, history = Game(dealt), list(map(parse_move, stored["history"].split()))
    if game.rules.is_restorable:  # Resuming a long run then costs little more than a short one.
        game.tableau = [list(map(parse_card, pile.split())) for pile in stored["tableau"]]
        game.waste = list(map(parse_card, stored["waste"].split()))
        game.homed = list(map(parse_card, stored["homed"].split()))
        game.foundations, game.drawn, game.history = stored["foundations"], stored["drawn"], history
    else:
        for move in history:
            game.perform(move)
            yield
    return Run(
        **{field: stored[field] for field in _RUN_FIELDS},
        game=game,
        program=stored.get("program", False),
        actions=list(map(sys.intern, stored["actions"].split(","))) if stored["actions"] else [],
        times=array("q", stored["times"]),
        homes=bytearray.fromhex(stored["homes"]),
        marks=bytearray.fromhex(stored["draws"]),
    )
