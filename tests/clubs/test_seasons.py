"""A season's table, and what feeds it."""

from datetime import date

import pytest

from impatience.protocol.competitions import Season
from impatience.runtime.search_worker import SearchWorker
from impatience.seasons.model import Table, points_entry, tally
from tests.support.daily import GAME, MONDAY, give_up
from tests.support.races import WIN, eventually, play, refused
from tests.support.tournaments import begin, finished, moves_to, play_round, rows_of, table

JANUARY = {"name": "January", "first": "2046-01-01", "last": "2046-01-31"}


async def season(club, server, **fields):
    """A new season's table, once every finished race has been counted."""
    await eventually(lambda: not any(server.redis.command("XLEN", key) for key in finished_streams(server)))
    made = await club.ask(club.ada, "set_season", **JANUARY | fields)
    return (await server.get(f"/api/clubs/{club.code}/seasons/{made['id']}")).json


def finished_streams(server):
    return server.redis.command("KEYS", f"{server.config.key_prefix}:*:finished")


@pytest.fixture
def server(daily_server, shared_redis):
    daily_server.redis = shared_redis
    return daily_server


async def race_in_the_room(club, homes, **settings):
    host = next(iter(homes))
    for member in homes:
        await club.ask(member, "club_room")
    await host.request("configure", **{"grade": "any", "countdown": 0} | settings)
    await host.start()
    for member, home in homes.items():
        await member.phase("running")
        await play(member, moves_to(home))
        await member.finish()
    await host.phase("finished")


async def test_races_tournaments_and_dailies_feed_it_and_it_outlives_their_records(club, server):
    ada, bo, cy = club.ada, club.bo, club.cy
    await race_in_the_room(club, {ada: 3, bo: 2, cy: 1})
    code = await begin(ada, [ada, bo, cy], club=club.code, rounds=2)
    for number in (1, 2):
        await play_round(code, number, {ada: None, bo: 2, cy: 1})
    await finished(server, code)
    for player, home in {club.di: 4, cy: 3, ada: 1}.items():
        await give_up(player, moves_to(home))

    whole = await season(club, server)
    assert table(whole) == [(1, "Bo", 5), (2, "Cy", 3), (3, "Ada", 2)]
    assert [whole["standings"][1][part] for part in ("races", "tournaments", "dailies", "played")] == [
        0,
        2,
        1,
        4,
    ]
    assert table(await season(club, server, counts=["dailies"])) == [(1, "Cy", 1), (2, "Ada", 0)]
    assert table(await season(club, server, first="2046-01-09")) == []

    prefix = server.config.key_prefix
    for part in ("race", "room", "tournament", "daily"):
        assert server.redis.command("DEL", *server.redis.command("KEYS", f"{prefix}:*{part}:*"))
    rows = rows_of(await server.get(f"/api/clubs/{club.code}/seasons/{whole['season']['id']}.csv"))
    assert [(row["name"], row["points"]) for row in rows] == [("Bo", "5"), ("Cy", "3"), ("Ada", "2")]


async def test_a_known_deal_counts_for_nothing(club, server):
    await race_in_the_room(club, {club.ada: 2, club.bo: 1}, seed=WIN["seed"])
    assert table(await season(club, server)) == []


async def test_an_event_counts_once_and_followers_hear_of_it(club, server):
    made = await club.ask(club.ada, "set_season", **JANUARY)
    await club.ask(club.di, "follow_season", season=made["id"])
    for _ in range(2):
        await server.node.stores.points.add_points(
            club.code, "race", "races", server.now(), {club.bo.player: 3}
        )
    assert table(await club.di.receive("season_table")) == table(await season(club, server)) == [(1, "Bo", 3)]


async def test_who_leaves_stays_in_the_table_and_who_is_banned_or_deleted_does_not(club, server):
    await club.ask(club.di, "join_league")
    points = {club.bo.player: 3, club.cy.player: 2, club.di.player: 1}
    await server.node.stores.points.add_points(club.code, "race", "races", server.now(), points)
    await club.ask(club.bo, "leave_league")
    await club.ask(club.ada, "ban", club.cy)
    await club.di.request("forget")
    assert table(await season(club, server)) == [(1, "Bo", 3)]
    await club.bo.request("forget")
    assert table(await season(club, server)) == []
    assert await server.node.stores.points.scorers(club.code) == [club.cy.player]


async def test_a_daily_entry_that_the_operator_removes_leaves_the_season(club, server):
    for player, home in {club.bo: 2, club.cy: 1}.items():
        await give_up(player, moves_to(home))
    assert len(table(await season(club, server))) == 2
    await server.node.stores.points.strike_daily(club.bo.player, GAME, MONDAY)
    assert table(await season(club, server)) == [(1, "Cy", 0)]


async def test_a_season_is_changed_and_deleted(club):
    made = await club.ask(club.ada, "set_season", **JANUARY)
    with refused("bad_message", "before it begins"):
        await club.ask(club.ada, "set_season", **JANUARY | {"last": "2045-12-31"})
    await club.ask(club.ada, "set_season", season=made["id"], **JANUARY | {"name": "Winter"})
    assert [each["name"] for each in (await club.page())["seasons"]] == ["Winter"]
    await club.ask(club.ada, "delete_season", season=made["id"])
    with refused("not_found"):
        await club.ask(club.ada, "follow_season", season=made["id"])


def test_a_season_begins_and_ends_at_midnight_in_its_zone():
    day, midnight_in_tokyo = date(1970, 1, 2), 15 * 3_600_000
    scores = Table(Season(id="", name="", first=day, last=day, zone="Asia/Tokyo", counts=["races"]))
    for points, after in {1: -1, 2: 0, 4: 86_399_999, 8: 86_400_000}.items():
        scores.add("a", points_entry("races", midnight_in_tokyo + after, points))
    assert scores.tallies["a"].points.total() == 6


async def test_a_large_table_is_counted_in_another_process_to_the_same_result(club, server, monkeypatch):
    await race_in_the_room(club, {club.ada: 3, club.bo: 2, club.cy: 1})
    on_the_spot, jobs, run = await season(club, server), [], SearchWorker.run
    monkeypatch.setattr("impatience.seasons.service.LIGHT_BYTES", 0)
    monkeypatch.setattr(
        SearchWorker, "run", lambda self, job, *args: jobs.append(job) or run(self, job, *args)
    )
    assert table(await season(club, server)) == table(on_the_spot) != []
    assert tally in jobs
