"""Text as a QR code."""

import asyncio
import io

import segno

from impatience.gateway.limits import Limits
from impatience.protocol.refusals import Refusal, require
from impatience.runtime.chores import Chores
from impatience.runtime.turns import Turns

_LONGEST_TEXT = 300
_LONGEST_LINK = 100
"""The code for an ordinary link takes a few milliseconds in a thread, and need not wait for a process."""
_BYTES_PER_TOKEN = 32


class QrCodes:
    def __init__(self, limits: Limits, chores: Chores) -> None:
        self._requests, self._chores = limits.requests, chores
        self._thread = Turns()

    async def svg(self, text: str, address: str) -> bytes:
        """The caller has counted one request. A long text counts as more, before it is drawn."""
        size = len(text.encode())
        require(0 < size <= _LONGEST_TEXT, Refusal.QR_TEXT, most=_LONGEST_TEXT)
        self._requests.surcharge(address, size // _BYTES_PER_TOKEN)
        if size <= _LONGEST_LINK:
            async with self._thread.take(address):
                return await asyncio.to_thread(draw, text)
        async with self._chores.turn(address) as worker:
            return await worker.run(draw, text)


def draw(text: str) -> bytes:
    svg = io.BytesIO()
    # Trying all eight masks would take ten times as long.
    segno.make_qr(text, error="M", mask=2).save(
        svg, kind="svg", light="#fff", border=2, omitsize=True, xmldecl=False
    )
    return svg.getvalue()
