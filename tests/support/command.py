import asyncio
import os
import sys
from subprocess import PIPE, CompletedProcess

from typer.testing import CliRunner

from impatience.cli import app


async def impatience(*args, **environment):
    """Run the real command to its end."""
    command = [sys.executable, "-m", "impatience", *map(str, args)]
    process = await asyncio.create_subprocess_exec(
        *command, stdout=PIPE, stderr=PIPE, env=os.environ | environment
    )
    try:
        out, err = await process.communicate()
    finally:
        if process.returncode is None:
            process.terminate()
    return CompletedProcess(command, process.returncode, out.decode(), err.decode())


async def moderate(*args, **settings):
    env = {f"IMPATIENCE_{name.upper()}": value for name, value in settings.items()}
    return await asyncio.to_thread(CliRunner().invoke, app, ["moderate", *map(str, args)], env=env)


def assert_one_line(result, words):
    assert result.returncode != 0
    assert len(result.stderr.splitlines()) == 1, result.stderr
    assert words in result.stderr
