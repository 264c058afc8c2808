"""Daily deals whose wins are known, on a clock that the test sets."""

import secrets
from datetime import UTC, date, datetime, time
from types import SimpleNamespace

from impatience.daily.model.calendar import day_at
from impatience.daily.model.scores import Result
from impatience.players.model import Player
from tests.support.races import WIN, play

GAME = "big-forty"
MONDAY = date(2046, 1, 8)
"""Far enough ahead that every clock moves forward to reach it."""

_FIRST_HOME = next(index for index, move in enumerate(WIN["moves"]) if move.endswith(">f"))
TO_FIRST_HOME = WIN["moves"][: _FIRST_HOME + 1]


def set_clock(server, day, at="12:00:00"):
    moment = datetime.combine(day, time.fromisoformat(at), UTC)
    server.skip(moment.timestamp() - server.now() / 1000)


async def begin_day(server, day=MONDAY, at="12:00:00"):
    """Move to that moment, on a day whose deal is that of `WIN`."""
    set_clock(server, day, at)
    await server.node.stores.leaderboards.choose_seed(GAME, day, WIN["seed"])


def winning_actions():
    """The win in few actions: each draw alone, and the moves between draws together."""
    stretches = " ".join(WIN["moves"]).replace("draw", "|draw|").split("|")
    return [stretch.split() for stretch in stretches if stretch.strip()]


async def nearly_win(server, client, seconds=60):
    """Start the daily and take this long over it. Returns the action that wins."""
    await client.daily(GAME)
    *actions, last = winning_actions()
    for action in actions:
        await client.move(*action)
    server.skip(seconds)
    return last


async def win_daily(server, client, seconds=60):
    await client.move(*await nearly_win(server, client, seconds))
    return await client.phase("finished")


async def give_up(client, moves=()):
    await client.daily(GAME)
    await play(client, moves)
    await client.finish()
    return await client.phase("finished")


async def enter(server, name, home, time_ms, day=None, variant=GAME):
    """Put a new player's result straight on a board. Returns their id and token."""
    store = server.node.stores
    player = Player(secrets.token_hex(8), name)
    guest = SimpleNamespace(id=player.id, token=await store.players.create(player))
    score = Result(home, time_ms).score
    await store.leaderboards.enter(
        variant, day or day_at(server.now()), guest.id, secrets.token_hex(8), score
    )
    return guest


async def board(server, rest=""):
    answer = await server.get(f"/api/daily/{GAME}{rest}")
    assert answer.status == 200, answer.body
    return answer.json


def column(page, field):
    return [entry[field] for entry in page["entries"]]


async def ask(client, kind, answer=None, **fields):
    await client.send(kind, **fields)
    return await client.receive(answer or kind)
