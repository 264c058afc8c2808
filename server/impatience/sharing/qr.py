import io

import segno

from impatience.protocol.refusals import RefusedError

_LONGEST_TEXT = 300


def qr_svg(text: str) -> bytes:
    if not 0 < len(text.encode()) <= _LONGEST_TEXT:
        raise RefusedError("bad_message", f'Give a "text" of up to {_LONGEST_TEXT} bytes.')
    svg = io.BytesIO()
    # Trying all eight masks would hold up the event loop for ten times as long.
    segno.make_qr(text, error="M", mask=2).save(
        svg, kind="svg", light="#fff", border=2, omitsize=True, xmldecl=False
    )
    return svg.getvalue()
