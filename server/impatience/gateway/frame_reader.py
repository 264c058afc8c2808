"""Takes short text messages straight out of a client's bytes, and leaves every other frame to the library.

Nearly all that clients send is a move, in one short frame, and the library's general parser would add a fifth
to the cost of each. RFC 6455, section 5.2, gives the layout of a frame.
"""

from collections.abc import Callable

from websockets.frames import apply_mask  # type: ignore[attr-defined]  # In C, wherever that was built.

_FINAL = 0x80
_CONTROL = 0x08
_WHOLE_TEXT = _FINAL | 0x01
_MASKED = 0x80
_LONGEST_SHORT = 125
_LENGTH_BYTES = {126: 2, 127: 8}
# One read can hold forty thousand frames. So much of it is taken at a time.
_BYTES_AT_ONCE = 512
_OTHER_FRAMES_AT_ONCE = 4


class FrameReader:
    __slots__ = ("_in_fragments", "_left_of_frame", "_part_of_header")

    def __init__(self) -> None:
        self._part_of_header = b""
        self._left_of_frame = 0
        """Bytes still to come of a frame that is being passed to the library."""
        self._in_fragments = False

    def read(self, data: bytes, on_text: Callable[[bytes], None], on_other: Callable[[bytes], None]) -> bytes:
        """In order, `on_text` gets each short text frame's payload and `on_other` the rest's bytes.

        Returns what it has left for another call.
        """
        if self._part_of_header:
            data, self._part_of_header = self._part_of_header + data, b""
        at, size, others = 0, len(data), 0
        while at < size:
            if at and (at >= _BYTES_AT_ONCE or others == _OTHER_FRAMES_AT_ONCE):
                return data[at:]
            if not self._left_of_frame:
                length = data[at + 1] - _MASKED if at + 1 < size else -1
                end = at + 6 + length
                if (
                    data[at] == _WHOLE_TEXT
                    and 0 <= length <= _LONGEST_SHORT
                    and end <= size
                    and not self._in_fragments
                ):
                    on_text(apply_mask(data[at + 6 : end], data[at + 2 : at + 6]))
                    at = end
                    continue
                if not self._begin_frame(data, at):
                    self._part_of_header = data[at:]
                    return b""
            piece = data[at : at + self._left_of_frame]
            self._left_of_frame -= len(piece)
            at += len(piece)
            others += 1
            on_other(piece)
        return b""

    def _begin_frame(self, data: bytes, at: int) -> bool:
        """Note how long the frame at `at` is. False if too little of it has come to tell."""
        if at + 2 > len(data):
            return False
        first, second = data[at], data[at + 1]
        length = second & ~_MASKED
        header = 2 + _LENGTH_BYTES.get(length, 0)
        if at + header > len(data):
            return False
        if header > 2:
            length = int.from_bytes(data[at + 2 : at + header])
        self._left_of_frame = header + (4 if second & _MASKED else 0) + length
        if not first & _CONTROL:
            self._in_fragments = not first & _FINAL
        return True
