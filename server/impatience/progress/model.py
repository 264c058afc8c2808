"""One race, as a line of a player's progress."""

from collections.abc import Mapping
from dataclasses import astuple, dataclass
from typing import Literal, Self

from pydantic import TypeAdapter

from impatience.protocol.documents import RaceResult
from impatience.protocol.terms import GradeGroup, RaceKind, RunStatus


@dataclass(frozen=True, slots=True)
class Line:
    """It is stored as its fields in this order, which `lua/add.lua` relies on."""

    variant: str
    started_at: int
    race: str
    grade: GradeGroup
    status: RunStatus | Literal["void"]
    """A race that the player never began is void, and counts in no figure."""
    time_ms: int
    home: int
    place: int
    racers: int
    kind: RaceKind

    @classmethod
    def of(cls, result: RaceResult, grade: GradeGroup, *, began: bool) -> Self:
        return cls(
            variant=result.variant,
            started_at=result.started_at,
            race=result.race,
            grade=grade,
            status=result.status if began else "void",
            time_ms=result.time_ms,
            home=result.home,
            place=result.place,
            racers=result.racers,
            kind=result.kind,
        )

    @property
    def text(self) -> str:
        return " ".join(map(str, astuple(self)))


_LINE = TypeAdapter(Line)


def parse_line(text: str) -> Line:
    return _LINE.validate_python(dict(zip(Line.__match_args__, text.split(), strict=False)))


def meetings(player: str, places: Mapping[str, int]) -> dict[str, Literal["wins", "losses", "draws"]]:
    """What a race adds to the player's record against each rival. `places` are of the people who began."""
    if (own := places.get(player)) is None:
        return {}
    return {
        rival: "draws" if place == own else "wins" if place > own else "losses"
        for rival, place in places.items()
        if rival != player
    }
