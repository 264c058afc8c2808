"""Someone reads every frame and route of random races, and finds no card or seed that they may not see."""

import contextlib
import json
import logging
import re
from collections import Counter
from functools import reduce
from itertools import chain
from operator import and_
from random import Random

import jsonschema
import pytest

from impatience.client import Client, ServerError
from impatience.engine import VARIANTS, Game, Sight, deal
from impatience.engine.cards import DECK, RANKS, label
from impatience.protocol.schema import json_schema
from impatience.solver.hint import hint
from tests.support.races import race
from tests.support.simulation import in_view, random_action
from tests.support.tournaments import begin, in_round, people

SERVER_MESSAGE = jsonschema.Draft202012Validator(
    json_schema() | {"anyOf": [{"$ref": "#/$defs/ServerMessage"}]}
)
LABELS = {label(card): card for card in DECK}
ANY_CARD = re.compile(r"""(?<![^\s"'(\[])[2-9TJQKA][SHDC](?![^\s"',)\]])|\w[♠♥♦♣]""")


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


def shown_on(board):
    home = Counter(
        rank + suit
        for suit, heights in board["foundations"].items()
        for height in heights
        for rank in RANKS[:height]
    )
    return cards_in(board) + home


def assert_nothing_leaked(heard, seed, dealt, seen, playing):
    """A racer may hear of the cards that they have `seen`, and others of those that all `playing` have."""
    known_to_all = reduce(and_, (seen[client] for client in playing))
    for client, message in heard:
        assert seed not in json.dumps(message)
        allowed = seen.get(client, known_to_all)
        for board in filter(None, [message.get("board"), *message.get("boards", {}).values()]):
            assert shown_on(board) <= allowed
            if dealt.variant.family == "forty-thieves":
                drawn = dealt.stock[: len(dealt.stock) - board["stock"]]
                assert shown_on(board) == Counter(chain(*dealt.tableau, drawn))
        rest = {key: value for key, value in message.items() if key not in ("board", "boards")}
        once_hidden = allowed - in_view(Game(dealt))
        assert set(cards_in(rest)) <= (set(once_hidden) if message["type"] == "ack" else set())
        if named := re.match(r"\w+[♠♥♦♣]", message.get("message", "")):
            assert LABELS[named[0]] in allowed
    for message in {message["type"]: message for _, message in heard}.values():
        SERVER_MESSAGE.validate(message)
    heard.clear()


async def take_a_random_step(client, game, chance):
    action = chance.choice([random_action(game, chance)] * 9 + ["w>t0", "t1>f", "t6>t0x2", "t5>t1x3", "sync"])
    with contextlib.suppress(ServerError):
        await (getattr(client, action)() if action in ("undo", "restart", "sync") else client.move(action))
        if action == "undo":
            game.pop()
        elif action == "restart":
            return Game(game.deal)
        elif action != "sync":
            game.push(action)
    return game


@pytest.mark.parametrize("number", range(9))
async def test_nothing_leaks_and_a_late_spectator_sees_what_an_early_one_does(
    start_server, heard, caplog, number
):
    caplog.set_level(logging.DEBUG, "impatience")
    chance, servers = Random(number), [await start_server(), await start_server()]
    variant, undo = [*VARIANTS, "big-forty", "klondike", "klondike-3"][number], ["free", "safe"][number % 2]
    racers = await race(servers, 3, variant, grade="any", undo=undo, spectators="fair", listed=True)
    room = racers[0].room
    seed = servers[0].node.rooms.held[room["code"]].state.seed
    dealt, early, late = deal(variant, seed), await servers[1].client(), await servers[0].client()
    await early.watch(room["watch_code"])
    games, routes = {client: Game(dealt) for client in racers}, []
    seen = {client: in_view(game) for client, game in games.items()}

    for step in range(90):
        client = chance.choices(racers, weights=[4, 2, 1])[0]
        games[client] = await take_a_random_step(client, games[client], chance)
        seen[client] |= in_view(games[client])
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
        assert_nothing_leaked(heard, seed, dealt, seen, racers)

    boards = (await late.watch(room["code"]))["boards"]
    await early.until(lambda room: room["boards"] == boards)
    assert_nothing_leaked(heard, seed, dealt, seen, racers)
    for text in (*routes, caplog.text, *(str(vars(record)) for record in caplog.records)):
        assert not any(secret in text for secret in (seed, *(client.token for client in racers)))
        assert not ANY_CARD.search(text)

    for client in racers:
        await client.finish()
    assert (await early.phase("finished"))["boards"] == (await late.phase("finished"))["boards"]
    assert early.room["seed"] == seed
    assert len(seed) >= 32


@pytest.mark.parametrize("variant", ["klondike", "klondike-3"])
async def test_a_hint_is_the_same_wherever_the_hidden_cards_lie(server, variant):
    ada = await server.client()
    room = await ada.create(variant, solo=True, grade="any")
    await ada.start()
    game = Game.from_seed(variant, server.node.rooms.held[room["code"]].state.seed)
    for _ in range(15):
        answer = await ada.request("hint", race=room["race"])
        assert not ANY_CARD.search(json.dumps(answer, ensure_ascii=False))
        # All that `hint` is given is the board as the player has it.
        advice = hint(ada.board)
        assert answer["move"] == (advice and advice.text)
        if advice:
            await ada.move(advice.text)
            game.push(advice)
    assert ada.board == Sight.of(game)


@pytest.mark.parametrize("number", [0, 1, 2, 4])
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
    games = {client: Game(dealt) for client in racers}
    seen = {client: in_view(game) for client, game in games.items()}
    playing = list(racers)

    async def wander(steps, weights):
        for _ in range(steps):
            client = chance.choices(playing, weights)[0]
            games[client] = await take_a_random_step(client, games[client], chance)
            seen[client] |= in_view(games[client])
            await fan.sync()
            assert_nothing_leaked(heard, seed, dealt, seen, playing)

    for _ in range(10):  # Further than the slow room gets.
        await ada.move("draw")
        games[ada].push("draw")
        seen[ada] |= in_view(games[ada])
    await wander(40, [0, 6, 1, 1])
    for client in (ada, bo):
        await client.request("finish", race=fast["race"])
        playing.remove(client)
    assert_nothing_leaked(heard, seed, dealt, seen, racers)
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
    assert shown_on(bo.room["boards"][ada.player]) <= seen[cy] & seen[di] < seen[ada] | seen[cy] & seen[di]

    for client in playing:
        await client.finish()
    assert (await fan.phase("finished"))["seed"] == seed
