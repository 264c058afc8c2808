"""The library's connection, with a shortcut for the one kind of read that is nearly all of them."""

from collections.abc import Callable

from websockets.asyncio.server import ServerConnection
from websockets.frames import DATA_OPCODES, Frame, apply_mask  # type: ignore[attr-defined]
from websockets.protocol import OPEN, Event

_WHOLE_TEXT = 0x81
_MASKED = 0x80
_LONGEST_SHORT = 125
_HEADER = 6


class Connection(ServerConnection):
    """Offers a read that is exactly one short text frame to `shortcut`, and the rest to the library.

    The library's parser, queue and task switch cost more than checking and storing a move does.
    """

    shortcut: Callable[[bytes], bool] | None = None
    """Takes a payload and returns True, or leaves it for `recv` by returning False."""

    unanswered = 0
    """Messages that went to the library. The reader counts them off, and nothing overtakes them."""

    _unparsed = 0
    _mid_message = False

    def data_received(self, data: bytes) -> None:
        if self.protocol.state is OPEN:
            size = len(data) - _HEADER
            if (
                self.shortcut
                and not (self.unanswered or self._unparsed)
                and 0 < size <= _LONGEST_SHORT
                and data[0] == _WHOLE_TEXT
                and data[1] == _MASKED | size
                and self.shortcut(apply_mask(data[_HEADER:], data[2:_HEADER]))
            ):
                return
            self._unparsed += len(data)
        super().data_received(data)

    def process_event(self, event: Event) -> None:
        if isinstance(event, Frame):
            size = len(event.data)
            self._unparsed -= _HEADER + size + (0 if size <= _LONGEST_SHORT else 2 if size < 1 << 16 else 8)
            if event.opcode in DATA_OPCODES:
                self.unanswered += not self._mid_message
                self._mid_message = not event.fin
        super().process_event(event)
