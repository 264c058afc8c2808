"""The reference cases in tests/cases."""

import json
from pathlib import Path

CASES = Path(__file__).parent.parent / "cases"


def load(name):
    return [json.loads(line) for line in (CASES / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()]


def of_every_game(name):
    """The plain files hold only games that every release can read."""
    return load(name) + load(f"alternating-{name}")


def win(variant, index=0):
    """A seed with every move of a win."""
    return [case for case in of_every_game("wins") if case["variant"] == variant][index]
