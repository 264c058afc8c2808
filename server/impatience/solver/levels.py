"""The names of the deals' grades and of the bots' strengths."""

from typing import Literal

Grade = Literal["easy", "medium", "hard"]
GRADES: tuple[Grade, ...] = ("easy", "medium", "hard")

Level = Literal["casual", "steady", "sharp"]
LEVELS: tuple[Level, ...] = ("casual", "steady", "sharp")
