"""What a host chooses for a room."""

from dataclasses import dataclass, replace
from typing import Any, Self

from impatience.deals.kinds import deal_kind
from impatience.engine import VARIANTS
from impatience.protocol.refusals import Refusal, RefusedError
from impatience.protocol.terms import GradeChoice, Spectators, Undo
from impatience.rooms.model.policy import Policy

LONGEST_RATED_SECONDS = 86_400
"""A race must end before its room expires, or whoever was losing could wait the result out."""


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
    rated: bool = False

    @classmethod
    def defaults(cls, variant: str, policy: Policy) -> Self:
        return replace(cls(variant, VARIANTS[variant].time_limit), **policy.defaults)

    def changed(self, changes: dict[str, Any]) -> Self:
        """These options with `changes`, and with the defaults that follow from them. Refuses a conflict."""
        implied: dict[str, Any] = {}
        if "variant" in changes and self.time_limit == VARIANTS[self.variant].time_limit:
            implied["time_limit"] = VARIANTS[changes["variant"]].time_limit
        if changes.get("listed") and not self.listed and self.spectators == "live":
            implied["spectators"] = "fair"
        if changes.get("rated") and not self.rated:
            implied |= self._implied_by_rating(changes.get("variant", self.variant))
        options = replace(self, **implied | changes)
        if options.rated and (conflict := options.why_not_rated()):
            raise RefusedError(conflict)
        return options

    def why_not_rated(self) -> Refusal | None:
        if self.seed is not None:
            return Refusal.RATED_NEEDS_SECRET_DEAL
        if self.undo == "free":
            return Refusal.RATED_UNDO_IS_NOT_FREE
        if self.spectators == "live":
            return Refusal.RATED_VIEW_IS_NOT_LIVE
        if self.time_limit is None or self.time_limit > LONGEST_RATED_SECONDS:
            return Refusal.RATED_NEEDS_TIME_LIMIT
        return None

    def is_same_race_as(self, other: "Options") -> bool:
        """Whether they differ only in who can find the room and come in."""
        return replace(self, locked=other.locked, listed=other.listed) == other

    @property
    def deal_kind(self) -> str:
        return deal_kind(self.variant, self.grade)

    def _implied_by_rating(self, variant: str) -> dict[str, Any]:
        replacements = (
            ("grade", "medium", "contest"),
            ("spectators", "live", "fair"),
            ("undo", "free", "safe"),
            ("time_limit", None, VARIANTS[variant].time_limit),
        )
        return {name: rated for name, unrated, rated in replacements if getattr(self, name) == unrated}
