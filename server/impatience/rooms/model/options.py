"""What a host chooses for a room."""

from dataclasses import dataclass, replace
from typing import Any, Self

from impatience.deals.kinds import deal_kind
from impatience.engine import VARIANTS
from impatience.protocol.terms import GradeChoice, Spectators, Undo
from impatience.rooms.model.policy import Policy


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
    def defaults(cls, variant: str, policy: Policy) -> Self:
        return replace(cls(variant, VARIANTS[variant].time_limit), **policy.defaults)

    def changed(self, changes: dict[str, Any]) -> Self:
        """These options with `changes`, and with the defaults that follow from them."""
        implied: dict[str, Any] = {}
        if "variant" in changes and self.time_limit == VARIANTS[self.variant].time_limit:
            implied["time_limit"] = VARIANTS[changes["variant"]].time_limit
        if changes.get("listed") and not self.listed and self.spectators == "live":
            implied["spectators"] = "fair"
        return replace(self, **implied | changes)

    def is_same_race_as(self, other: "Options") -> bool:
        """Whether they differ only in who can find the room and come in."""
        return replace(self, locked=other.locked, listed=other.listed) == other

    @property
    def deal_kind(self) -> str:
        return deal_kind(self.variant, self.grade)
