"""Prints, as JSON, what the `impatience` that this process imports offers to programs and to hosts."""

import contextlib
import importlib
import inspect
import io
import json
import os
import re
import runpy
import sys
import tempfile
from pathlib import Path

from pydantic_settings import BaseSettings

PUBLIC_MODULES = ("impatience.engine", "impatience.solver", "impatience.client")
CASES = Path(__file__).parents[2] / "cases"


def public_api():
    """Each public name and each public member of a class, with its parameters if it can be called."""
    api = {}
    for module in map(importlib.import_module, PUBLIC_MODULES):
        for name in module.__all__:
            path, value = f"{module.__name__}.{name}", getattr(module, name)
            api[path] = describe(value)
            if inspect.isclass(value):
                members = [member for member in dir(value) if not member.startswith("_")]
                members += getattr(value, "__dataclass_fields__", [])
                api |= {f"{path}.{member}": describe(getattr(value, member, None)) for member in members}
    return api


def describe(value):
    described = {"awaited": inspect.iscoroutinefunction(value)}
    if inspect.isclass(value) and issubclass(value, Exception):
        described["caught as"] = {base.__name__: True for base in value.__mro__}
    if inspect.isclass(value) or inspect.isroutine(value):
        with contextlib.suppress(ValueError):  # What is inherited from a built-in may have no signature.
            described["parameters"] = [
                {
                    "name": p.name,
                    "kind": p.kind.name,
                    "default": None if p.default is p.empty else repr(p.default),
                }
                for p in inspect.signature(value).parameters.values()
            ]
    return described


def run(*args):
    """Run the command in this process, to save starting Python for each. Returns its status and output."""
    sys.argv = ["impatience", *map(str, args)]
    with contextlib.redirect_stdout(io.StringIO()) as output:
        try:
            runpy.run_module("impatience", run_name="__main__")
        except SystemExit as stopped:
            return stopped.code or 0, output.getvalue()
    return 0, output.getvalue()


def commands(*words):
    """The flags and the subcommands that a command's help lists."""
    _, text = run(*words, "--help")
    options, _, subcommands = text.partition("\nCommands:")
    flags = dict.fromkeys(re.findall(r"^  (--[\w-]+)", options, re.MULTILINE), True)
    return flags | {
        name: commands(*words, name) for name in re.findall(r"^  (\S+)", subcommands, re.MULTILINE)
    }


def settings():
    """Each variable with its default, from whichever classes a command reads its settings into."""
    with tempfile.TemporaryDirectory() as folder:
        run("backup", Path(folder, "backup"), "--data-dir", Path(folder, "absent"))
    return {
        f"{model.model_config['env_prefix']}{name}".upper(): str(field.get_default(call_default_factory=True))
        for model in BaseSettings.__subclasses__()
        for name, field in model.model_fields.items()
    }


def outputs():
    """What the commands that need no server print for programs."""

    def printed(*args):
        status, text = run(*args, "--json")
        return {"status": status, "lines": [json.loads(line) for line in text.splitlines()]}

    games = ("big-forty", "forty-thieves", "forty-thieves-4")
    return {f"deal {game}": printed("deal", game, "--seed", "café") for game in games} | {
        "verify": printed("verify", CASES / "positions.jsonl"),
        "solve": printed("solve", CASES / "wins.jsonl"),
    }


if __name__ == "__main__":
    os.environ["TYPER_USE_RICH"] = "0"  # Help as plain text.
    print(
        json.dumps(
            {"api": public_api(), "commands": commands(), "settings": settings(), "outputs": outputs()}
        )
    )
