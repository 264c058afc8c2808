"""The deals that ship with the web client. scripts/generate-deals writes them."""

import json
from dataclasses import asdict

import pytest

from impatience.app.web_client.files import client_folder
from impatience.engine.variants import VARIANTS
from impatience.solver.grading import grade_seed

GAMES = json.loads((client_folder() / "features/offline/deals.json").read_text("utf-8"))


def test_they_describe_every_game_as_the_engine_does():
    assert [game["variant"] for game in GAMES] == [asdict(variant) for variant in VARIANTS.values()]


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game["variant"]["id"])
def test_every_deal_is_won_and_has_its_grade(game):
    assert list(game["seeds"]) == ["easy", "medium", "hard"]
    for grade, seeds in game["seeds"].items():
        assert len(set(seeds)) == len(seeds) >= 10
        assert [seed for seed in seeds if grade_seed(game["variant"]["id"], seed, [grade]) != grade] == []
