"""CSV that a spreadsheet opens rightly: in any script, and with nobody's text taken for a formula."""

import csv
import io
import re
from collections.abc import Sequence
from datetime import UTC, datetime

Cell = str | int | float | bool | datetime | None

_BYTE_ORDER_MARK = "\ufeff"
"""Without it, Excel reads UTF-8 as the local code page."""
# Where a comma is the decimal mark, a spreadsheet begins a new cell at each semicolon.
_FORMULA_START = re.compile(r"(^|[;\t\r\n])(?=\s*[=+\-@＝＋－＠])")


def csv_heading(header: Sequence[str]) -> str:
    """The start of a file, which `csv_line` goes on with. Send it as UTF-8."""
    return _BYTE_ORDER_MARK + csv_line(header)


def csv_line(row: Sequence[Cell]) -> str:
    """Give a number as a number: as text, a negative one would be guarded like a formula."""
    text = io.StringIO()
    csv.writer(text).writerow(map(_written, row))
    return text.getvalue()


def _written(cell: Cell) -> str | int | float | None:
    if isinstance(cell, str):
        return _FORMULA_START.sub(r"\1'", cell)
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, datetime):
        return f"{cell.astimezone(UTC):%Y-%m-%d %H:%M:%S}"  # With a T or a zone, Excel sees no date.
    return cell
