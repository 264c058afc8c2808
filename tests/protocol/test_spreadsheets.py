"""CSV as a spreadsheet reads it."""

from datetime import datetime, timedelta, timezone

import pytest

from impatience.protocol.spreadsheets import csv_heading, csv_line


def test_a_file_has_a_mark_a_header_and_cells_of_each_kind():
    noon = datetime(2046, 1, 8, 21, 0, tzinfo=timezone(timedelta(hours=9)))
    text = csv_heading(["a", "b"]) + "".join(map(csv_line, [("मनु", -3), (noon, True), (None, 'x,"y"')]))
    assert text == '\ufeffa,b\r\nमनु,-3\r\n2046-01-08 12:00:00,TRUE\r\n,"x,""y"""\r\n'


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("=1+1", "'=1+1"),
        (" +1", "' +1"),
        ("-Ada-", "'-Ada-"),
        ("@home", "'@home"),
        ("＝1", "'＝1"),
        ("a;=1", "a;'=1"),
        ("Mary-Jo", "Mary-Jo"),
    ],
)
def test_text_is_never_a_formula(name, written):
    assert csv_line([name]) == f"{written}\r\n"
