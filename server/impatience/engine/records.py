"""Game records: reading them as people save them, and replaying them."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from impatience.engine.audit import Discrepancy, discrepancies
from impatience.engine.cards import Card, parse_card
from impatience.engine.deals import Deal, commitment, deal
from impatience.engine.errors import EngineError, RecordError, quoted
from impatience.engine.game import Game
from impatience.engine.moves import Move, parse_move
from impatience.engine.variants import Variant, get_variant

_GAP = re.compile(r"[\s\ufeff]*")


@dataclass(frozen=True, slots=True)
class Replay:
    """How far one record got."""

    title: str
    """Which record this is, such as `record 2 (line 5)`."""
    game: Game | None
    """The last position reached, or None if the record has no sound deal."""
    error: str | None = None
    error_at: int | None = None
    """The index of the first move that could not be played."""

    @property
    def valid(self) -> bool:
        return self.error is None


class _Race:
    """A race record, which its players' records share so that its result is worked out once."""

    def __init__(self, fields: dict[str, Any]) -> None:
        self.fields = fields
        self.players = [_folded(player) if isinstance(player, dict) else {} for player in fields["players"]]

    @cached_property
    def discrepancies(self) -> list[Discrepancy]:
        if "duration_ms" not in self.fields and not any("timeline" in player for player in self.players):
            return []  # It is a list of games on one deal, and claims no result.
        players = [player | {"moves": _parsed_moves(player)} for player in self.players]
        return discrepancies(_deal_of(self.fields), self.fields, players)


class _RunRecord(dict[str, Any]):
    """One player's game in a race. It reads as a plain record, and knows where it came from."""

    def __init__(self, race: _Race, seat: int) -> None:
        super().__init__(race.fields, moves=race.players[seat].get("moves"))
        self._race, self._seat = race, seat

    def false_claim(self) -> str | None:
        return next(
            (found.cause for found in self._race.discrepancies if found.seat in (None, self._seat)), None
        )


def read_records(data: bytes | str) -> list[tuple[str, Any]]:
    """Split a file into titled records: one JSON record, an array of them or JSON Lines.

    A race record gives one record per player. Raises `RecordError` if the file is not JSON.
    """
    found = [
        (line, record)
        for line, value in _json_values(data if isinstance(data, str) else _decode(data))
        for record in (value if isinstance(value, list) else [value])
    ]
    if not found:
        raise RecordError("There are no records in it.")
    many_lines = found[0][0] != found[-1][0]
    return [
        titled
        for number, (line, record) in enumerate(found, 1)
        for titled in _per_player(f"record {number}" + (f" (line {line})" if many_lines else ""), record)
    ]


def replay(record: Any, title: str = "record", *, check_result: bool = True) -> Replay:
    """Play a record's moves from its deal. Whatever is wrong with it is reported, not raised.

    If `read_records` took it from a race, the player's result must also follow from the timelines.
    """
    try:
        if not isinstance(record, dict):
            raise RecordError("A record is a JSON object with a variant and a seed.")
        fields = _folded(record)
        game, moves = Game(_deal_of(fields)), _words(fields.get("moves"), "moves")
    except EngineError as error:
        return Replay(title, None, str(error))
    for index, move in enumerate(moves):
        try:
            game.push(_text(move, "A move"))
        except EngineError as error:
            return Replay(title, game, f"Move {index}, {quoted(move)}: {error}", index)
    return Replay(
        title, game, record.false_claim() if check_result and isinstance(record, _RunRecord) else None
    )


def _decode(data: bytes) -> str:
    encoding = json.detect_encoding(data)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        # Guessing a code page could change a seed, and with it the deal.
        raise RecordError(f"Byte {error.start} is not {encoding.upper()} text. Save it as UTF-8.") from None


def _json_values(text: str) -> Iterator[tuple[int, Any]]:
    decoder, line, start, end = json.JSONDecoder(), 1, 0, 0
    while (gap := _GAP.match(text, end)) and gap.end() < len(text):
        line, start = line + text.count("\n", start, gap.end()), gap.end()
        try:
            value, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            raise RecordError(
                f"Line {error.lineno}, column {error.colno} is not JSON: {error.msg}."
            ) from None
        except (RecursionError, ValueError):
            raise RecordError(f"Line {line} is nested too deeply or holds too long a number.") from None
        yield line, value


def _folded(record: dict[Any, Any]) -> dict[str, Any]:
    return {str(key).strip().lower(): value for key, value in record.items()}


def _per_player(title: str, record: Any) -> Iterator[tuple[str, Any]]:
    fields = _folded(record) if isinstance(record, dict) else {}
    players = fields.get("players")
    if not isinstance(players, list) or not players:
        yield title, record
        return
    race = _Race(fields)
    for seat, player in enumerate(race.players):
        name = f" {quoted(player['name'])}" if "name" in player else ""
        run = _RunRecord(race, seat) if isinstance(players[seat], dict) else players[seat]
        yield f"{title}, player {seat + 1}{name}", run


def _parsed_moves(player: dict[str, Any]) -> list[Move] | None:
    try:
        return [parse_move(_text(move, "A move")) for move in _words(player.get("moves"), "moves")]
    except EngineError:
        return None


def _deal_of(fields: dict[str, Any]) -> Deal:
    if fields.get("variant") is None:
        raise RecordError('It has no "variant".')
    variant = get_variant(_text(fields["variant"], "The variant"))
    laid_out = None if fields.get("tableau") is None else _laid_out(variant, fields)
    seed = fields.get("seed")
    if seed is None:
        if laid_out is None:
            raise RecordError('It needs a "seed", or a "tableau" and a "stock".')
        return laid_out
    seed = str(seed) if type(seed) is int else _text(seed, "The seed")
    dealt = deal(variant, seed)
    if laid_out not in (None, dealt):
        raise RecordError("Its tableau and stock are not the deal that its seed gives.")
    promised = fields.get("commitment")
    if isinstance(promised, str) and promised.strip().lower() != commitment(seed):
        raise RecordError("Its seed does not match its commitment.")
    return dealt


def _laid_out(variant: Variant, fields: dict[str, Any]) -> Deal:
    if not isinstance(fields["tableau"], list):
        raise RecordError("The tableau must be a list of piles.")
    if fields.get("stock") is None and variant.draws:
        raise RecordError('It has a "tableau" but no "stock".')
    tableau = tuple(_cards(pile, f"pile {index}") for index, pile in enumerate(fields["tableau"]))
    return Deal(variant, tableau, _cards(fields.get("stock"), "the stock"))


def _cards(value: Any, place: str) -> tuple[Card, ...]:
    words = _words(value, place)
    try:
        return tuple(parse_card(_text(word, "A card")) for word in words)
    except EngineError as error:
        raise RecordError(f"In {place}: {error}") from None


def _words(value: Any, what: str) -> list[Any]:
    if value is None:
        return []
    if isinstance(value, str):
        return value.replace(",", " ").split()
    if not isinstance(value, list):
        raise RecordError(f"Expected a list for {what}, not {quoted(value)}.")
    return value


def _text(value: Any, what: str) -> str:
    if not isinstance(value, str):
        raise RecordError(f"{what} must be text, not {quoted(value)}.")
    return value
