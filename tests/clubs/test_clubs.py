"""Roles, approval, bans, the standing room and a club's tournaments."""

import pytest

from tests.support.command import moderate
from tests.support.races import eventually, refused
from tests.support.tournaments import begin, create, details, finished, in_round, play_round

WEEK_MS = 7 * 86_400_000


async def roles(club):
    return {member["name"]: member.get("role", "member") for member in (await club.page())["members"]}


async def test_an_owner_gives_roles_and_a_club_always_has_an_owner(club):
    await club.ask(club.ada, "set_role", club.bo, role="Moderator")
    with refused("not_allowed", "needs an owner"):
        await club.ask(club.ada, "set_role", club.ada, role="member")
    with refused("not_found"):
        await club.ask(club.ada, "set_role", club.di, role="owner")
    await club.ask(club.ada, "set_role", club.cy, role="owner")
    assert await roles(club) == {"Ada": "owner", "Bo": "moderator", "Cy": "owner"}
    for owner in (club.ada, club.cy):
        await club.ask(owner, "leave_league")
    await club.ask(club.ada, "join_league")
    assert await roles(club) == {"Bo": "owner", "Ada": "member"}


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("configure_club", {"name": "Mine"}),
        ("set_role", {"player": "0" * 16, "role": "owner"}),
        ("set_season", {"name": "Spring", "first": "2046-01-01", "last": "2046-02-01"}),
        ("delete_season", {"season": "any"}),
        ("set_webhook", {"url": None}),
        ("test_webhook", {}),
    ],
)
async def test_a_moderator_is_no_owner(club, kind, fields):
    await club.ask(club.ada, "set_role", club.bo, role="moderator")
    with refused("not_allowed", "owner"):
        await club.ask(club.bo, kind, **fields)


async def test_nobody_removes_an_equal_or_a_better(club):
    for member in (club.bo, club.cy):
        with refused("not_allowed"):
            await club.ask(member, "ban", club.di)
        await club.ask(club.ada, "set_role", member, role="moderator")
    for kind in ("ban", "leave_league"):
        for target in (club.ada, club.cy):
            with refused("not_allowed", "below your own"):
                await club.ask(club.bo, kind, target)
    with refused("not_allowed", "below your own"):
        await club.bo.request(
            "remove_entrant", code=await create(club.bo, club=club.code), player=club.ada.player
        )
    assert len(await roles(club)) == 3


async def test_nobody_bans_a_rival_out_of_their_own_rated_race(club):
    ada, bo, cy = club.ada, club.bo, club.cy
    for member in (ada, bo):
        await club.ask(member, "club_room")
    await ada.request("configure", rated=True, grade="any", countdown=0)
    await ada.start()
    with refused("not_allowed", "against that player"):
        await ada.request("remove", player=bo.player)
    await in_round(ada, await begin(ada, [ada, cy], club=club.code), 1)
    with refused("not_allowed", "against that player"):
        await club.ask(ada, "ban", cy)


async def test_cancelling_a_weekly_tournament_counts_as_making_the_next(start_server):
    server = await start_server(tournaments_per_hour=1)
    ada = await server.client()
    club = (await ada.request("create_league", name="Club"))["code"]
    code = await create(ada, club=club, weekly=True, starts_at=server.now() + 60_000)
    with refused("rate_limited"):
        await ada.request("cancel_tournament", code=code)


async def test_with_approval_a_newcomer_waits_for_a_moderator(club):
    await club.ask(club.ada, "configure_club", approval=True, name="The Knaves")
    assert (await club.ask(club.di, "join_league"))["applied"]
    code = await create(club.ada, club=club.code)
    for kind, wanted in (("club_room", club.code), ("join_tournament", code)):
        with refused("not_allowed", "yet to agree"):
            await club.di.request(kind, code=wanted)
    assert (await club.ask(club.bo, "follow_club"))["you"]["applicants"] == []
    assert (await club.ask(club.ada, "follow_club"))["you"]["applicants"][0]["name"] == "Di"

    await club.ask(club.ada, "decline", club.di)
    with refused("not_found"):
        await club.ask(club.ada, "admit", club.di)
    await club.ask(club.di, "join_league")
    await club.ask(club.ada, "admit", club.di)
    await club.di.request("join_tournament", code=code)
    assert (await club.di.request("profile"))["leagues"][0]["name"] == "The Knaves"


async def test_the_standing_room_is_one_room_for_members_alone(club, start_server):
    bo = await (await start_server()).client(token=club.bo.token)
    room, again = await club.ask(club.ada, "club_room"), await club.ask(bo, "club_room")
    assert (again["code"], again["patron"]) == (room["code"], {"kind": "club", "code": club.code})
    with refused("not_allowed", "members"):
        await club.di.join(room["code"])
    assert (await club.di.watch(room["watch_code"]))["patron"] is None
    for setting in ("listed", "locked"):
        with refused("not_allowed", "members"):
            await club.ada.request("configure", **{setting: True})


async def test_a_ban_holds_across_the_club_until_it_is_lifted(club, server):
    ada, bo, cy = club.ada, club.bo, club.cy
    code = await create(ada, [ada, bo, cy], club=club.code)
    for member in (bo, cy, ada):
        room = await club.ask(member, "club_room")
    await cy.request("chat", text="An insult")
    with refused("not_allowed"):
        await bo.request("remove", player=cy.player)  # Being the room's host is not enough.
    assert (await ada.request("peek", code=room["code"]))["may_moderate"]
    await club.ask(ada, "ban", cy)

    assert (await cy.receive("left"))["reason"] == "removed"
    assert ((await bo.sync())["chat"], (await details(server, code))["entrants"]) == ([], 2)
    later = await create(ada, club=club.code)
    doors = {
        "join_league": club.code,
        "join": room["code"],
        "watch": room["watch_code"],
        "join_tournament": later,
    }
    for kind, wanted in doors.items():
        with refused("not_allowed", "removed"):
            await cy.request(kind, code=wanted)

    await club.ask(ada, "unban", cy)
    for wanted in (code, later):
        await cy.request("join_tournament", code=wanted)
    await club.ask(cy, "club_room")


async def test_removing_someone_in_the_room_bans_them_from_the_club(club):
    for member in (club.bo, club.ada):
        await club.ask(member, "club_room")
    await club.ada.request("remove", player=club.bo.player)
    assert (await club.ask(club.bo, "follow_club"))["you"]["removed"]


async def test_any_moderator_runs_the_clubs_tournaments_and_entering_joins_the_club(club):
    with refused("not_allowed", "moderator"):
        await create(club.bo, club=club.code)
    code = await create(club.ada, [club.cy, club.di], club=club.code)
    await club.ask(club.ada, "set_role", club.bo, role="moderator")
    await club.bo.request("start_tournament", code=code)
    assert "Di" in await roles(club)


async def test_a_weekly_tournament_is_followed_by_one_more_until_it_is_stopped(club, server):
    starts_at, entrants = server.now() + 60_000, [club.ada, club.bo]
    code = await create(club.ada, entrants, club=club.code, weekly=True, starts_at=starts_at)
    server.skip(60)
    await play_round(code, 1, {club.ada: 1, club.bo: 0})
    await finished(server, code)
    await server.node.director.wake(code)
    following, first = (await club.page())["tournaments"]
    assert (following["starts_at"], following["entrants"], first["code"]) == (starts_at + WEEK_MS, 0, code)

    for kind in ("stop_repeating", "cancel_tournament"):
        await club.ada.request(kind, code=following["code"])
    await server.node.director.wake(following["code"])
    assert len((await club.page())["tournaments"]) == 2


async def test_the_operator_closes_a_tournament_and_then_its_club(club, server, shared_redis, key_prefix):
    where = {"redis_url": shared_redis.url, "key_prefix": key_prefix}
    running = await begin(club.ada, [club.ada, club.bo], club=club.code)
    coming = await create(club.ada, club=club.code, weekly=True, starts_at=server.now() + 60_000)
    await in_round(club.bo, running, 1)
    await club.ask(club.cy, "club_room")

    assert (await moderate("close-tournament", f"{server.url}/t/{running}", **where)).exit_code == 0
    assert (await server.get(f"/api/tournaments/{running}")).status == 404
    await club.bo.phase("finished")
    assert [each["code"] for each in (await club.page())["tournaments"]] == [coming]

    assert "Knaves" in (await moderate("close-club", club.code, **where)).stdout
    assert (await club.cy.receive("left"))["reason"] == "removed"
    assert (await server.get(f"/api/tournaments/{coming}")).status == 404
    await eventually(lambda: not shared_redis.command("KEYS", f"*league:{club.code}*"))
    assert "no club" in (await moderate("close-club", club.code, **where)).stderr
