"""Reviews and hints, as players meet them."""

from itertools import count
from random import Random

from impatience.engine import Game
from impatience.solver import solve
from tests.support.races import play, race, refusal


def with_a_blunder():
    """A winnable deal, and careless play on it up to the move that loses the game."""
    for seed in map(str, count()):
        game, chance = Game.from_seed("big-forty", seed), Random(0)
        while (
            solve(game, seconds=60).verdict == "won" and game.status == "playing" and len(game.history) < 60
        ):
            game.push(chance.choice(game.legal_moves()))
        if game.history and solve(game, seconds=60).verdict == "lost":
            return seed, [str(move) for move in game.history]
    return None


async def test_a_review_waits_for_the_seed_and_then_proves_the_blunder(server):
    seed, moves = with_a_blunder()
    ada, bo = await race(server, seed=seed, undo="free")
    await play(ada, moves)
    await ada.finish()
    assert (await refusal(ada, "review", race=ada.room["race"]))["code"] == "not_allowed"
    await bo.finish()
    await bo.phase("finished")
    await bo.send("review", race=bo.room["race"], player=ada.player)
    review = await bo.receive("review")
    game = Game.from_seed("big-forty", seed)
    for move in [*moves[: review["winnable_until"]], *review["line"]]:
        game.push(move)
    assert (game.status, review["blunder"], review["proved"]) == ("won", moves[-1], True)
    charted = [point["moves"] for point in review["chances"]]
    assert (charted[0], charted[-1], charted) == (0, len(moves), sorted(set(charted)))
    for mistake in review["mistakes"]:
        assert mistake["before"] > mistake["after"]
        assert mistake["proved"] == (mistake["moves"] <= review["winnable_until"] <= mistake["until"])


async def test_only_solo_play_has_hints(server):
    (ada,) = await race(server, 1)
    assert (await refusal(ada, "hint", race=ada.room["race"]))["code"] == "not_allowed"
    (ada,) = await race(server, 1, solo=True)
    await ada.send("hint", race=ada.room["race"])
    hint = await ada.receive("hint", seq=0)
    assert (await ada.move(hint["move"]))["seq"] == 1
