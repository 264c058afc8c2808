"""Writes a sample of today's stored format, with what a player and a visitor see of it.

Run `python -m tests.released.sample` when FORMAT goes up. Never rewrite the sample of a released format.
"""

import asyncio
import json
import tempfile
from pathlib import Path

from impatience.runtime.storage.backup import write_backup
from impatience.runtime.storage.database import FORMAT
from tests.support.daily import GAME, MONDAY, ask, begin_day, win_daily
from tests.support.races import WIN, lobby, play
from tests.support.redis import RedisServer
from tests.support.servers import Server

SAMPLES = Path(__file__).parent / "samples"


async def fill(server):
    """A bit of everything that is stored. Returns the host of a running race, and routes to look at."""
    await begin_day(server)
    ada, bo, cy = await lobby(server, 3, time_limit=None, spectators="fair")
    code = ada.room["code"]
    await ada.send("remove", player=cy.player)
    await ada.send("add_bot", level="casual")
    await bo.send("chat", text="Good luck ♠")
    await ada.start()
    await play(ada, WIN["moves"])
    await bo.send("leave")
    finished = await ada.phase("finished")

    await win_daily(server, ada)
    league = await ask(ada, "create_league", "league", name="Friday")

    await ada.join(code)
    await ada.rematch(same=True)
    await ada.send("remove", player=next(line["player"] for line in ada.room["players"] if line["bot"]))
    await ada.send("configure", undo="free")
    await ada.start()
    await ada.move(*WIN["moves"][:5])
    for _ in range(210):  # Past a snapshot.
        await ada.move("draw")
        await ada.undo()
    await ada.move("draw")
    return ada, [
        f"/api/races/{finished['race']}",
        f"/api/daily/{GAME}/{MONDAY}",
        f"/api/daily/{GAME}/{MONDAY:%Y-%m}",
        f"/api/leagues/{league['code']}/{GAME}/{MONDAY}",
    ]


async def look(server, client, routes):
    room = await client.sync()
    return {
        "room": {key: value for key, value in room.items() if key != "now"},
        "profile": await ask(client, "profile"),
        "routes": {route: (await server.get(route)).json for route in routes},
    }


async def main(redis):
    server = await Server(redis.url).start()
    try:
        ada, routes = await fill(server)
        seen = {"now": server.now(), "token": ada.token, "seen": await look(server, ada, routes)}
        with (SAMPLES / f"format-{FORMAT}.jsonl.gz").open("xb") as file:
            await write_backup(server.node.stores.database, file)
        (SAMPLES / f"format-{FORMAT}.json").write_text(json.dumps(seen) + "\n")
    finally:
        await server.aclose()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        redis = RedisServer(Path(folder)).start()
        try:
            asyncio.run(main(redis))
        finally:
            redis.kill()
