"""From a frame's text to a request, or to a refusal that says what is wrong with it."""

import math
import re
from typing import NamedTuple

from pydantic import TypeAdapter, ValidationError
from pydantic_core import ErrorDetails, from_json

from impatience.engine import NotationError, parse_move
from impatience.engine.errors import quoted
from impatience.protocol.refusals import Refusal, RefusedError
from impatience.protocol.requests import AnyRequest, Request
from impatience.protocol.terms import RequestId

REQUESTS: TypeAdapter[Request] = TypeAdapter(AnyRequest)

_validate = REQUESTS.validator.validate_json
_NOT_BRACKETS = re.compile(r'(?:"(?:[^"\\]++|\\.)*+"?|[^][{}"]++)++', re.DOTALL)
_AS_ROUND = str.maketrans("[{]}", "(())")


class Subject(NamedTuple):
    """What an `error` repeats of the message that it refuses."""

    type: str | None = None
    seq: int | None = None
    id: RequestId | None = None


def parse_request(text: str | bytes, max_nesting: int) -> Request:
    if not isinstance(text, str):
        raise RefusedError(Refusal.BINARY_FRAME)
    if text.count("[") + text.count("{") > max_nesting and _is_deeper(text, max_nesting):
        raise RefusedError(Refusal.NESTED_TOO_DEEP, most=max_nesting)
    try:
        request: Request = _validate(text.removeprefix("\ufeff"))
    except ValidationError as error:
        raise _explain(error.errors()[0]) from None
    return request


def parse_action(moves: list[str], max_moves: int) -> str:
    """The moves of one action in their stored form: in standard notation, parted by spaces."""
    if len(moves) > max_moves:
        raise RefusedError(Refusal.ACTION_TOO_LONG, most=max_moves)
    texts = []
    for move in moves:
        try:
            texts.append(parse_move(move).text)
        except NotationError:
            raise RefusedError(Refusal.NOT_A_MOVE, move=quoted(move)) from None
    return " ".join(texts)


def subject_of(text: str | bytes) -> Subject:
    """As much as can be made out of a message, however wrong it is."""
    try:
        message = from_json(text.removeprefix("\ufeff") if isinstance(text, str) else text)
    except (ValueError, TypeError):
        return Subject()
    if not isinstance(message, dict):
        return Subject()
    kind, seq, request = message.get("type"), message.get("seq"), message.get("id")
    return Subject(
        kind if isinstance(kind, str) and len(kind) <= 32 else None,
        seq if type(seq) is int and abs(seq) < 2**53 else None,
        request
        if type(request) in (str, int) or (type(request) is float and math.isfinite(request))
        else None,
    )


def _is_deeper(text: str, most: int) -> bool:
    # Each pass takes the innermost pairs away, with no step in Python for each of thousands of brackets.
    brackets = _NOT_BRACKETS.sub("", text).translate(_AS_ROUND)
    brackets += ")" * (brackets.count("(") - brackets.count(")"))
    for _ in range(most):
        brackets = brackets.replace("()", "")
    return "()" in brackets


def _explain(error: ErrorDetails) -> RefusedError:
    kind, *path = error["loc"] or ("",)
    match error["type"]:
        case "json_invalid" | "string_unicode":
            return RefusedError(Refusal.NOT_JSON)
        case "union_tag_invalid":
            return RefusedError(Refusal.UNKNOWN_TYPE, type=quoted(error["input"].get("type")))
        case _ if not path:
            return RefusedError(Refusal.NO_TYPE)
        case "missing":
            return RefusedError(Refusal.MISSING_FIELD, type=kind, field=path[-1])
    cause = error["msg"].removeprefix("Value error, ").rstrip(".")
    if path[0] in ("id", "request"):
        cause = "It must be text or a number"  # The library would name only the first of the two.
    return RefusedError(Refusal.WRONG_FIELD, type=kind, field=path[0], cause=cause)
