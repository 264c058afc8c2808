"""What the HTTP routes return."""

from pydantic import BaseModel

from impatience.engine import Card
from impatience.races.run import RunStatus
from impatience.rooms.model.options import GradeChoice, Undo
from impatience.rooms.model.state import DealState, Phase
from impatience.solver.levels import Level


class RunRecord(BaseModel):
    player: str
    name: str
    bot: Level | None
    status: RunStatus
    place: int
    home: int
    time_ms: int
    ended_ms: int
    moves: list[str]
    timeline: list[tuple[int, str]]


class RaceRecord(BaseModel):
    race: str
    variant: str
    seed: str
    commitment: str
    deal: DealState
    grade: GradeChoice | None
    undo: Undo
    daily: str | None
    started_at: int
    duration_ms: int
    tableau: list[list[Card]]
    stock: list[Card]
    players: list[RunRecord]


class Listing(BaseModel):
    code: str | None
    watch_code: str | None
    variant: str
    phase: Phase
    host: str
    players: int
    watchers: int
