"""Rooms, races and what is left of them."""

import asyncio
import itertools
from collections.abc import Iterator
from typing import Any

from bench.server.games import RESTART, VARIANT, from_the_deal
from bench.stalls.client import FEW, MOST, Client
from bench.stalls.scenarios.scenario import Scenarios
from bench.stalls.sockets import Socket
from bench.stalls.world import LONG_LINE
from impatience.engine import VARIANTS, Game
from impatience.protocol.codes import new_id
from impatience.races.practice import MOST_MOVES
from impatience.rooms.model.state import MAX_SEATS

SCENARIOS = Scenarios()


class _Racer:
    def __init__(self, socket: Socket, race: str, seq: int = 0) -> None:
        self.socket, self._race, self._seq = socket, race, seq

    async def act(self, action: str) -> None:
        kind, moves = (action, None) if action in ("undo", RESTART) else ("move", action.split())
        await self.socket.ask(kind, race=self._race, seq=self._seq + 1, moves=moves)
        self._seq += 1


async def _solo(socket: Socket) -> Any:
    await socket.ask("create", variant=VARIANT, seed=from_the_deal().seed, solo=True, countdown=0)
    await socket.ask("start")
    return await socket.room_when("running")


def _to_and_fro() -> tuple[list[str], list[str]]:
    """The actions that lead to a card which can hop between two piles, and the two hops."""
    script = from_the_deal()
    game = Game.from_seed(VARIANT, script.seed)
    for played, action in enumerate(script.line):
        for move in (each.text for each in game.legal_moves()):
            back, tried = ">".join(reversed(move.split(">"))), game.copy()
            tried.push(move)
            if back in (each.text for each in tried.legal_moves()) and back != move:
                return list(script.line[:played]), [move, back]
        game.push(action)
    raise LookupError("No card can hop in this game.")


@SCENARIOS.add("move", f"{MOST} racers in full rooms, flat out")
async def moves(client: Client) -> None:
    sockets, script = await client.sockets(count=MOST), from_the_deal()
    racers: list[tuple[_Racer, Iterator[str]]] = []
    for start in range(0, MOST, MAX_SEATS):
        host, *guests = sockets[start : start + MAX_SEATS]
        room = await host.read("create", variant=VARIANT, seed=script.seed, undo="free", countdown=0)
        for guest in guests:
            await guest.ask("join", code=room["code"])
        await host.ask("start")
        await host.room_when("running")
        racers += [(_Racer(socket, room["race"]), script.actions()) for socket in (host, *guests)]
    await client.repeat(lambda each: each[0].act(next(each[1])), racers)


@SCENARIOS.add("move undo", "actions of 512 moves")
async def long_actions(client: Client) -> None:
    lead_in, hops = _to_and_fro()

    async def hop(socket: Socket) -> None:
        for _ in range(8):
            await racers[socket].act(" ".join(hops * 256))
        await racers[socket].act("undo")

    racers = {
        socket: _Racer(socket, (await _solo(socket))["race"]) for socket in await client.sockets(count=4)
    }
    for racer in racers.values():
        for action in lead_in:
            await racer.act(action)
    await client.repeat(hop, racers)


@SCENARIOS.add("join sync exit", "in the longest race", kilobytes=10)
async def long_room(client: Client) -> None:
    async def come_and_go(socket: Socket) -> None:
        await socket.ask("join", code=marathon.code)
        await socket.ask("sync")
        await socket.ask("exit")

    marathon = client.world.marathon
    await client.repeat(come_and_go, [await client.socket(each) for each in marathon.racers[:FEW]])


@SCENARIOS.add("undo restart", "in the longest race")
async def taking_back(client: Client) -> None:
    async def take_back(racer: _Racer) -> None:
        for action in ("draw", "undo", "draw", RESTART):
            await racer.act(action)
        await asyncio.sleep(0.1)  # The runs are close to the most actions that they can have.

    marathon, racers = client.world.marathon, []
    for person in marathon.racers[-FEW:]:
        socket = await client.socket(person)
        room = await socket.read("join", code=marathon.code)
        racers.append(_Racer(socket, marathon.race, room["board"]["seq"]))
    await client.repeat(take_back, racers)


@SCENARIOS.add("watch peek", "the longest race", kilobytes=20)
async def watching(client: Client) -> None:
    async def look(socket: Socket) -> None:
        await socket.ask("peek", code=client.world.marathon.code)
        await socket.ask("watch", code=client.world.marathon.code)

    await client.repeat(look, await client.sockets(count=MAX_SEATS))


async def _record(client: Client) -> str:
    """The longest race's id. The first to ask ends the race."""
    marathon, browser = client.world.marathon, client.browser()
    if (await browser.fetch(f"/api/races/{marathon.race}/ratings")).status != 200:
        sockets = [await client.socket(each) for each in marathon.racers]
        for socket in sockets:
            await socket.ask("join", code=marathon.code)
        client.begin()
        await asyncio.gather(*(socket.ask("finish", race=marathon.race) for socket in sockets))
        await sockets[0].room_when("finished")
    return marathon.race


@SCENARIOS.add("finish", "the longest race ends")
async def long_race_ends(client: Client) -> None:
    await _record(client)


@SCENARIOS.add("/api/races/{race}", "the largest record", kilobytes=100)
async def record(client: Client) -> None:
    await client.flood_route("/api/races/{race}", race=await _record(client), headers="")


@SCENARIOS.add("/api/races/{race}.csv /api/races/{race}/ratings", kilobytes=0.5)
async def results(client: Client) -> None:
    race = await _record(client)
    routes = "/api/races/{race}.csv", "/api/races/{race}/ratings"
    await asyncio.gather(*(client.flood_route(route, race=race) for route in routes))


@SCENARIOS.add("review", "of the longest runs", kilobytes=1)
async def reviews(client: Client) -> None:
    race, players = await _record(client), itertools.cycle(client.world.marathon.racers[:2])
    await client.repeat(
        lambda socket: socket.ask("review", race=race, player=next(players).id), await client.sockets()
    )


@SCENARIOS.add("create", "a ghost, and the deepest practice")
async def practice(client: Client) -> None:
    run = {"race": await _record(client), "player": client.world.marathon.racers[0].id}
    lead_in, hops = _to_and_fro()
    line = [*lead_in, *hops * MOST_MOVES][:1600]  # As many as fit in a message.

    async def create(socket: Socket) -> None:
        await socket.ask("create", variant=VARIANT, practice=run | {"seq": 0, "line": line})
        await socket.ask("create", variant=VARIANT, ghost=run)

    await client.repeat(create, await client.sockets())


@SCENARIOS.add("create leave /api/rooms follow_rooms", "listed rooms")
async def listed_rooms(client: Client) -> None:
    async def open_room(socket: Socket) -> None:
        await socket.ask("create", variant=VARIANT, grade="any", listed=True)
        await client.get("/api/rooms", browsers[socket])
        await socket.glance("follow_rooms")
        await socket.ask("leave")

    for guest in client.setting.audience:
        await guest.ask("create", variant=VARIANT, grade="any", listed=True)
    browsers = {socket: client.browser() for socket in await client.sockets()}
    await client.repeat(open_room, browsers)


@SCENARIOS.add("configure ready start cancel_start", "in a full room")
async def lobby(client: Client) -> None:
    games = itertools.cycle(VARIANTS)

    async def fidget(host: Socket) -> None:
        await host.ask("configure", variant=next(games), countdown=60, seed=new_id())
        await host.ask("ready")
        await host.ask("ready", ready=False)
        await host.ask("start")
        await host.ask("cancel_start")

    await client.repeat(fidget, (await client.full_room())[:1])


@SCENARIOS.add("add_bot remove promote", "in a full room")
async def seats(client: Client) -> None:
    async def shuffle(host: Socket) -> None:
        await host.ask("add_bot", level="casual")
        bot = next(each for each in (await host.read("sync"))["players"] if each["bot"])
        await host.ask("remove", player=bot["player"])
        await host.ask("promote", player=deputy.player)
        await deputy.ask("promote", player=host.player)

    (host, room), deputy = await client.full_room(spare=2), await client.socket()
    await deputy.ask("join", code=room["code"])
    await client.repeat(shuffle, [host])


@SCENARIOS.add("chat delete_line", "in a full room", kilobytes=8)
async def chat(client: Client) -> None:
    async def talk(socket: Socket) -> None:
        await socket.ask("chat", text=LONG_LINE)
        await socket.ask("chat", text=LONG_LINE)
        if socket is host:
            await socket.ask("delete_line", line=(await socket.read("sync"))["chat"][0]["id"])

    (host, room), talkers = await client.full_room(spare=FEW), await client.sockets()
    for socket in talkers:
        await socket.ask("join", code=room["code"])
    await asyncio.gather(client.repeat(talk, talkers), client.repeat(talk, [host]))


@SCENARIOS.add("rename", "in a full room, to the hardest names")
async def renaming(client: Client) -> None:
    host, _ = await client.full_room()
    await client.repeat(
        lambda _: host.ask("rename", name=f"Ж{new_id()}" + "я\u0301\u200d\u0301\u0301" * 450), range(FEW)
    )


@SCENARIOS.add("start finish call_time rematch", "races of 31 bots")
async def bots(client: Client) -> None:
    async def race(host: Socket) -> None:
        await host.ask("start")
        race = (await host.room_when("running"))["race"]
        await host.ask("finish", race=race)
        await host.ask("call_time", race=race)
        await host.room_when("finished")
        await host.ask("rematch", race=race)

    host = await client.socket()
    await host.ask("create", variant=VARIANT, grade="any", countdown=0)
    for _ in range(MAX_SEATS - 1):
        await host.ask("add_bot", level="sharp")
    await client.repeat(race, [host])


@SCENARIOS.add("hint pause resume")
async def solo(client: Client) -> None:
    async def dither(socket: Socket) -> None:
        for kind in ("hint", "pause", "resume"):
            await socket.ask(kind, race=races[socket])

    races = {socket: (await _solo(socket))["race"] for socket in await client.sockets()}
    await client.repeat(dither, races)


@SCENARIOS.add("daily")
async def daily(client: Client) -> None:
    games = itertools.cycle(VARIANTS)
    await client.repeat(lambda socket: socket.ask("daily", variant=next(games)), await client.sockets())


@SCENARIOS.add("queue unqueue follow_crowd")
async def matching(client: Client) -> None:
    async def waver(socket: Socket) -> None:
        await socket.ask("queue", variant=VARIANT, or_refused="not_allowed")
        await socket.glance("follow_crowd")
        await socket.ask("unqueue")

    await client.repeat(waver, await client.sockets())
