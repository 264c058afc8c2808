"""The catalogue of refusals, against the code that uses it."""

import ast
from pathlib import Path
from string import Formatter

import impatience
from impatience.engine.errors import Illegal
from impatience.protocol.refusals import Refusal, catalogue

NODES = [
    node
    for path in Path(impatience.__file__).parent.rglob("*.py")
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
]


def key_named_by(node):
    is_member = isinstance(node, ast.Attribute) and getattr(node.value, "id", None) in ("Refusal", "Illegal")
    return node.attr.lower() if is_member else None


def placeholders(key):
    return {name for _, name, _, _ in Formatter().parse(catalogue()[key]) if name}


def test_every_key_is_used_and_no_two_are_alike():
    assert set(filter(None, map(key_named_by, NODES))) == set(catalogue())
    assert len(catalogue()) == len(Refusal) + len(Illegal)


def test_every_refusal_is_given_exactly_its_params():
    given = {}
    for call in (node for node in NODES if isinstance(node, ast.Call)):
        for key in filter(None, map(key_named_by, call.args)):
            assert {keyword.arg for keyword in call.keywords} == placeholders(key), key
            given[key] = True
    assert {key for key in catalogue() if placeholders(key)} <= set(given)
