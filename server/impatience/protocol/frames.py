"""Messages as finished WebSocket frames, so that one serialisation serves every receiver.

A server's frames are not masked, and we do not compress, so the same bytes suit every connection.
"""

from enum import IntEnum

from pydantic_core import to_json
from websockets.frames import Frame, Opcode

from impatience.engine import Card
from impatience.protocol.replies import Reply
from impatience.protocol.terms import RequestId, RunStatus

_LONG_FRAME = 2**16
"""From this size on, a frame gives its length in eight bytes."""


class CloseCode(IntEnum):
    NO_HELLO = 1008
    RESTARTING = 1012
    TAKEN_OVER = 4001
    FORGOTTEN = 4002
    SIGNED_OUT = 4003


def frame(message: Reply, reply_to: RequestId | None = None) -> bytes:
    return frame_json(message.model_dump_json().encode(), reply_to)


def frame_json(message: bytes, reply_to: RequestId | None = None) -> bytes:
    """Like `frame`, for a message that is already a JSON object."""
    if reply_to is not None:
        message = b'%b,"reply_to":%b}' % (message[:-1], to_json(reply_to))
    if len(message) < 126:
        return b"\x81%c%b" % (len(message), message)
    if len(message) < 65_536:
        return b"\x81\x7e%b%b" % (len(message).to_bytes(2), message)
    return Frame(Opcode.TEXT, message).serialize(mask=False)


def frame_parts(parts: list[bytes], reply_to: RequestId | None = None) -> bytes:
    """Like `frame_json`, for an object that can run to megabytes, and so is copied only once."""
    if sum(map(len, parts)) < _LONG_FRAME:
        return frame_json(b"".join(parts), reply_to)
    if reply_to is not None:
        parts = [*parts[:-1], b'%b,"reply_to":%b}' % (parts[-1][:-1], to_json(reply_to))]
    return b"".join([b"\x81\x7f", sum(map(len, parts)).to_bytes(8), *parts])


# These four are nearly all of the traffic, and hold only numbers and words of the server's own,
# so they skip the models. A test holds them to the same bytes.


def ack(race: str, seq: int, shown: tuple[Card, ...], reply_to: RequestId | None) -> bytes:
    turned = f',"card":"{shown[-1]}"' if shown else ""
    if len(shown) > 1:
        turned += f',"cards":{to_json(shown).decode()}'
    return frame_json(f'{{"type":"ack","race":"{race}","seq":{seq}{turned}}}'.encode(), reply_to)


def board(race: str, player: str, fields: dict[str, object]) -> bytes:
    return frame_json(to_json({"type": "board", "race": race, "player": player, "board": fields}))


def ranks(race: str, places: dict[str, int]) -> bytes:
    return frame_json(to_json({"type": "ranks", "race": race, "ranks": places}))


def progress(race: str, player: str, seq: int, home: int, best: int, stock: int, status: RunStatus) -> bytes:
    return frame_json(
        f'{{"type":"progress","race":"{race}","player":"{player}","seq":{seq},'
        f'"home":{home},"best":{best},"stock":{stock},"status":"{status}"}}'.encode()
    )
