"""The weights, fitted by random search to win the most four-deck deals. They serve the smaller games too."""

from impatience.solver.costs import Weights

SEEING = Weights(
    card=2.1,
    card_low=0.8,
    floor_low=1.7,
    stray=3.1,
    stray_buries=0.7,
    stray_blocks=1.6,
    gap=36.8,
    gap_decay=0.63,
    waste=1.5,
    waste_low=1.8,
    waste_late=5.9,
    waste_run=5.8,
    waste_twin=4.7,
    stranded=3.1,
    stranded_run=6.4,
    stranded_before=1.4,
    effort=0.9,
)
"""For the solver, which sees the stock."""

BLIND = Weights(
    card=2.2,
    card_low=1.5,
    floor_low=1.6,
    stray=4.2,
    stray_buries=0.7,
    stray_blocks=0.5,
    gap=42.6,
    gap_decay=0.59,
    waste=5.0,
    waste_low=7.4,
    waste_late=0.0,
    waste_run=4.2,
    waste_twin=7.4,
    stranded=3.3,
    stranded_run=9.8,
    stranded_before=1.1,
    effort=0.9,
)
"""For players who must choose before each draw."""
