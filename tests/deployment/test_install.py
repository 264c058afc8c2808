"""Installed outside the checkout, the command runs a race and serves the web client."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.races import WIN, play, race

pytestmark = pytest.mark.deployment

ROOT = Path(__file__).parents[2]


def uv(*args):
    subprocess.run([sys.executable, "-m", "uv", "--quiet", *args], check=True)


def wheel(folder):
    uv("build", ROOT, "--out-dir", folder)  # By way of the source distribution, so that is checked too.
    return next(folder.glob("*.whl"))


def git_url(folder):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
async def test_an_installed_copy_runs_a_race(start_process, tmp_path, monkeypatch, source):
    venv = tmp_path / "venv"
    uv("venv", "--python", sys.executable, venv)
    uv("pip", "install", "--python", venv, "-c", ROOT / "requirements/serve.txt", source(tmp_path))
    monkeypatch.chdir(tmp_path)
    server = await start_process("--data-dir", "data", program=[venv / "bin/impatience"])

    ada, bo = await race(server)
    await play(ada, WIN["moves"])
    await bo.finish()
    assert (await bo.phase("finished"))["players"][0]["status"] == "won"
    await bo.create("big-forty", countdown=0)
    assert (await bo.start())["deal"] == "proved"

    client = ROOT / "client_web"
    for file in (path for path in client.rglob("*") if path.is_file() and path.suffix != ".ts"):
        assert (await server.get(f"/static/{file.relative_to(client)}")).body == file.read_bytes(), file
