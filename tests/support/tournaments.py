"""Tournaments on the deal of `WIN`, whose results the test chooses. Use `deal_the_known_win` with these."""

import csv
import io

from tests.support.daily import GAME
from tests.support.races import WIN, eventually, play

NAMES = ["Ada", "Bo", "Cy", "Di", *(f"Racer {number}" for number in range(5, 257))]
QUICK = {"name": "Friday Cup", "variant": GAME, "rounds": 1, "grade": "any", "countdown": 0, "interval": 0}
_HOMES = [index for index, move in enumerate(WIN["moves"]) if move.endswith(">f")]


def moves_to(home):
    """Those that bring so many cards home. With none it is a draw, and with None no move at all."""
    return [] if home is None else WIN["moves"][: _HOMES[home - 1] + 1] if home else ["draw"]


async def people(servers, count):
    servers = servers if isinstance(servers, list | tuple) else [servers]
    return [await servers[index % len(servers)].client(NAMES[index]) for index in range(count)]


async def create(organiser, entrants=(), **settings):
    code = (await organiser.request("create_tournament", **QUICK | settings))["code"]
    for entrant in entrants:
        await entrant.request("join_tournament", code=code)
    return code


async def begin(organiser, entrants, **settings):
    code = await create(organiser, entrants, **settings)
    await organiser.request("start_tournament", code=code)
    return code


async def in_round(client, code, number, phase="running"):
    wanted = {"patron": {"kind": "tournament", "code": code}, "round": number, "phase": phase}
    return await client.until(lambda room: wanted.items() <= room.items())


async def play_round(code, number, homes):
    """Each client brings so many cards home, and finishes."""
    for client, home in homes.items():
        await in_round(client, code, number)
        await play(client, moves_to(home))
    for client in homes:
        await client.request("finish", race=client.room["race"])


async def details(server, code):
    answer = await server.get(f"/api/tournaments/{code}")
    assert answer.status == 200, answer.body
    return answer.json


async def until(server, code, condition):
    async def check():
        return condition(found := await details(server, code)) and found

    return await eventually(check)


async def finished(server, code):
    return await until(server, code, lambda found: found["phase"] == "finished")


async def round_over(server, code, number):
    return await until(
        server, code, lambda found: any(each["over"] for each in found["rounds"][number - 1 :])
    )


def table(document):
    return [(line["place"], line["name"], line["points"]) for line in document["standings"]]


def rows_of(answer):
    assert answer.headers["Content-Type"] == "text/csv; charset=utf-8"
    assert answer.body.startswith("\ufeff".encode())
    return list(csv.DictReader(io.StringIO(answer.body.decode("utf-8-sig"))))
