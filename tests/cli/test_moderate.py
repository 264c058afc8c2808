"""`impatience moderate`."""

import json

import pytest

from impatience.app.stores import Stores
from impatience.daily.model.calendar import ONE_DAY, day_at
from impatience.daily.model.scores import Result
from impatience.players.model import generated_name
from impatience.runtime.config import Config
from impatience.runtime.storage.database import Database
from impatience.runtime.storage.embedded import url_for
from tests.support.command import moderate
from tests.support.daily import GAME, ask, board, column, enter
from tests.support.races import refused


@pytest.fixture
def operator(shared_redis, key_prefix):
    return lambda *args: moderate(*args, redis_url=shared_redis.url, key_prefix=key_prefix)


async def test_the_operator_removes_a_name_and_it_stays_removed(server, operator):
    day = day_at(server.now()) - ONE_DAY
    guest = await enter(server, "Rude 🂡", 52, 90_000, day)
    rude = await server.client(token=guest.token)
    listing = await operator("board", "Big Forty", "--date", day)
    assert listing.stdout.splitlines()[1].split() == ["1", guest.id, "52", "home", "90.0", "s", "Rude", "🂡"]

    assert (await operator("remove-name", guest.id.upper())).exit_code == 0
    assert column(await board(server, f"/{day}"), "name") == [generated_name(guest.id)]
    await rude.receive("renamed", name=generated_name(guest.id))
    assert (await rude.create(GAME, grade="any"))["players"][0]["name"] == generated_name(guest.id)
    with refused("not_allowed", "operator"):
        await ask(rude, "rename", "renamed", name="Rude")
    await operator("remove-name", guest.id, "--lock-days", 0)
    await ask(rude, "rename", "renamed", name="Polite")


async def test_the_operators_link_lets_one_device_back_in_for_a_while(server, operator):
    ada, phone = await server.client("Ada"), await server.client()
    used, late = [(await operator("sign-in-link", ada.player, "--hours", 2)).stdout for _ in range(2)]
    assert "as Ada" in used
    assert "/link#" in used
    used, late = (text.strip().rpartition("#")[2] for text in (used, late))

    server.skip(3600)
    token = (await phone.request("sign_in", link=used))["token"]
    assert (await server.client(token=token)).player == ada.player
    server.skip(3601)
    for link in (used, late):
        with refused("not_found"):
            await phone.request("sign_in", link=link)


@pytest.mark.parametrize(
    ("args", "code", "words"),
    [
        (["board", "spider"], 2, "no game called"),
        (["board", GAME, "--date", "friday"], 2, "Write a day"),
        (["remove-entry", GAME, "Ada"], 2, "16 hexadecimal"),
        (["remove-entry", GAME, "0" * 16, "--date", "2020-01"], 2, "belongs to a day"),
        (["remove-entry", GAME, "0" * 16], 1, "has no entry"),
        (["remove-name", "0" * 16], 1, "no player"),
        (["sign-in-link", "0" * 16], 1, "no player"),
        (["close-club", "friday"], 2, "not a code"),
        (["close-tournament", "2" * 9], 2, "no tournament"),
    ],
)
async def test_a_mistake_gets_one_line(operator, args, code, words):
    result = await operator(*args)
    assert (result.exit_code, words in result.stderr, result.stderr.count("\n")) == (code, True, 1)


async def test_entries_are_removed_while_the_server_runs_and_while_it_does_not(start_process, tmp_path):
    folder = tmp_path / "data"
    server = await start_process("--data-dir", folder)
    players = [(await server.client(name)).player for name in ("Ada", "Bo", "Cy")]
    database = await Database.open(url_for(folder), "impatience")
    day, boards = day_at(database.clock.now()) - ONE_DAY, Stores(Config(), database).leaderboards
    for index, player in enumerate(players):
        await boards.enter(GAME, day, player, "0" * 16, Result(52, 90_000 + index).score)
    await database.aclose()

    where = ("--date", day, "--data-dir", folder)
    assert (await moderate("remove-entry", GAME, players[0], *where)).exit_code == 0
    assert column(await board(server, f"/{day}"), "name") == ["Bo", "Cy"]
    await server.stop()
    assert (await moderate("remove-entry", GAME, players[1], *where)).exit_code == 0
    assert column(json.loads((await moderate("board", GAME, "--json", *where)).stdout), "name") == ["Cy"]
