"""Someone reads every frame and route of random races, and finds no card or seed that they may not see."""

import contextlib
import json
import logging
import re
from collections import Counter
from random import Random

import jsonschema
import pytest

from impatience.client import Client, ServerError
from impatience.engine import VARIANTS, Game, deal
from impatience.engine.cards import DECK, RANKS, label
from impatience.protocol.schema import json_schema
from tests.support.races import race
from tests.support.simulation import random_action
from tests.support.tournaments import begin, in_round, people

SERVER_MESSAGE = jsonschema.Draft202012Validator(
    json_schema() | {"anyOf": [{"$ref": "#/$defs/ServerMessage"}]}
)
LABELS = {label(card): card for card in DECK}


@pytest.fixture
def heard(monkeypatch):
    """Every message that any client gets, as (client, message), in order."""
    messages, note = [], Client._note
    monkeypatch.setattr(
        Client, "_note", lambda client, message: (messages.append((client, message)), note(client, message))
    )
    return messages


def cards_in(message):
    return Counter(re.findall(r'"([2-9TJQKA][SHDC])"', json.dumps(message)))


def assert_shows_no_more(board, dealt, depth):
    """The board holds the dealt tableau, up to `depth` cards of the stock, and no other card."""
    drawn = len(dealt.stock) - board["stock"]
    assert drawn <= depth
    home = Counter(
        rank + suit
        for suit, heights in board["foundations"].items()
        for height in heights
        for rank in RANKS[:height]
    )
    assert cards_in(board) + home == Counter(
        [*(card for pile in dealt.tableau for card in pile), *dealt.stock[:drawn]]
    )


def assert_nothing_leaked(heard, seed, dealt, depths, known_to_all):
    for client, message in heard:
        assert seed not in json.dumps(message)
        depth = depths.get(client, known_to_all)
        for board in filter(None, [message.get("board"), *message.get("boards", {}).values()]):
            assert_shows_no_more(board, dealt, depth)
        rest = {key: value for key, value in message.items() if key not in ("board", "boards")}
        assert set(cards_in(rest)) <= (set(dealt.stock[:depth]) if message["type"] == "ack" else set())
        if named := re.match(r"\w+[♠♥♦♣]", message.get("message", "")):
            assert LABELS[named[0]] in (
                *dealt.stock[:depth],
                *(card for pile in dealt.tableau for card in pile),
            )
    for message in {message["type"]: message for _, message in heard}.values():
        SERVER_MESSAGE.validate(message)
    heard.clear()


async def take_a_random_step(client, game, chance):
    action = chance.choice([random_action(game, chance)] * 9 + ["w>t0", "t1>f", "sync"])
    with contextlib.suppress(ServerError):
        await (getattr(client, action)() if action in ("undo", "restart", "sync") else client.move(action))
        if action == "undo":
            game.pop()
        elif action == "restart":
            return Game(game.deal)
        elif action != "sync":
            game.push(action)
    return game


@pytest.mark.parametrize("number", range(6))
async def test_nothing_leaks_and_a_late_spectator_sees_what_an_early_one_does(
    start_server, heard, caplog, number
):
    caplog.set_level(logging.DEBUG, "impatience")
    chance, servers = Random(number), [await start_server(), await start_server()]
    variant, undo = list(VARIANTS)[number % 3], ["free", "safe"][number % 2]
    racers = await race(servers, 3, variant, grade="any", undo=undo, spectators="fair", listed=True)
    room = racers[0].room
    seed = servers[0].node.rooms.held[room["code"]].state.seed
    dealt, early, late = deal(variant, seed), await servers[1].client(), await servers[0].client()
    await early.watch(room["watch_code"])
    games, depths, routes = {client: Game(dealt) for client in racers}, dict.fromkeys(racers, 0), []

    for step in range(90):
        client = chance.choices(racers, weights=[4, 2, 1])[0]
        games[client] = await take_a_random_step(client, games[client], chance)
        depths[client] = max(depths[client], games[client].drawn)
        if step % 30 == 0:
            await client.reconnect(chance.choice(servers).url)
            await early.sync()
            paths = [
                f"/api/races/{room['race']}",
                f"/r/{room['code']}",
                "/api/rooms",
                "/metrics",
                f"/api/daily/{variant}",
            ]
            routes += [(await servers[0].get(path)).body.decode() for path in paths]
        assert_nothing_leaked(heard, seed, dealt, depths, min(depths.values()))

    boards = (await late.watch(room["code"]))["boards"]
    await early.until(lambda seen: seen["boards"] == boards)
    assert_nothing_leaked(heard, seed, dealt, depths, min(depths.values()))
    for text in (*routes, caplog.text, *(str(vars(record)) for record in caplog.records)):
        assert not any(secret in text for secret in (seed, *(client.token for client in racers)))
    assert not any(re.search(r'"[2-9TJQKA][SHDC]"', text) for text in routes)

    for client in racers:
        await client.finish()
    assert (await early.phase("finished"))["boards"] == (await late.phase("finished"))["boards"]
    assert early.room["seed"] == seed
    assert len(seed) >= 32


@pytest.mark.parametrize("number", range(3))
async def test_a_rounds_deal_is_secret_until_its_slowest_room_is_done(
    start_server, heard, monkeypatch, number
):
    monkeypatch.setattr("impatience.tournaments.model.schedule.MAX_SEATS", 2)
    chance, servers, variant = (
        Random(number),
        [await start_server(), await start_server()],
        list(VARIANTS)[number],
    )
    ada, bo, cy, di, fan, organiser = await people(servers, 6)
    code = await begin(organiser, racers := [ada, bo, cy, di], variant=variant)
    fast, _, slow, _ = [await in_round(client, code, 1) for client in racers]
    seed = servers[0].node.rooms.held[fast["code"]].state.seed
    dealt = deal(variant, seed)
    await fan.watch(fast["watch_code"])
    await organiser.request("follow_tournament", code=code)
    await organiser.request("follow_round", code=code, round=1)
    games, depths = {client: Game(dealt) for client in racers}, dict.fromkeys(racers, 0)
    playing = list(racers)

    async def wander(steps, weights):
        for _ in range(steps):
            client = chance.choices(playing, weights)[0]
            games[client] = await take_a_random_step(client, games[client], chance)
            depths[client] = max(depths[client], games[client].drawn)
            await fan.sync()
            assert_nothing_leaked(heard, seed, dealt, depths, min(depths[each] for each in playing))

    while depths[ada] < 10:  # Further than the slow room gets.
        await ada.move("draw")
        games[ada].push("draw")
        depths[ada] += 1
    await wander(40, [0, 6, 1, 1])
    for client in (ada, bo):
        await client.request("finish", race=fast["race"])
        playing.remove(client)
    assert_nothing_leaked(heard, seed, dealt, depths, min(depths.values()))
    await servers[0].node.director.wake(code)
    await wander(12, [3, 1])

    paths = [f"/api/races/{fast['race']}{end}" for end in ("", ".csv", "/ratings")]
    assert {(await servers[1].get(path)).status for path in paths} <= {403, 404}
    for path in (f"/api/tournaments/{code}{end}" for end in ("", ".csv", "/rounds/1")):
        assert not re.search(f"{seed}|{slow['code']}", (await servers[1].get(path)).body.decode())
    with pytest.raises(ServerError):
        await ada.request("review", race=fast["race"])
    with pytest.raises(ServerError):
        await ada.create(variant, ghost={"race": fast["race"], "player": bo.player})
    assert seed not in json.dumps(
        [await client.request(kind) for client in racers for kind in ("profile", "export")]
    )
    await bo.watch(fast["code"])
    shown = {who: len(dealt.stock) - board["stock"] for who, board in bo.room["boards"].items()}
    assert shown[ada.player] <= min(depths[cy], depths[di]) < depths[ada]

    for client in playing:
        await client.finish()
    assert (await fan.phase("finished"))["seed"] == seed
