"""How each kind of server seats a room, and spells the few messages of a race.

Messages are joined from cached parts and recognised by their bytes, which keeps the load generator lean.
"""

import asyncio
import functools
import json
import re
from dataclasses import dataclass
from typing import Any, Protocol

from bench.server.errors import BenchError
from bench.server.games import RESTART, SEATS, VARIANT
from bench.server.wire import BINARY, HOST, TEXT, Link
from impatience.protocol import VERSION
from impatience.protocol.codes import new_id


@dataclass(frozen=True, slots=True)
class Seat:
    link: Link
    race: str
    player: str
    code: str = ""
    token: str = ""


class Dialect(Protocol):
    frame_kind: int
    ack: bytes
    """How an `ack` begins."""
    refusals: tuple[bytes, ...]
    """How a refusal may begin."""

    async def seat_room(self, port: int, seed: str) -> list[Seat]:
        """Fill a new room, and start its race."""

    def action(self, race: str, seq: int, action: str) -> bytes: ...

    def progress_mark(self, player: str) -> bytes:
        """What stands in this player's progress, no later than its `seq`, and nowhere else."""

    def seq_after(self, message: bytes, at: int) -> int:
        """The first `seq` from this place on."""


class _JsonDialect:
    frame_kind = TEXT
    ack = b'{"type":"ack"'
    refusals: tuple[bytes, ...] = (b'{"type":"error"', b'{"code":')
    _SEQ = re.compile(rb'"seq":(\d+)')

    def action(self, race: str, seq: int, action: str) -> bytes:
        return _json_template(action) % (race.encode(), seq)

    def progress_mark(self, player: str) -> bytes:
        return f'"player":"{player}","seq":'.encode()

    def seq_after(self, message: bytes, at: int) -> int:
        seq = self._SEQ.search(message, at)
        assert seq
        return int(seq[1])


class ImpatienceDialect(_JsonDialect):
    def __init__(self, seats: int = SEATS, address: str = "") -> None:
        self._seats, self._address = seats, address

    async def seat_room(self, port: int, seed: str) -> list[Seat]:
        guests = [await greet(port, address=self._address) for _ in range(self._seats)]
        host = guests[0][0]
        tell(host, "create", variant=VARIANT, seed=seed, undo="free", countdown=0)
        room = await expect(host, "room")
        for link, _ in guests[1:]:
            tell(link, "join", code=room["code"])
            await expect(link, "room")
        tell(host, "start")
        for link, _ in guests:
            while (await expect(link, "room"))["phase"] != "running":
                pass
        return [Seat(link, room["race"], you["player"], room["code"], you["token"]) for link, you in guests]


class ReorderedDialect(ImpatienceDialect):
    """Each action has its fields in reverse order, after an `id`."""

    def action(self, race: str, seq: int, action: str) -> bytes:
        return _reordered_template(action) % (seq, seq, race.encode())


class RelayDialect(_JsonDialect):
    async def seat_room(self, port: int, seed: str) -> list[Seat]:
        race, players = new_id(), [new_id() for _ in range(SEATS)]
        seats = [Seat(await Link.open(port, f"/{race}/{player}"), race, player) for player in players]
        for seat in seats:
            await expect(seat.link, "room")
        return seats


class ColyseusDialect:
    """A seat is reserved over HTTP, and a message is a code, a type and MessagePack."""

    frame_kind = BINARY
    ack = b"\x0d\xa3ack"
    refusals: tuple[bytes, ...] = (b"\x0b", b"\x0d\xa5error")
    _JOIN = b"\x0a"

    async def seat_room(self, port: int, seed: str) -> list[Seat]:
        race = new_id()
        first = await _post(port, "/matchmake/create/race", {"race": race, "seed": seed})
        room, process = first["room"]["roomId"], first["room"]["processId"]
        others = [await _post(port, f"/matchmake/joinById/{room}", {}) for _ in range(SEATS - 1)]
        seats = []
        for player in (reservation["sessionId"] for reservation in (first, *others)):
            link = await Link.open(port, f"/{process}/{room}?sessionId={player}")
            if not (answer := await link.receive()).startswith(self._JOIN):
                raise BenchError(f"Colyseus refused a seat: {answer!r}")
            link.send(BINARY, self._JOIN)
            await link.receive()  # The board.
            seats.append(Seat(link, race, player))
        return seats

    def action(self, race: str, seq: int, action: str) -> bytes:
        head, tail = _packed_parts(action)
        number = b"%c" % seq if seq < 128 else b"\xcd" + seq.to_bytes(2)
        return b"%b%c%b\xa3seq%b%b" % (head, 0xA0 | len(race), race.encode(), number, tail)

    def progress_mark(self, player: str) -> bytes:
        return _packed(player)

    def seq_after(self, message: bytes, at: int) -> int:
        at = message.index(b"\xa3seq", at) + 4
        width = {0xCC: 1, 0xCD: 2}.get(message[at])
        return int.from_bytes(message[at + 1 : at + 1 + width]) if width else message[at]


async def greet(port: int, token: str | None = None, *, address: str = "") -> tuple[Link, dict[str, Any]]:
    """A connection to Impatience, and its `welcome`."""
    link = await Link.open(port, "/ws", address)
    tell(link, "hello", protocol=VERSION, token=token)
    return link, await expect(link, "welcome")


def tell(link: Link, kind: str, **fields: Any) -> None:
    link.send(TEXT, json.dumps({"type": kind, **fields}).encode())


async def expect(link: Link, kind: str) -> dict[str, Any]:
    while True:
        message: dict[str, Any] = json.loads(await link.receive())
        if message["type"] == kind:
            return message
        if message["type"] == "error":
            raise BenchError(f"the server refused `{message.get('re')}`: {message['message']}")


@functools.cache
def _json_template(action: str) -> bytes:
    if action == RESTART:
        return b'{"type":"restart","race":"%b","seq":%d}'
    return b'{"type":"move","race":"%b","seq":%d,"moves":' + _json_moves(action) + b"}"


@functools.cache
def _reordered_template(action: str) -> bytes:
    if action == RESTART:
        return b'{"id":%d,"seq":%d,"race":"%b","type":"restart"}'
    return b'{"id":%d,"moves":' + _json_moves(action) + b',"seq":%d,"race":"%b","type":"move"}'


def _json_moves(action: str) -> bytes:
    return json.dumps(action.split(), separators=(",", ":")).encode()


@functools.cache
def _packed_parts(action: str) -> tuple[bytes, bytes]:
    """What stands before an action's race, and what after its `seq`."""
    if action == RESTART:
        return b"\x0d\xa7restart\x82\xa4race", b""
    moves = [_packed(move) for move in action.split()]
    array = b"%c" % (0x90 | len(moves)) if len(moves) < 16 else b"\xdc" + len(moves).to_bytes(2)
    return b"\x0d\xa4move\x83\xa4race", b"\xa5moves" + array + b"".join(moves)


def _packed(short_text: str) -> bytes:
    return b"%c%b" % (0xA0 | len(short_text), short_text.encode())


async def _post(port: int, path: str, body: dict[str, str]) -> Any:
    content = json.dumps(body)
    reader, writer = await asyncio.open_connection(HOST, port)
    try:
        writer.write(f"POST {path} HTTP/1.0\r\nContent-Length: {len(content)}\r\n\r\n{content}".encode())
        answer = json.loads((await reader.read()).partition(b"\r\n\r\n")[2])
    finally:
        writer.close()
    if "error" in answer:
        raise BenchError(f"Colyseus refused {path}: {answer['error']}")
    return answer
