"""What a host's machine or container platform can do to a server."""

import os
import shlex
import socket
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from redis import Redis
from typer.testing import CliRunner

from impatience.app.event_loop import keep_accepting
from impatience.cli import app
from impatience.runtime.config import Config
from impatience.runtime.errors import StartupError
from impatience.runtime.storage.embedded import embedded_redis
from tests.support.redis import program


@pytest.mark.parametrize("scheme", ["tcp", "udp", "sctp"])
def test_the_variables_of_a_linked_service_are_ignored(monkeypatch, scheme):
    defaults, link = Config(), f"{scheme}://10.96.0.7:80"
    for service in ("IMPATIENCE", "IMPATIENCE_REDIS", "IMPATIENCE_PUBLIC"):
        for name, value in {
            "PORT": link,
            "PORT_80_TCP": link,
            "PORT_80_TCP_PORT": "80",
            "PORT_80_TCP_ADDR": "10.96.0.7",
            "SERVICE_HOST": "10.96.0.7",
            "SERVICE_PORT": "80",
            "NAME": "/proxy/impatience",
            "ENV_IMPATIENCE_HOST": "0.0.0.0",
        }.items():
            monkeypatch.setenv(f"{service}_{name}", value)
    assert Config().model_dump() == defaults.model_dump()
    assert Config(port=9000).port == 9000


def test_an_ipv6_host_may_have_its_brackets():
    assert Config(host="[::1]").host == "::1"


def run_in(folder, *command):
    with embedded_redis(program(), folder, "always") as url, Redis.from_url(url) as redis:
        return redis.execute_command(*command)


def damage(folder, tail):
    run_in(folder, "SET", "move", "stored")
    (file,) = folder.glob("appendonlydir/*.incr.aof")
    file.write_bytes(file.read_bytes() + tail)
    return file.read_bytes()


@pytest.mark.parametrize(
    "tail",
    [bytes(300), bytes(200_000), b"*3\r\n$3\r\nSE" + bytes(300), b"*1\r\n$5\r\nMULTI\r\n" + bytes(300)],
    ids=["zeros", "many zeros", "half a command", "half a script"],
)
def test_zeros_from_a_power_cut_are_cut_off_and_a_copy_is_kept(tmp_path, caplog, tail):
    damaged = damage(tmp_path, tail)
    assert run_in(tmp_path, "APPEND", "move", " twice") == len("stored twice")
    assert run_in(tmp_path, "GET", "move") == b"stored twice"
    (line,) = caplog.records
    assert Path(line.copy).read_bytes() == damaged


def test_other_damage_is_left_alone_and_the_command_that_is_named_mends_it(tmp_path):
    folder = tmp_path / "my games"
    damaged = damage(folder, bytes(300) + b"*2\r\n$3\r\nDEL\r\n$4\r\nmove\r\n")
    with pytest.raises(StartupError, match="is damaged") as caught:
        run_in(folder, "PING")
    assert next(folder.glob("appendonlydir/*.incr.aof")).read_bytes() == damaged
    subprocess.run(shlex.split(str(caught.value).partition("with: ")[2]), input=b"y\n", check=True)
    assert run_in(folder, "GET", "move") == b"stored"


@pytest.mark.parametrize(
    ("content", "mode", "cause"),
    [
        ("#!/no/such/loader", 0o700, "glibc's loader"),
        ("#!/bin/sh", 0o600, "not executable"),
        ("for another machine", 0o700, "another kind of machine"),
        ("#!/bin/sh\necho 'libssl.so.3: cannot open' >&2; exit 127", 0o700, "libssl.so.3"),
        ("#!/bin/sh\nulimit -c 0; kill -ILL $$", 0o700, "Illegal instruction"),
    ],
)
def test_a_redis_that_cannot_run_is_named_with_the_cause(tmp_path, content, mode, cause):
    broken = tmp_path / "redis-server"
    broken.write_text(content)
    broken.chmod(mode)
    with pytest.raises(StartupError, match=f"{cause}.*--redis-url") as caught:
        embedded_redis(os.fspath(broken), tmp_path / "data", "always").__enter__()
    assert str(broken) in str(caught.value)
    assert "data folder" not in str(caught.value)


def test_workers_are_refused_on_windows(monkeypatch):
    monkeypatch.setattr(sys.modules["impatience.cli.serve"], "sys", SimpleNamespace(platform="win32"))
    result = CliRunner().invoke(app, ["serve", "--workers", "2", "--port", "0", "--redis-url", "none"])
    assert (result.exit_code, "cannot share a port on Windows" in result.stderr) == (2, True)


async def test_accepting_outlasts_resets_and_ends_with_the_listener():
    outcomes = [
        ConnectionResetError(),
        OSError(22, "The specified network name is no longer available"),
        "Ada",
    ]

    async def accept(listener):
        if isinstance(outcome := outcomes.pop(0), OSError):
            raise outcome
        return outcome

    with socket.socket() as listener:
        assert await keep_accepting(accept, listener) == "Ada"
    outcomes = [ConnectionAbortedError(), "Bo"]
    with pytest.raises(ConnectionAbortedError):
        await keep_accepting(accept, listener)
