"""A player with the longest history, and the ways in to it."""

import asyncio
import itertools

from bench.server.games import VARIANT
from bench.server.wire import HOST
from bench.stalls.client import Client
from bench.stalls.passkey import Passkey
from bench.stalls.scenarios.scenario import Scenarios
from bench.stalls.sockets import Socket
from bench.stalls.world import World

SCENARIOS = Scenarios()


def _veteran(world: World) -> dict[str, str]:
    return {"player": world.veteran.id, "variant": VARIANT}


SCENARIOS.add_route("/api/players/{player}", _veteran)
SCENARIOS.add_route("/api/players/{player}/ratings/{variant}", _veteran, kilobytes=2)


@SCENARIOS.add("profile", kilobytes=80)
async def profile(client: Client) -> None:
    await client.flood("profile", client.world.veteran, entries=True)


@SCENARIOS.add("export", kilobytes=7000)
async def export(client: Client) -> None:
    sockets = await client.sockets(client.world.veteran, 2)
    client.begin()
    await asyncio.gather(*(socket.ask("export") for socket in sockets))


@SCENARIOS.add("statistics", kilobytes=2)
async def statistics(client: Client) -> None:
    await client.flood("statistics", client.world.veteran, variant=VARIANT)


@SCENARIOS.add("csv", kilobytes=15)
async def spreadsheets(client: Client) -> None:
    tables = itertools.cycle(["races", "rating", "grades", "rivals"])
    await client.repeat(
        lambda socket: socket.ask("csv", variant=VARIANT, table=next(tables)),
        await client.sockets(client.world.veteran),
    )


@SCENARIOS.add("device_link identify sign_in account sign_out sign_out_others")
async def devices(client: Client) -> None:
    async def come_and_go(socket: Socket) -> None:
        link = (await socket.read("device_link"))["link"]
        await guest.ask("identify", token=link)
        await guest.ask("sign_in", link=link)
        account = await socket.read("account")
        other = next(each["id"] for each in account["devices"] if each["id"] != account["device"])
        await socket.ask("sign_out", device=other)
        await socket.ask("sign_out_others")

    guest = await client.socket()
    await client.repeat(come_and_go, await client.sockets())


@SCENARIOS.add("recovery_code sign_in")
async def recovery(client: Client) -> None:
    async def recover(socket: Socket) -> None:
        await socket.ask("sign_in", recovery=(await socket.read("recovery_code"))["code"])

    await client.repeat(recover, await client.sockets())


@SCENARIOS.add("passkey_options add_passkey sign_in remove_passkey")
async def passkeys(client: Client) -> None:
    async def add_use_and_remove(socket: Socket) -> None:
        passkey = Passkey(f"http://{HOST}:{client.setting.port}")
        asked = await socket.read("passkey_options", to="add")
        await socket.ask("add_passkey", credential=passkey.create(asked["options"]))
        asked = await socket.read("passkey_options", to="sign_in")
        await socket.ask("sign_in", passkey=passkey.use(asked["options"]))
        await socket.ask("remove_passkey", passkey=passkey.id)

    await client.repeat(add_use_and_remove, await client.sockets())


@SCENARIOS.add("forget", "the longest history")
async def forget(client: Client) -> None:
    socket = await client.socket(client.world.veteran)
    client.begin()
    await socket.ask("forget")
