"""Text as a QR code."""

import io

import segno

from impatience.protocol.refusals import Refusal, require

_LONGEST_TEXT = 300


def qr_svg(text: str) -> bytes:
    require(0 < len(text.encode()) <= _LONGEST_TEXT, Refusal.QR_TEXT, most=_LONGEST_TEXT)
    svg = io.BytesIO()
    # Trying all eight masks would hold up the event loop for ten times as long.
    segno.make_qr(text, error="M", mask=2).save(
        svg, kind="svg", light="#fff", border=2, omitsize=True, xmldecl=False
    )
    return svg.getvalue()
