"""A player's figures over their whole history."""

import csv
import io
import secrets

from impatience.progress.model import Line
from tests.support.daily import GAME, TO_FIRST_HOME, ask, begin_day, give_up, win_daily
from tests.support.races import WIN, eventually, refusal
from tests.support.ratings import RATED, beat, guests, run_race


async def statistics(client, variant=GAME, **fields):
    return await ask(client, "statistics", variant=variant, **fields)


async def table(client, name):
    text, offset = "", 0
    while offset is not None:
        page = await ask(client, "csv", variant=GAME, table=name, offset=offset)
        text, offset = text + page["text"], page["next"]
    return list(csv.DictReader(io.StringIO(text.encode().decode("utf-8-sig"), newline="")))


async def add(server, player, grade="easy", status="won", seconds=60, variant=GAME, at=1, places=None):
    line = Line(
        variant, 1_800_000_000_000 + at, secrets.token_hex(8), grade, status, seconds * 1000, 52, 1, 1, "solo"
    )
    await server.node.stores.progress.add(player, line, places or {})
    return line


def scores(answer):
    return [(rival["name"], rival["wins"], rival["draws"], rival["losses"]) for rival in answer["rivals"]]


async def test_races_are_counted_by_grade_and_rival_and_outlive_their_records(
    server, shared_redis, key_prefix
):
    ada, bo, cy = [await server.client(name) for name in ("Ada", "Bo", "Cy")]
    await beat(ada, bo, **RATED)
    await beat(bo, ada)
    await run_race([ada, bo, cy], [["draw"], ["draw"], []])
    await run_race([ada, cy], [WIN["moves"], TO_FIRST_HOME], seed=WIN["seed"])
    await run_race([ada, bo], [[], ["draw"]])
    streams = shared_redis.command("KEYS", f"{key_prefix}:*:finished")
    await eventually(lambda: not any(shared_redis.command("XLEN", stream) for stream in streams))
    assert shared_redis.command("DEL", *shared_redis.command("KEYS", f"{key_prefix}:{{race:*")) >= 5

    figures = await statistics(ada)
    assert [(each["grade"], each["played"], each["won"]) for each in figures["grades"]] == [
        ("any", 3, 0),
        ("known", 1, 1),
    ]
    assert scores(figures) == [("Bo", 1, 1, 1), ("Cy", 1, 0, 0)]
    assert scores(await statistics(cy, rival=ada.player)) == [("Ada", 0, 0, 1)]
    assert scores(await statistics(cy, rival=bo.player)) == []
    assert (await statistics(ada, "forty-thieves"))["grades"] == []
    assert [row["status"] for row in await table(ada, "races")] == [*["finished"] * 3, "won", "void"]
    (change,) = await table(bo, "rating")
    assert (change["rating"], change["change"], change["provisional"]) == ("1401", "-99", "TRUE")


async def test_a_deleted_player_leaves_their_rivals_records(server, shared_redis):
    ada, bo, cy = [await server.client(name) for name in ("Ada", "Bo", "Cy")]
    await run_race([ada, bo, cy], [TO_FIRST_HOME, ["draw"], ["draw"]], **RATED)
    for client in (ada, bo):
        assert (await statistics(client))["total_rivals"] == 2
    await bo.request("forget")
    figures = await statistics(ada)
    assert (scores(figures), figures["total_rivals"]) == ([("Cy", 1, 0, 0)], 1)
    assert bo.player not in str(
        shared_redis.command("HKEYS", server.node.stores.players.key(ada.player, "rivals"))
    )
    assert shared_redis.command("KEYS", f"*{bo.player}*") == []


async def test_a_daily_with_no_move_is_void_however_soon_the_player_looks(daily_server):
    ada = await daily_server.client()
    await give_up(ada)
    assert (await statistics(ada))["grades"] == []
    assert [row["status"] for row in await eventually(lambda: table(ada, "races"))] == ["void"]


async def test_the_median_is_of_the_wins_of_one_game_and_grade(server):
    ada = await server.client()
    for seconds in (90, 1000, 200):
        await add(server, ada.player, "easy", seconds=seconds)
        await add(server, ada.player, "easy", "lost", seconds=5)
        await add(server, ada.player, "easy", seconds=7, variant="forty-thieves-4")
        await add(server, ada.player, "easy", seconds=8, variant="forty-thieves")
    for seconds in (100, 300, 20, 4000):
        await add(server, ada.player, "hard", seconds=seconds)
    await add(server, ada.player, "medium", "finished")
    assert [list(row.values()) for row in await table(ada, "grades")] == [
        ["easy", "6", "3", "0.5", "200.0"],
        ["medium", "1", "0", "0.0", ""],
        ["hard", "4", "4", "1.0", "200.0"],
    ]
    assert [each["median_ms"] for each in (await statistics(ada, "forty-thieves"))["grades"]] == [8000]


async def test_a_race_delivered_twice_counts_once(server):
    ada, bo = await server.client("Ada"), await server.client("Bo")
    places = {ada.player: 1, bo.player: 2}
    await server.node.stores.progress.add(ada.player, await add(server, ada.player, places=places), places)
    figures = await statistics(ada)
    assert (figures["grades"][0]["played"], scores(figures)) == (1, [("Bo", 1, 0, 0)])


async def test_races_from_before_progress_was_kept_are_taken_in(start_server, shared_redis, monkeypatch):
    async def ignore(*_):
        pass

    monkeypatch.setattr("impatience.progress.intake.ProgressIntake.consume", ignore)
    server = await start_server()
    await begin_day(server)
    ada, bo = await server.client("Ada"), await server.client("Bo")
    expired = await beat(ada, bo)
    shared_redis.command("DEL", server.node.stores.database.keys.name(f"race:{expired['race']}"))
    await beat(ada, bo)
    await run_race([ada, bo], [[], ["draw"]])
    await win_daily(server, ada)
    assert [(row["grade"], row["status"]) for row in await table(ada, "races")] == [
        ("unknown", "finished"),
        ("any", "finished"),
        ("any", "void"),
        ("easy", "won"),
    ]
    assert scores(await statistics(ada)) == [("Bo", 1, 0, 0)]


async def test_a_download_comes_in_pages_and_names_stay_text(server, shared_redis, monkeypatch):
    monkeypatch.setattr("impatience.progress.tables.PAGE_ROWS", 2)
    monkeypatch.setattr("impatience.progress.handlers.PAGE_ROWS", 2)
    ada = await server.client()
    rivals = await guests(server, "=1+1", 'Zoë, "Z"', "明", "Gone", "Ed")
    lines = [
        await add(
            server, ada.player, at=number, places={ada.player: 1} | dict.fromkeys(rivals[: number + 1], 2)
        )
        for number in range(5)
    ]
    shared_redis.command("DEL", server.node.stores.players.key(rivals[3], "name"))
    assert [row["race"] for row in await table(ada, "races")] == [line.race for line in lines]
    assert [(row["name"], row["wins"]) for row in await table(ada, "rivals")] == [
        ("'=1+1", "5"),
        ('Zoë, "Z"', "4"),
        ("明", "3"),
        ("Ed", "1"),
    ]
    assert [(await statistics(ada))["total_rivals"] for _ in range(2)][-1] == 4
    assert (await refusal(ada, "csv", variant=GAME, table="secrets"))["code"] == "bad_message"


async def test_the_oldest_races_and_the_least_met_rivals_make_room(server, monkeypatch):
    monkeypatch.setattr("impatience.progress.store.RACES_KEPT", 2)
    monkeypatch.setattr("impatience.progress.store.RIVALS_KEPT", 2)
    ada = await server.client()
    bo, *others = await guests(server, "Bo", "Cy", "Di", "Ed")
    for at, other in enumerate(others):
        await add(server, ada.player, seconds=10**at, at=at, places={ada.player: 1, bo: 2, other: 3})
    figures = await statistics(ada)
    assert figures["grades"] == [{"grade": "easy", "played": 2, "won": 2, "median_ms": 55_000}]
    assert (scores(figures), figures["total_rivals"]) == ([("Bo", 3, 0, 0), ("Ed", 1, 0, 0)], 2)
