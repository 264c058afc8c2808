"""What a host chooses for a room."""

from dataclasses import dataclass, replace
from typing import Any, Literal, Self

from impatience.engine import VARIANTS
from impatience.solver.levels import Grade

Undo = Literal["free", "safe", "none"]
Spectators = Literal["live", "fair", "off"]
GradeChoice = Grade | Literal["any"]


@dataclass(frozen=True, slots=True)
class Options:
    variant: str
    time_limit: float | None
    grade: GradeChoice = "medium"
    seed: str | None = None
    undo: Undo = "safe"
    countdown: float = 3
    spectators: Spectators = "live"
    listed: bool = False
    locked: bool = False

    @classmethod
    def defaults(cls, variant: str, *, solo: bool) -> Self:
        if solo:
            return cls(variant, time_limit=None, undo="free", countdown=0)
        return cls(variant, time_limit=VARIANTS[variant].time_limit)

    def changed(self, changes: dict[str, Any]) -> Self:
        """These options with `changes`, and with the defaults that follow from them."""
        implied: dict[str, Any] = {}
        if "variant" in changes and self.time_limit == VARIANTS[self.variant].time_limit:
            implied["time_limit"] = VARIANTS[changes["variant"]].time_limit
        if changes.get("listed") and not self.listed and self.spectators == "live":
            implied["spectators"] = "fair"
        return replace(self, **implied | changes)

    @property
    def deal_kind(self) -> str:
        return deal_kind(self.variant, self.grade)


def deal_kind(variant: str, grade: GradeChoice) -> str:
    return f"{variant}:{grade}"
