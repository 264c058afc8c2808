"""What a player is told of their own play. `Played` is also part of the stored format."""

from datetime import date
from typing import Literal

from pydantic import BaseModel

from impatience.races.run import RunStatus

RaceKind = Literal["daily", "race", "solo", "known"]


class Played(BaseModel):
    """One player's part in one race."""

    race: str
    variant: str
    kind: RaceKind
    daily: date | None
    started_at: int
    status: RunStatus
    place: int
    racers: int
    home: int
    time_ms: int
    left_off: str | None

    @property
    def is_ranked_win(self) -> bool:
        return self.status == "won" and self.kind != "known" and not self.left_off


class Attempt(BaseModel):
    date: date
    variant: str
    code: str
    result: Played | None
    """None until the attempt has ended."""


class LeagueSummary(BaseModel):
    code: str
    name: str
    size: int
