"""People's win rates: whose runs count, that each race counts once, and the operator's command."""

import asyncio
import json
import secrets
import statistics
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from impatience.races.model import DailyDeal
from impatience.rooms.model import commands, results
from impatience.rooms.model import events as e
from impatience.runtime.errors import StoreError
from impatience.win_rates.model import Group, WinRate, counted_runs
from tests.support.command import assert_one_line, impatience
from tests.support.daily import GAME, MONDAY, set_clock, winning_actions
from tests.support.races import WIN, eventually, race
from tests.support.simulation import Simulation

RACE = Group(GAME, "medium", "race")


def running(players="ab", bot=False, **options):
    game = Simulation(players, seed=None, **options)
    game.apply(e.Dealt(game.room.options.deal_kind, WIN["seed"]))
    if bot:
        game.do(commands.add_bot, "a", "bot", "casual")
    return game.start()


def ended(game):
    game.wait(600_000)
    return replace(results.race_finished(game.room, 100), race=secrets.token_hex(8))


def won_and_lost(seconds=100, **options):
    game = running(**options)
    game.wait(seconds * 1000)
    game.act("a", *WIN["moves"])
    game.act("b", "draw")
    return game


def test_only_people_who_began_and_stayed_in_the_race_count():
    game = running(["a", "lost", "idle", "removed", "program", "too fast"], bot=True)
    game.run("program").program = True
    game.act("too fast", *WIN["moves"])
    game.wait(123_400)
    for player in ("a", "program", "bot"):
        game.act(player, *WIN["moves"])
    for player in ("lost", "removed"):
        game.act(player, "draw")
    game.do(commands.remove, "a", "removed")
    assert counted_runs(ended(game)) == {(RACE, 123): 1, (RACE, None): 1}


def test_a_known_deal_does_not_count():
    game = Simulation().start()
    game.act("a", "draw")
    assert not counted_runs(ended(game))


@pytest.mark.parametrize(
    ("undo", "kind", "play"),
    [
        ("none", {}, "race"),
        ("free", {}, "aided"),
        ("safe", {"solo": True}, "aided"),
        ("safe", {"solo": True, "daily": DailyDeal("2046-01-08", 2**60)}, "daily"),
    ],
)
def test_runs_are_kept_apart_by_the_help_that_the_room_allows(undo, kind, play):
    game = running("a", undo=undo)
    game.room = replace(game.room, **kind)
    game.act("a", "draw")
    assert counted_runs(ended(game)) == {(RACE._replace(play=play), None): 1}


@given(st.lists(st.integers(1, 20), min_size=1))
def test_the_median_is_that_of_the_wins(times):
    assert WinRate.of(RACE, Counter([*times, None])).median_seconds == statistics.median_low(times)


@pytest.mark.parametrize(("wins", "runs"), [(0, 10), (10, 10), (81, 263)])
def test_the_range_ends_where_the_share_is_two_standard_errors_away(wins, runs):
    rate = WinRate.of(RACE, +Counter({60: wins, None: runs - wins}))
    low, high = rate.share_range
    assert 0 <= low < high <= 1
    for end in (low, high):
        assert abs(rate.share - end) == pytest.approx(1.96 * (end * (1 - end) / runs) ** 0.5, abs=1e-6)


async def test_a_race_counts_once_though_its_first_count_was_never_acknowledged(
    start_server, no_search, monkeypatch, shared_redis, key_prefix
):
    monkeypatch.setattr("impatience.races.finished.REDELIVER_MS", 300)
    server = await start_server(fastest_action_ms=0)
    store, counted = server.node.stores.win_rates, asyncio.Event()
    consume = store.consume

    async def count_and_fail(finished):
        await consume(finished)
        counted.set()
        raise StoreError("the answer was lost")

    monkeypatch.setattr(store, "consume", count_and_fail)
    await server.node.stores.deals.add(f"{GAME}:medium", [WIN["seed"]], 1)
    ada, bo = await race(server, grade="medium")
    for action in winning_actions():
        await ada.move(*action)
    await bo.move("draw")
    await bo.finish()
    await counted.wait()
    await server.stop()

    (stream,) = shared_redis.command("KEYS", f"{key_prefix}:*:finished")
    assert shared_redis.command("XLEN", stream) == 1
    heir = await start_server()
    await eventually(lambda: not shared_redis.command("XLEN", stream))
    (rate,) = await heir.node.stores.win_rates.read()
    assert (rate.grade, rate.play, rate.runs, rate.wins) == ("medium", "race", 2, 1)


async def test_on_a_cluster_in_bounded_space(start_server, cluster_url, monkeypatch):
    monkeypatch.setattr("impatience.win_rates.store.RACES_REMEMBERED", 3)
    server = await start_server(cluster_url)
    store, database = server.node.stores.win_rates, server.node.stores.database
    for _ in range(5):
        finished = ended(won_and_lost())
        server.skip(1)
        await asyncio.gather(*(store.consume(finished) for _ in range(3)))
    assert [(rate.runs, rate.wins) for rate in await store.read()] == [(10, 5)]
    assert await database.command("ZCARD", database.keys.name("win-rates", "counted")) == 3
    await server.aclose()


async def test_months_add_up_and_expire(server, shared_redis, key_prefix):
    store = server.node.stores.win_rates
    for day in (MONDAY, MONDAY.replace(month=2), MONDAY.replace(month=12)):
        set_clock(server, day)
        await store.consume(ended(won_and_lost()))
    assert [(await store.read(since))[0].wins for since in ("", "2046-02", "2046-03")] == [3, 2, 1]
    assert await store.read("2047-01") == []
    keys = shared_redis.command("KEYS", f"{key_prefix}:{{win-rates}}*")
    assert [shared_redis.command("TTL", key) > 0 for key in keys] == [True] * 4


async def test_the_command(server, shared_redis, key_prefix):
    for seconds, grade in ((300, "hard"), (61, "easy"), (95, "easy"), (400, "easy")):
        await server.node.stores.win_rates.consume(ended(won_and_lost(seconds, grade=grade)))

    def run(*args):
        return impatience(
            "win-rates", "--redis-url", shared_redis.url, *args, IMPATIENCE_KEY_PREFIX=key_prefix
        )

    table, as_json, wrong = await asyncio.gather(
        run(), run("--json", "--since", " 2020-1"), run("--since", "May")
    )
    assert table.stdout.splitlines() == [
        "Game       Play  Grade  Runs  Wins  Share   95% range  Median win",
        "big-forty  race  easy      6     3    50%  19% to 81%        1:35",
        "big-forty  race  hard      2     1    50%   9% to 91%        5:00",
    ]
    assert json.loads(as_json.stdout)[0] == {
        "variant": GAME,
        "grade": "easy",
        "play": "race",
        "runs": 6,
        "wins": 3,
        "share": 0.5,
        "share_range": pytest.approx([0.188, 0.812], abs=0.001),
        "median_seconds": 95,
    }
    assert_one_line(wrong, "Write it as 2027-01")


def test_a_paused_game_does_not_count():
    finished = ended(won_and_lost())
    finished.results["a"] = finished.results["a"].model_copy(update={"paused": True})
    assert counted_runs(finished) == {(RACE, None): 1}


async def test_a_mistyped_data_folder_is_named_and_not_made(tmp_path):
    assert_one_line(await impatience("win-rates", "--data-dir", tmp_path / "typo"), "no data folder")
    assert not (tmp_path / "typo").exists()
