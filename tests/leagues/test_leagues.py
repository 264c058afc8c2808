import pytest

from tests.support.daily import GAME, MONDAY, TO_FIRST_HOME, ask, begin_day, column, enter, give_up, win_daily
from tests.support.races import refused


async def found(client, name="Friday club"):
    return (await ask(client, "create_league", "league", name=name))["code"]


async def join(client, code):
    return await ask(client, "join_league", "league", code=code)


async def leave(client, code, **whom):
    return await ask(client, "leave_league", "left_league", code=code, **whom)


async def test_a_league_ranks_its_members_and_nobody_else(server):
    ada, bo, cy = [await server.client(name) for name in ("Ada", "Bo", "Cy")]
    await enter(server, "Stranger", 52, 20_000)
    await win_daily(server, bo)
    code = await found(ada, "  Friday \u202e club ")
    await give_up(ada, TO_FIRST_HOME)
    for client, typed in (
        (bo, f"{server.url}/l/{code}?x"),
        (bo, code),
        (cy, f" {code[:5]}-{code[5:]}".lower()),
    ):
        league = await join(client, typed)
    assert (league["name"], league["owner"]) == ("Friday club", ada.player)
    assert [member["name"] for member in league["members"]] == ["Ada", "Bo", "Cy"]
    assert (await server.get(f"/api/leagues/{code}")).json | {"type": "league"} == league
    for period in ("", f"/{MONDAY}", "/2046-01"):
        page = (await server.get(f"/api/leagues/{code}/{GAME}{period}?player={ada.player}")).json
        assert (column(page, "name"), column(page, "place"), page["total"]) == (["Bo", "Ada"], [1, 2], 2)
        assert (page["standing"]["place"], page["standing"]["neighbours"]) == (2, page["entries"])
    page = (await server.get(f"/api/leagues/{code}/{GAME}?offset=1")).json
    assert (column(page, "place"), sum(bar["count"] for bar in page["histogram"])) == ([2], 2)
    assert (await ask(cy, "profile"))["leagues"] == [{"code": code, "name": "Friday club", "size": 3}]


async def test_the_owner_keeps_strangers_out_and_the_league_goes_with_its_last_member(server):
    ada, bo, cy = [await server.client(name) for name in ("Ada", "Bo", "Cy")]
    code = await found(ada)
    for client in (bo, cy):
        await join(client, code)
    with refused("not_allowed", "owner"):
        await leave(bo, code, player=cy.player)
    await leave(ada, code, player=cy.player)
    with refused("not_allowed", "removed you"):
        await join(cy, code)
    assert (await ask(cy, "profile"))["leagues"] == []
    await leave(ada, code)
    assert (await join(ada, code))["owner"] == bo.player
    for client in (ada, bo):
        await leave(client, code)
    assert (await server.get(f"/api/leagues/{code}")).status == 404


async def test_leagues_are_bounded(server, monkeypatch, shared_redis, key_prefix):
    monkeypatch.setattr("impatience.leagues.store.MAX_MEMBERS", 2)
    monkeypatch.setattr("impatience.leagues.service.MAX_LEAGUES", 2)
    ada, bo, cy = [await server.client(name) for name in ("Ada", "Bo", "Cy")]
    first, second = await found(ada), await found(ada)
    with refused("not_allowed", "at most 2 leagues"):
        await found(ada)
    await join(bo, first)
    with refused("not_allowed", "full"):
        await join(cy, first)
    with refused("bad_message", "blank"):
        await found(cy, " \u200b")
    # A league that has expired no longer counts.
    shared_redis.command("DEL", *shared_redis.command("KEYS", f"{key_prefix}:{{league:{second}}}*"))
    await found(ada)


@pytest.mark.parametrize("over", ["http", "socket"])
async def test_founding_and_guessing_are_rate_limited(start_server, over):
    server = await start_server(leagues_per_hour=1, wrong_codes_per_hour=2)
    await begin_day(server)
    ada = await server.client("Ada")
    code = await found(ada)
    with refused("rate_limited"):
        await found(ada)
    for guess in ("CDFGHJKMNP", "x"):
        if over == "http":
            assert (await server.get(f"/api/leagues/{guess}/{GAME}")).status == 404
        else:
            with refused("not_found"):
                await join(ada, guess)
    assert (await server.get(f"/api/leagues/{code}")).status == 429
    with refused("rate_limited"):
        await join(ada, code)
