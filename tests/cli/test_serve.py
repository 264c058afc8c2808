"""`impatience serve` as a host runs it, with its own Redis."""

import json
import signal
import socket

import psutil
import pytest

from impatience.client import ClosedError
from impatience.runtime.errors import StartupError
from impatience.runtime.storage.redis_program import find_redis
from tests.support.command import assert_one_line, impatience
from tests.support.races import WIN, eventually, lobby, play, race
from tests.support.redis import free_port


def family(server):
    return psutil.Process(server.process.pid).children(recursive=True)


def redis_of(server):
    return next(
        process for process in family(server) if process.name().endswith("-server") and is_alive(process)
    )


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


async def test_no_move_is_lost_to_kill_9_with_or_without_redis(start_process, tmp_path):
    # Too long for a socket's name, and with characters that a URL or a config file would trip on.
    folder = tmp_path / ("my “games” #1? 100% " + "x" * 80)
    server = await start_process("--data-dir", folder)
    ada, bo = await race(server)
    (hurried,) = await race(server, 1, time_limit=1)
    await (await server.client()).create("big-forty")  # Starts a worker process.

    for stage, with_redis in enumerate((False, True)):
        await play(ada, WIN["moves"][30 * stage : 30 * stage + 30])
        board, children, redis = (await ada.sync())["board"], family(server), redis_of(server)
        if with_redis:
            redis.kill()
        await server.kill()
        await server.start()
        await ada.reconnect()
        assert ada.room["board"] == board
        await eventually(lambda children=children: not any(map(is_alive, children)))

    async def deadline_has_fired():
        return (await server.get(f"/api/races/{hurried.room['race']}")).status == 200

    await eventually(deadline_has_fired)

    redis_of(server).kill()  # The server brings it back.
    await bo.reconnect()
    await ada.reconnect()
    await play(ada, WIN["moves"][60:])
    await bo.finish()
    assert [line["place"] for line in (await bo.phase("finished"))["players"]] == [1, 2]

    children = family(server)
    await server.stop(signal.SIGINT)
    assert server.process.returncode == 0
    await eventually(lambda: not any(map(is_alive, children)))
    assert "Traceback" not in server.log_file.read_text()


async def test_trouble_at_the_start_is_one_clear_line(start_process, tmp_path):
    server = await start_process("--data-dir", tmp_path / "data")
    (tmp_path / "file").touch()
    nowhere = f"127.0.0.1:{free_port()}"
    cases = {
        f"port {server.port} is already in use": (
            ["--port", server.port, "--data-dir", tmp_path / "other"],
            {},
        ),
        "another server is using": (["--port", 0], {"IMPATIENCE_DATA_DIR": str(tmp_path / "data")}),
        "cannot use the data folder": (["--port", 0, "--data-dir", tmp_path / "file"], {}),
        f"cannot use Redis at redis://{nowhere}:": (
            ["--port", 0, "--redis-url", f"redis://:hunter2@{nowhere}"],
            {},
        ),
        "cannot use Redis": (["--port", 0, "--workers", 2, "--redis-url", f"redis://{nowhere}"], {}),
        "Redis URL is not valid": (["--port", 0, "--redis-url", "localhost"], {}),
        "IMPATIENCE_PORT is wrong": ([], {"IMPATIENCE_PORT": "eighty"}),
    }
    for words, (args, environment) in cases.items():
        result = await impatience("serve", *args, **environment)
        assert_one_line(result, words)
        assert "hunter2" not in result.stderr
    assert (await server.get("/healthz")).status == 200


async def test_data_from_a_newer_version_is_refused_untouched(own_redis):
    own_redis.command("SET", "impatience:{format}", 99)
    own_redis.command("SET", "impatience:{b1}:room:CCCCCC", "something new")
    changes = own_redis.command("INFO", "persistence")["rdb_changes_since_last_save"]
    assert_one_line(
        await impatience("serve", "--port", 0, "--redis-url", own_redis.url), "its data has format 99"
    )
    assert own_redis.command("INFO", "persistence")["rdb_changes_since_last_save"] == changes


def test_with_no_redis_and_no_way_to_install_one_the_other_ways_are_named(monkeypatch, tmp_path):
    (tmp_path / "file").touch()
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(
        "impatience.runtime.programs.conda_forge.user_cache_path", lambda name: tmp_path / "file" / name
    )
    with pytest.raises(StartupError, match=r"--redis-url .*docker compose"):
        find_redis(print)


async def test_workers_share_a_port_are_replaced_and_drain(start_process, shared_redis, key_prefix):
    server = await start_process(
        "--workers", 2, redis_url=shared_redis.url, key_prefix=key_prefix, log_level="debug"
    )

    def workers():
        children = psutil.Process(server.process.pid).children()
        return [child for child in children if is_alive(child) and "spawn_main" in " ".join(child.cmdline())]

    async def shows(*lines):
        return set(lines) <= set((await server.get("/metrics")).body.decode().splitlines())

    first, second = workers()
    second.suspend()  # So that each worker gets one of the two players.
    (ada,) = await lobby(server, 1)
    second.resume()
    first.suspend()
    bo = await server.client()
    first.resume()
    await bo.join(ada.room["code"])
    await ada.start()
    await bo.phase("running")
    await ada.move("draw")
    await bo.move("draw")
    await ada.receive("progress", player=bo.player)
    await eventually(lambda: shows("impatience_connections 2.0", "impatience_actions_total 2.0"))

    first.kill()
    await ada.reconnect()
    await ada.move("draw")
    await eventually(lambda: len(workers()) == 2 and first not in workers())
    await eventually(lambda: shows("impatience_connections 2.0", "impatience_actions_total 3.0"))

    children = family(server)
    await server.stop()
    with pytest.raises(ClosedError) as closed:
        await bo.receive("nothing more")
    assert (closed.value.code, server.process.returncode) == (1012, 0)
    await eventually(lambda: not any(map(is_alive, children)))
    log = server.log_file.read_text()
    assert "A worker died, and is being replaced" in [
        json.loads(line)["message"] for line in log.splitlines()
    ]
    assert ada.token not in log


async def test_workers_do_not_outlive_a_killed_supervisor(start_process, shared_redis, key_prefix):
    server = await start_process("--workers", 2, redis_url=shared_redis.url, key_prefix=key_prefix)
    children = family(server)
    await server.kill()
    await eventually(lambda: not any(map(is_alive, children)))
    socket.create_server(("127.0.0.1", server.port)).close()
