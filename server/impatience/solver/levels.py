"""The names of the deals' grades and of the bots' strengths."""

from typing import Literal

Grade = Literal["easy", "medium", "contest", "hard"]
GRADES: tuple[Grade, ...] = ("easy", "medium", "contest", "hard")

Level = Literal["casual", "steady", "sharp"]
LEVELS: tuple[Level, ...] = ("casual", "steady", "sharp")
