"""A full club, its seasons, and the leaderboards."""

import asyncio
import itertools
from datetime import UTC, datetime

from bench.server.errors import BenchError
from bench.server.games import VARIANT
from bench.stalls.client import Client
from bench.stalls.scenarios.scenario import Scenarios
from bench.stalls.sockets import Socket
from bench.stalls.world import World
from impatience.gateway.waits import MOST_FOLLOWS
from impatience.protocol.codes import new_id

SCENARIOS = Scenarios()
_FOLLOWERS = 48
"""Followers are told one at a time, so more would add only to the time to set up."""


def _club(world: World) -> dict[str, str]:
    month = f"{datetime.now(UTC):%Y-%m}"
    return {"code": world.club, "season": world.season, "variant": VARIANT, "period": month}


SCENARIOS.add_route("/api/clubs/{code}", _club, kilobytes=5)
SCENARIOS.add_route("/api/clubs/{code}/seasons/{season}", _club, kilobytes=3)
SCENARIOS.add_route("/api/clubs/{code}/seasons/{season}.csv", _club, kilobytes=3)
SCENARIOS.add_route("/api/leagues/{code}", _club, kilobytes=2)
SCENARIOS.add_route("/api/leagues/{code}/{variant}", _club, kilobytes=1)
SCENARIOS.add_route("/api/leagues/{code}/{variant}/{period}", _club, kilobytes=1)
SCENARIOS.add_route("/api/daily/{variant}", _club, kilobytes=1)
SCENARIOS.add_route("/api/daily/{variant}/{period}", _club, kilobytes=1)
SCENARIOS.add_route("/api/ladders/{variant}", _club, kilobytes=1)


@SCENARIOS.add("follow_club follow_league cancel", kilobytes=70)
async def club_page(client: Client) -> None:
    async def look(socket: Socket) -> None:
        for kind in ("follow_club", "follow_league"):
            await socket.glance(kind, code=client.world.club)

    await client.repeat(look, await client.sockets(client.world.veteran))


@SCENARIOS.add("follow_season", kilobytes=20)
async def season(client: Client) -> None:
    world = client.world
    await client.repeat(
        lambda socket: socket.glance("follow_season", code=world.club, season=world.season),
        await client.sockets(count=2),
    )


@SCENARIOS.add("rename", f"with {_FOLLOWERS * MOST_FOLLOWS} follows to tell", kilobytes=10)
async def followers(client: Client) -> None:
    sockets = await client.sockets(client.world.people[0], _FOLLOWERS)
    for socket in sockets:
        for _ in range(MOST_FOLLOWS):
            await socket.ask("follow_leaderboard", variant=VARIANT, limit=100 if socket is sockets[0] else 2)
    await client.repeat(lambda socket: socket.ask("rename", name=new_id()), sockets[:1])
    if not any(socket.pushed for socket in sockets):
        raise BenchError("no follower was told.")


@SCENARIOS.add("follow_leaderboard", "among the club", kilobytes=10)
async def leaderboard(client: Client) -> None:
    world = client.world
    query = {"variant": VARIANT, "league": world.club, "player": world.people[100].id}
    await client.repeat(lambda socket: socket.glance("follow_leaderboard", **query), await client.sockets())


@SCENARIOS.add("create_league leave_league")
async def founding(client: Client) -> None:
    async def found(socket: Socket) -> None:
        await socket.ask("leave_league", code=(await socket.read("create_league", name="Brief"))["code"])

    await client.repeat(found, await client.sockets())


@SCENARIOS.add("join_league admit decline", kilobytes=12)
async def applying(client: Client) -> None:
    async def apply(owner: Socket) -> None:
        for decision in ("decline", "admit"):
            await guest.ask("join_league", code=club)
            await owner.ask(decision, code=club, player=guest.player)
        await guest.ask("leave_league", code=club)

    club, guest = client.world.club, await client.socket(client.world.applicants[0])
    await guest.ask("leave_league", code=club)
    await client.repeat(apply, [await client.socket(client.world.veteran)])


@SCENARIOS.add("configure_club set_role club_room")
async def running_it(client: Client) -> None:
    club, roles = client.world.club, itertools.cycle(["moderator", "member"])

    async def meddle(owner: Socket) -> None:
        await owner.ask("configure_club", code=club, name="The club", approval=True)
        await owner.ask("set_role", code=club, player=client.world.people[0].id, role=next(roles))

    owners = await client.sockets(client.world.veteran)
    await asyncio.gather(
        client.repeat(meddle, owners[1:]),
        client.repeat(lambda owner: owner.ask("club_room", code=club), owners[:1]),
    )


@SCENARIOS.add("ban unban", "with 120 tournaments to tell")
async def banning(client: Client) -> None:
    async def relent(owner: Socket) -> None:
        for kind in ("unban", "ban"):
            await owner.ask(kind, code=client.world.club, player=client.world.strangers[0].id)

    await client.repeat(relent, await client.sockets(client.world.veteran, 2))


@SCENARIOS.add("set_season delete_season")
async def seasons(client: Client) -> None:
    club, season = client.world.club, new_id()

    async def plan(owner: Socket) -> None:
        dates = {"first": "2000-01-01", "last": "2999-12-31", "zone": "Europe/Paris"}
        await owner.ask("set_season", code=club, season=season, name="Long", **dates)
        await owner.ask("delete_season", code=club, season=season)

    await client.repeat(plan, await client.sockets(client.world.veteran))


@SCENARIOS.add("set_webhook test_webhook")
async def webhook(client: Client) -> None:
    async def test(owner: Socket) -> None:
        await owner.ask("set_webhook", code=client.world.club, url=client.setting.webhook)
        await owner.ask("test_webhook", code=client.world.club)

    await client.repeat(test, await client.sockets(client.world.veteran))
    while not client.setting.posts:  # noqa: ASYNC110
        await asyncio.sleep(0.05)
