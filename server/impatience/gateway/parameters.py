"""Parameters that several features' routes take."""

import re
from typing import Annotated, Any

from fastapi import Depends, Query
from pydantic import BeforeValidator

from impatience.engine import VARIANTS, NotationError, get_variant
from impatience.engine.errors import quoted
from impatience.protocol.refusals import Refusal, RefusedError, require
from impatience.protocol.requests import LARGEST_OFFSET, LONGEST_PAGE


def game_named(name: str) -> str:
    """The id of a game, from however a client wrote it."""
    try:
        return get_variant(name).id
    except NotationError:
        raise RefusedError(Refusal.NO_SUCH_GAME, name=quoted(name), games=", ".join(VARIANTS)) from None


async def _game(variant: str) -> str:
    return game_named(variant)


def _whole_number(name: str, default: int, most: int) -> BeforeValidator:
    def parse(value: Any) -> int:
        text = str(value).strip() or str(default)
        require(
            re.fullmatch(r"[0-9]{1,9}", text) and int(text) <= most,
            Refusal.WRONG_NUMBER,
            name=name,
            most=most,
        )
        return int(text)

    return BeforeValidator(parse)


Game = Annotated[str, Depends(_game)]
"""For a route with `{variant}` in its path."""
Offset = Annotated[int, Query(ge=0, le=LARGEST_OFFSET), _whole_number("offset", 0, LARGEST_OFFSET)]
Limit = Annotated[int, Query(ge=0, le=LONGEST_PAGE), _whole_number("limit", LONGEST_PAGE, LONGEST_PAGE)]
