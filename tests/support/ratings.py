"""Rated races whose results the test chooses, and players who exist only in the store."""

import secrets

from impatience.players.model import Player
from impatience.protocol.documents import RatingChange
from impatience.ratings.model import Skill
from tests.support.daily import GAME, TO_FIRST_HOME
from tests.support.races import WIN, play

RATED = {"rated": True, "grade": "any"}


def deal_the_known_win(monkeypatch):
    """Every random deal is that of `WIN`, and secret as far as the server knows."""
    monkeypatch.setattr("impatience.deals.pool.new_seed", lambda: WIN["seed"])


async def run_race(clients, plays, **settings):
    """In a new room of the first client's, each plays their moves and finishes. Returns the results."""
    host = clients[0]
    room = await host.create(GAME, **{"grade": "any", "countdown": 0} | settings)
    for guest in clients[1:]:
        await guest.join(room["code"])
    await host.start()
    for client, moves in zip(clients, plays, strict=True):
        await client.phase("running")
        await play(client, moves)
    for client in clients:
        await client.finish()
    return await host.phase("finished")


async def beat(winner, loser, **settings):
    return await run_race([winner, loser], [TO_FIRST_HOME, ["draw"]], **settings)


async def rating_of(server, player):
    answer = await server.get(f"/api/players/{player}")
    assert answer.status == 200, answer.body
    return answer.json["ratings"].get(GAME)


async def guests(server, *names):
    """The ids of new players."""
    players = [Player(secrets.token_hex(8), name) for name in names]
    for player in players:
        await server.node.stores.players.create(player)
    return [player.id for player in players]


async def rate(server, *order, race=None, variant=GAME):
    """Rate a race that these players finished in this order."""
    places = {player: place for place, player in enumerate(order, 1)}
    await server.node.ratings.rate(race or secrets.token_hex(8), variant, places)


async def stock_contests(server, count=8):
    """Put `WIN`'s deal in the pool for so many matches."""
    await server.node.stores.deals.add(f"{GAME}:contest", [WIN["seed"]] * count, count)


async def set_rating(server, client, rating):
    skill = Skill(mean=rating, races=1)
    race = secrets.token_hex(8)
    change = RatingChange(
        race=race, at=server.now(), place=1, racers=2, before=1500, rating=rating, races=1, provisional=True
    )
    await server.node.stores.ratings.move(client.player, GAME, skill, change)
