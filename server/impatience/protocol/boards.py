"""Leaderboards and leagues, as the HTTP routes return them. docs/daily.md describes them."""

from pydantic import BaseModel

from impatience.solver.levels import Grade


class Entry(BaseModel):
    place: int
    player: str
    name: str
    home: int
    time_ms: int
    days: int
    race: str | None


class Standing(BaseModel):
    place: int
    percentile: int
    neighbours: list[Entry]


class Bar(BaseModel):
    home: tuple[int, int]
    time_ms: tuple[int, int] | None
    count: int


class Board(BaseModel):
    variant: str
    date: str
    closes_at: int
    total: int
    offset: int
    entries: list[Entry]
    standing: Standing | None


class DayBoard(Board):
    grade: Grade
    public_at: int
    commitment: str | None
    seed: str | None
    histogram: list[Bar]
    removed: bool


class LeagueMember(BaseModel):
    player: str
    name: str


class League(BaseModel):
    code: str
    name: str
    owner: str
    members: list[LeagueMember]
