"""How far a position looks from a win. `python -m bench.tuner` fits the numbers in `weights.json`."""

import json
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from random import Random
from typing import Literal, Self

from impatience.engine import Variant
from impatience.solver import core

Purpose = Literal["seeing", "counting", "plain"]
"""What is known of the stock: its order, only its cards, or nothing."""


@dataclass(frozen=True)
class Weights:
    """What each feature costs, in the order of `solver_core/src/prices.rs`.

    A name that ends in `_low` is scaled by how early the card is needed: from 1 for an ace to 0 for a king.
    """

    card: float
    """Any card in the tableau."""
    card_low: float
    floor_low: float
    """The bottom card of a pile, where a high card leaves room for a longer run."""
    stray: float
    """A card that lies on anything but its successor."""
    stray_low: float
    stray_depth: float
    """For each other stray beneath a stray."""
    stray_buries: float
    """For how early the cards beneath a stray are needed."""
    stray_blocks: float
    """For each lower card of its own suit beneath a stray."""
    gap: float
    """The reward for the first empty pile."""
    gap_decay: float
    """Each further empty pile is worth this much of the one before."""
    gap_each: float
    """A reward for every empty pile, which does not decay."""
    waste: float
    """Any card in the waste."""
    waste_low: float
    waste_late: float
    """Extra for a card drawn last, and as much off for the one drawn first."""
    waste_run: float
    """Off for a card on its predecessor: the two come off as a run."""
    waste_twin: float
    """For each copy of the card that is in the waste already."""
    stranded: float
    """For each card that cannot go home until this one has left the waste."""
    stranded_run: float
    """For each further pile that such cards will need."""
    stranded_before: float
    """For each pile that is needed on account of the waste beneath."""
    effort: float
    """Any step, so that of two ways to one end the shorter is taken."""
    stray_run: float
    """For each card built on a stray, which must move again."""
    buried_wanted: float
    """For each covered card that a foundation would take."""
    landing: float
    """Off for each different top card: a place where a drawn card may land."""
    landing_soon: float
    """Off if the card that fits there comes soon."""
    homing_soon: float
    """Off if a card that a foundation wants comes soon."""
    haste: float
    """How fast "soon" fades with each draw."""
    chain: float
    """How much a coming card gains by those that can follow it."""
    momentum: float
    """Off for each step into a line, so that a search follows it through."""
    same_shape: float
    """For each position found already that differs only by moves to and fro."""
    same_progress: float
    """For each position found already with the same waste and foundations."""

    @cached_property
    def packed(self) -> bytes:
        return core.reals(*self._values())

    def shaken(self, rng: Random, spread: float) -> Self:
        """The same judgement with other weights."""
        return type(self)(*(weight * rng.lognormvariate(0, spread) for weight in self._values()))

    def _values(self) -> list[float]:
        return [getattr(self, name) for name in self.__match_args__]


@cache
def tuned(purpose: Purpose, variant: Variant) -> Weights:
    """The set that was fitted to the nearest number of decks."""
    sets = json.loads(files(__package__).joinpath("weights.json").read_bytes())[purpose]
    return Weights(**sets[min(sets, key=lambda decks: abs(int(decks) - variant.decks))])
