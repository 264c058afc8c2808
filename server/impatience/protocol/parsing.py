"""From a frame's text to a request, or to a sentence that says what is wrong with it."""

import re
from itertools import accumulate

from pydantic import TypeAdapter, ValidationError
from pydantic_core import ErrorDetails, from_json

from impatience.engine import NotationError, parse_move
from impatience.engine.errors import quoted
from impatience.protocol.refusals import RefusedError
from impatience.protocol.requests import AnyRequest, Request

REQUESTS: TypeAdapter[Request] = TypeAdapter(AnyRequest)

_validate = REQUESTS.validator.validate_json
_STRINGS_AND_BRACKETS = re.compile(r'"(?:[^"\\]|\\.)*+"?|[][{}]', re.DOTALL)
_DEPTH_CHANGE = {"[": 1, "{": 1, "]": -1, "}": -1}


def parse_request(text: str | bytes, max_nesting: int) -> Request:
    if not isinstance(text, str):
        raise RefusedError("bad_message", "Send JSON in text frames, not binary ones.")
    if text.count("[") + text.count("{") > max_nesting and _depth(text) > max_nesting:
        raise RefusedError("bad_message", f"The message is nested more than {max_nesting} deep.")
    try:
        request: Request = _validate(text.removeprefix("\ufeff"))
    except ValidationError as error:
        raise RefusedError("bad_message", _explain(error.errors()[0])) from None
    return request


def parse_action(moves: list[str], max_moves: int) -> str:
    """The moves of one action in their stored form: in standard notation, parted by spaces."""
    try:
        if len(moves) == 1:
            return parse_move(moves[0]).text
        if len(moves) > max_moves:
            raise RefusedError("bad_message", f"An action may have at most {max_moves} moves.")
        texts = [parse_move(move).text for move in moves]
    except NotationError as error:
        raise RefusedError("bad_message", str(error)) from None
    if "draw" in texts:
        raise RefusedError("bad_message", "A draw must be alone in its action.")
    return " ".join(texts)


def subject_of(text: str | bytes) -> tuple[str | None, int | None]:
    """The `type` and `seq` of a refused message, as far as they can be made out."""
    try:
        message = from_json(text)
    except (ValueError, TypeError):
        return None, None
    if not isinstance(message, dict):
        return None, None
    kind, seq = message.get("type"), message.get("seq")
    return (
        kind if isinstance(kind, str) and len(kind) <= 32 else None,
        seq if type(seq) is int and abs(seq) < 2**53 else None,
    )


def _depth(text: str) -> int:
    return max(accumulate(_DEPTH_CHANGE.get(token, 0) for token in _STRINGS_AND_BRACKETS.findall(text)))


def _explain(error: ErrorDetails) -> str:
    kind, *path = error["loc"] or ("",)
    match error["type"]:
        case "json_invalid" | "string_unicode":
            return "The message is not valid JSON."
        case "union_tag_invalid":
            return f"There is no message of type {quoted(error['input'].get('type'))}."
        case _ if not path:
            return 'A message is a JSON object with a "type".'
        case "missing":
            return f'"{kind}" needs "{path[-1]}".'
    cause = error["msg"].removeprefix("Value error, ").rstrip(".")
    return f'"{path[0]}" is wrong in "{kind}". {cause}.'
