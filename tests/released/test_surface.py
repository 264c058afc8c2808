"""The public Python modules and the command line keep all that a release had."""

import json
from pathlib import Path

import pytest

from tests.released.compatibility import assert_keeps
from tests.support.released import TODAY

DESCRIBE = Path(__file__).parent / "programs" / "describe.py"

RAISED_LIMITS = {
    # The release promised that 30 friends meet no limit, and refused most of them a review.
    "IMPATIENCE_MAX_QUEUED_REVIEWS",
}
"""A higher limit refuses nothing that the release allowed."""


@pytest.fixture(scope="module")
def released(release):
    return json.loads(release.run(DESCRIBE))


@pytest.fixture(scope="module")
def today():
    return json.loads(TODAY.run(DESCRIBE))


def test_every_public_name_is_kept_and_takes_the_same_calls(released, today):
    assert released["api"]["impatience.client.Client.reconnect"]["parameters"]
    promised = {
        name: {fact: value for fact, value in facts.items() if fact != "parameters"}
        for name, facts in released["api"].items()
    }
    assert_keeps(promised, today["api"])
    for name, facts in released["api"].items():
        if "parameters" in facts:
            assert_takes_the_same_calls(name, facts["parameters"], today["api"][name]["parameters"])


def assert_takes_the_same_calls(name, released, today):
    """Parameters keep their names, places and defaults, and a caller need not know of any others."""
    by_name = {parameter["name"]: parameter for parameter in today}
    for place, parameter in enumerate(released):
        kept = by_name.pop(parameter["name"], None)
        assert kept, f"{name} has lost {parameter['name']}"
        assert parameter["default"] in (None, kept["default"]), f"{name} has changed a default: {kept}"
        if parameter["kind"].startswith("POSITIONAL"):
            assert today.index(kept) == place, f"{name} has moved {kept}"
        assert kept["kind"] in (parameter["kind"], "POSITIONAL_OR_KEYWORD"), f"{name} has changed {kept}"
    for added in by_name.values():
        assert added["default"] or added["kind"].startswith("VAR"), f"{name} requires {added['name']}"


def test_every_command_and_flag_is_kept(released, today):
    assert "--lock-days" in released["commands"]["moderate"]["remove-name"]
    assert_keeps(released["commands"], today["commands"])


def test_every_setting_is_kept_with_its_default(released, today):
    assert released["settings"]["IMPATIENCE_PORT"] == "8040"
    promised = dict(released["settings"])
    for name in RAISED_LIMITS:
        assert int(today["settings"][name]) > int(promised.pop(name))
    assert_keeps(promised, today["settings"])


def test_the_commands_print_the_same_json(released, today):
    assert all(output["lines"] for output in released["outputs"].values())
    assert_keeps(released["outputs"], today["outputs"])
