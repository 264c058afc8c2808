"""Tournaments of 256 entrants and twelve rounds."""

import asyncio

from bench.server.games import VARIANT
from bench.stalls.client import MOST, Client
from bench.stalls.scenarios.scenario import Scenarios
from bench.stalls.sockets import Socket
from bench.stalls.world import ROUNDS, World

SCENARIOS = Scenarios()
ROUND = "/api/tournaments/{code}/rounds/{number}"


def _finished(world: World) -> dict[str, object]:
    return {"code": world.finished_cup, "number": ROUNDS}


SCENARIOS.add_route("/api/tournaments/{code}", _finished, kilobytes=8)
SCENARIOS.add_route("/api/tournaments/{code}.csv", _finished, kilobytes=5)
SCENARIOS.add_route("/api/tournaments/{code}.ics", lambda world: {"code": world.weekly_cup}, kilobytes=0.4)
SCENARIOS.add_route(ROUND, _finished, kilobytes=5)


@SCENARIOS.add("follow_tournament follow_round", kilobytes=50)
async def following(client: Client) -> None:
    async def look(socket: Socket) -> None:
        await socket.glance("follow_tournament", code=client.world.finished_cup)
        await socket.glance("follow_round", code=client.world.finished_cup, round=ROUNDS, limit=256)

    await client.repeat(look, await client.sockets())


@SCENARIOS.add("join_tournament attend_tournament leave_tournament", kilobytes=50)
async def entering(client: Client) -> None:
    async def waver(socket: Socket) -> None:
        for kind in ("leave_tournament", "join_tournament", "attend_tournament"):
            await socket.ask(kind, code=client.world.paused_cup)

    await client.repeat(waver, [await client.socket(each) for each in client.world.people[:4]])


@SCENARIOS.add("pause_tournament resume_tournament remove_entrant stop_repeating", kilobytes=50)
async def organising(client: Client) -> None:
    world, strangers = client.world, iter(client.world.applicants)

    async def meddle(organiser: Socket) -> None:
        for kind in ("resume_tournament", "pause_tournament", "stop_repeating"):
            await organiser.ask(kind, code=world.paused_cup)
        await organiser.ask("remove_entrant", code=world.paused_cup, player=next(strangers).id)

    await client.repeat(meddle, await client.sockets(world.veteran, 4))


@SCENARIOS.add("create_tournament cancel_tournament")
async def creating(client: Client) -> None:
    async def think_again(socket: Socket) -> None:
        made = await socket.read("create_tournament", name="Brief", variant=VARIANT, rounds=ROUNDS)
        await socket.ask("cancel_tournament", code=made["code"])

    await client.repeat(think_again, await client.sockets())


@SCENARIOS.add("start_tournament call_round", "four at once", kilobytes=30)
async def starting(client: Client) -> None:
    async def start_and_stop(organiser: Socket) -> None:
        code = client.world.open_cups.pop()
        await organiser.ask("start_tournament", code=code)
        while not (await organiser.read("attend_tournament", code=code))["rounds"]:  # noqa: ASYNC110
            await asyncio.sleep(0.1)
        await organiser.ask("call_round", code=code)
        await organiser.ask("cancel_tournament", code=code)
        while (await organiser.read("attend_tournament", code=code))["phase"] != "finished":  # noqa: ASYNC110
            await asyncio.sleep(0.3)

    organisers = await client.sockets(client.world.veteran, 4)
    client.begin()
    await asyncio.gather(*map(start_and_stop, organisers))


@SCENARIOS.add(f"finish {ROUND}", f"a rated round, played by {MOST - 1} sockets", kilobytes=50)
async def whole_round(client: Client) -> None:
    async def play(socket: Socket) -> None:
        await socket.ask("move", race=(race := await socket.next_race()), seq=1, moves=["draw"])
        await socket.ask("finish", race=race)

    world, code = client.world, client.world.last_round_cup
    organiser = await client.socket(world.veteran)
    entrants = [await client.socket(each) for each in world.people[: MOST - 1]]
    for absent in world.people[MOST - 1 :]:
        await organiser.ask("remove_entrant", code=code, player=absent.id)
    for socket in entrants:
        await socket.ask("attend_tournament", code=code)
    client.begin()
    playing = asyncio.gather(*map(play, entrants))
    await organiser.ask("resume_tournament", code=code)
    await playing
    while (await organiser.read("attend_tournament", code=code))["phase"] != "finished":
        await client.get(ROUND, client.browser(), code=code, number=ROUNDS)
        await asyncio.sleep(0.2)
    await client.get(ROUND, client.browser(), code=code, number=ROUNDS)
