"""The reference cases in tests/cases."""

import json
from pathlib import Path

CASES = Path(__file__).parent.parent / "cases"


def load(name):
    return [json.loads(line) for line in (CASES / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()]


def win(variant, index=0):
    """A seed with every move of a win."""
    return [case for case in load("wins") if case["variant"] == variant][index]
