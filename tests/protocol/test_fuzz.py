"""Whatever goes into a parser, only its documented errors come out."""

import contextlib
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from impatience.engine import NotationError, RecordError, parse_card, parse_move, read_records, replay
from impatience.protocol import frames, replies
from impatience.protocol.codes import parse_code
from impatience.protocol.parsing import parse_request, subject_of
from impatience.protocol.refusals import RefusedError
from tests.support.cases import load
from tests.support.fuzz import ANY_TEXT, JSON, MESSAGES, damaged

RECORDS = [
    load("deals")[0],
    load("verdicts")[0],
    load("positions")[0],
    {**load("deals")[0], "players": [{"moves": []}]},
    *(
        case["record"]
        for case in load("results")
        if case["why"] in ("beaten by a ghost", "a bot was cut short")
    ),
]
many = settings(max_examples=300)


@many
@given(ANY_TEXT | st.from_regex(r"(w|t\d{1,4})>(f|t\d{1,4})(x\d{1,4})?", fullmatch=True))
def test_notation(text):
    for parse in (parse_move, parse_card):
        with contextlib.suppress(NotationError):
            parsed = parse(text)
            assert parse(str(parsed)) == parsed
    assert (parse_code(text) or "A").isalnum()


@many
@given(st.binary() | st.text() | (JSON | damaged(MESSAGES)).map(json.dumps))
def test_messages(text):
    try:
        assert parse_request(text, max_nesting=8).type == json.loads(text)["type"]
    except RefusedError as refusal:
        kind, seq, _ = subject_of(text)
        code, reply = refusal.code, replies.Error.of(refusal).model_copy(update={"re": kind, "seq": seq})
    else:
        return
    assert code == "bad_message"
    assert len(frames.frame(reply)) < 600


@many
@given(st.binary() | (JSON | damaged(RECORDS)).map(json.dumps), st.none() | st.integers(0, 300))
def test_records(data, cut):
    with contextlib.suppress(RecordError):
        for title, record in read_records(data[:cut]):
            result = replay(record, title)
            assert result.game or result.error


def test_extreme_records_are_refused():
    for data in ("[" * 1_000_000, "1" * 100_000):
        with pytest.raises(RecordError, match="nested too deeply or holds too long a number"):
            read_records(data)
