"""Once today's server has packed something, a release refuses the data until it is unpacked."""

import subprocess

from tests.released.compatibility import assert_keeps
from tests.released.wire import serving
from tests.support.cases import win
from tests.support.command import assert_one_line, impatience
from tests.support.races import WIN, eventually, play, race


async def test_a_release_runs_again_after_a_downgrade(release, server, shared_redis, key_prefix, tmp_path):
    settings = {"IMPATIENCE_REDIS_URL": shared_redis.url, "IMPATIENCE_KEY_PREFIX": key_prefix}
    ada, bo = await race(server)
    for racer in (ada, bo):
        await play(racer, WIN["moves"])
    room = await ada.phase("finished")
    path, (head,) = (
        f"/api/races/{room['race']}",
        shared_redis.command("KEYS", f"{key_prefix}:*:{room['code']}"),
    )
    record = (await server.get(path)).json
    await eventually(lambda: shared_redis.command("HEXISTS", head, "snapshot"))
    assert_one_line(await impatience("downgrade", **settings), "Stop every one first")
    await server.aclose()

    variables = [f"{name}={value}" for name, value in settings.items()]
    command = ["env", *variables, *release.program, "serve", "--port", "0"]
    refusal = subprocess.run(command, capture_output=True, text=True, timeout=30)  # noqa: ASYNC221
    assert_one_line(refusal, "its data has format 2")

    assert (await impatience("downgrade", **settings)).stdout.startswith("Unpacked 2 ")
    assert shared_redis.command("TTL", head) > 0
    async with serving(release, tmp_path / "log", redis_url=shared_redis.url, key_prefix=key_prefix) as node:
        assert_keeps(await node.document(path), record)
        back = await (await node.guest(token=ada.token)).ask("join", "room", code=room["code"])
        assert_keeps(back["board"], room["board"])


async def test_a_later_game_outlasts_a_spell_on_the_release(
    release, start_server, shared_redis, key_prefix, tmp_path
):
    server = await start_server()
    (ada,) = await race(server, 1, "klondike")
    await play(ada, win("klondike")["moves"])
    room = await ada.phase("finished")
    assert (await ada.request("profile"))["recent"]
    await server.aclose()
    await impatience("downgrade", IMPATIENCE_REDIS_URL=shared_redis.url, IMPATIENCE_KEY_PREFIX=key_prefix)
    async with serving(release, tmp_path / "log", redis_url=shared_redis.url, key_prefix=key_prefix) as node:
        profile = await (await node.guest(token=ada.token)).profile_with(1)
        assert profile["recent"][0]["variant"] == "klondike"

    back = await (await start_server()).client(token=ada.token)
    assert (await back.join(room["code"]))["board"] == room["board"]
