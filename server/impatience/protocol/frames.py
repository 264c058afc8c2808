"""Messages as finished WebSocket frames, so that one serialisation serves every receiver.

A server's frames are not masked, and we do not compress, so the same bytes suit every connection.
"""

from enum import IntEnum

from websockets.frames import Frame, Opcode

from impatience.engine import Card
from impatience.protocol.replies import Reply
from impatience.races.run import Run


class CloseCode(IntEnum):
    NO_HELLO = 1008
    RESTARTING = 1012
    TAKEN_OVER = 4001
    FORGOTTEN = 4002


def frame(message: Reply) -> bytes:
    return _text_frame(message.model_dump_json().encode())


# These two are nearly all of the traffic, and hold only numbers and words of the server's own,
# so they skip the models. A test holds them to the same bytes.


def ack(race: str, seq: int, card: Card | None) -> bytes:
    turned = f',"card":"{card}"' if card else ""
    return _text_frame(f'{{"type":"ack","race":"{race}","seq":{seq}{turned}}}'.encode())


def progress(race: str, player: str, run: Run) -> bytes:
    return _text_frame(
        f'{{"type":"progress","race":"{race}","player":"{player}","seq":{len(run.actions)},'
        f'"home":{len(run.game.homed)},"stock":{run.game.stock_left},"status":"{run.status}"}}'.encode()
    )


def _text_frame(payload: bytes) -> bytes:
    if len(payload) < 126:
        return b"\x81%c%b" % (len(payload), payload)
    return Frame(Opcode.TEXT, payload).serialize(mask=False)
