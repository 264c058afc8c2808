"""After a race, a step up if everyone won and a step down if nobody did."""

import pytest

from impatience.protocol.terms import GradeStep
from impatience.races.model import DailyDeal
from impatience.rooms.model import commands
from impatience.rooms.model import events as e
from tests.support.races import WIN, race
from tests.support.simulation import Simulation, from_a_snapshot


def running(grade, *, bot=False):
    game = Simulation("ab", seed=None, grade=grade)
    game.apply(e.Dealt(game.room.options.deal_kind, WIN["seed"]))
    if bot:
        game.do(commands.add_bot, "a", "bot", "casual")
    return game.start()


def step_after(game, winners):
    for player in winners:
        game.act(player, *WIN["moves"])
    game.wait(600_000)
    game.apply(e.Closed())
    return from_a_snapshot(game.room).step


@pytest.mark.parametrize(
    ("grade", "down", "up"),
    [
        ("easy", None, "medium"),
        ("medium", "easy", "contest"),
        ("contest", "medium", "hard"),
        ("hard", "contest", None),
        ("any", None, None),
    ],
)
def test_the_steps_from_each_grade(grade, down, up):
    assert step_after(running(grade), "ab") == (up and GradeStep("up", up))
    assert step_after(running(grade), "") == (down and GradeStep("down", down))
    assert step_after(running(grade), "a") is None


def test_bots_and_removed_players_have_no_say():
    assert step_after(running("medium", bot=True), ["bot"]).direction == "down"
    assert step_after(running("medium", bot=True), "ab").direction == "up"
    game = running("medium")
    game.do(commands.remove, "a", "b")
    assert step_after(game, "a").direction == "up"


def test_a_known_deal_and_a_daily_lead_to_no_step():
    assert step_after(Simulation("ab").start(), "") is None
    daily = running("medium")
    daily.room.daily = DailyDeal("2046-01-08", 2**60)
    assert step_after(daily, "") is None


@pytest.mark.parametrize("change", [{"grade": "easy"}, {"variant": "forty-thieves"}, {"seed": "x"}])
def test_the_offer_lasts_into_the_lobby_until_another_deal_is_chosen(change):
    game = running("medium")
    step = step_after(game, "")
    game.do(commands.rematch, "b", "race", "next", None, same=False)
    game.do(commands.configure, "a", {"undo": "none"})
    assert game.room.step == step == GradeStep("down", "easy")
    game.do(commands.configure, "a", change)
    assert game.room.step is None


async def test_every_node_and_device_sees_the_offer_until_the_next_race_runs(start_server):
    one, other = await start_server(), await start_server()
    ada, bo = await race([one, other], grade="medium")
    for client in (ada, bo):
        await client.finish()
    offer = {"direction": "down", "grade": "easy"}
    assert (await bo.phase("finished"))["step"] == offer
    await bo.rematch()
    phone = await other.client(token=ada.token)
    assert (await phone.join(bo.room["code"]))["step"] == offer
    assert (await phone.start())["step"] is None
