from itertools import zip_longest
from typing import Annotated

import typer

from impatience import engine
from impatience.cli.common import JsonFlag, fail, say, say_json
from impatience.engine.cards import label


def deal(
    variant: Annotated[str, typer.Argument(help=", ".join(engine.VARIANTS))],
    seed: Annotated[str, typer.Option(help="Any text.")],
    as_json: JsonFlag = False,
) -> None:
    """Show the deal that a seed gives."""
    try:
        dealt = engine.deal(variant, seed)
    except engine.EngineError as error:
        fail(str(error), 2)
    if as_json:
        say_json({"variant": dealt.variant.id, "seed": seed, "tableau": dealt.tableau, "stock": dealt.stock})
        return
    say(f"{dealt.variant.name}, seed {seed!r}\n")
    say(" ".join(f"t{pile}".rjust(4) for pile in range(dealt.variant.piles)))
    for row in zip_longest(*(map(label, pile) for pile in dealt.tableau), fillvalue=""):
        say(" ".join(cell.rjust(4) for cell in row).rstrip())
    if dealt.stock:
        say(f"\nStock, first drawn first: {' '.join(map(label, dealt.stock))}")
