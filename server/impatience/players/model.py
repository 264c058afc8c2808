"""A player, and the names that the server gives."""

from dataclasses import dataclass
from random import Random

FORMER_PLAYER = "Former player"
"""Stands for someone whose record was deleted, or has expired."""

_MOODS = "Amber Bold Brisk Calm Clever Eager Gentle Jolly Keen Lucky Merry Nimble Plucky Quick Sunny Witty"
_ANIMALS = "Badger Crane Falcon Finch Fox Gecko Hare Heron Ibis Lynx Marten Otter Owl Puffin Robin Wren"


@dataclass(frozen=True, slots=True)
class Player:
    id: str
    """Public, and never changes."""
    name: str
    program: bool = False
    """Whether they have ever said `bot: true`."""


def generated_name(player: str) -> str:
    pick = Random(player).choice
    return f"{pick(_MOODS.split())} {pick(_ANIMALS.split())}"
