"""The docs' examples run, and their references match the code."""

import asyncio
import doctest
import json
import re
import sys
from collections import defaultdict
from pathlib import Path

import pytest
from typer.testing import CliRunner

from impatience import client, engine, solver
from impatience.cli import app
from impatience.protocol.parsing import REQUESTS
from impatience.protocol.schema import json_schema
from impatience.runtime.config import Config
from tests.support.races import lobby

ROOT = Path(__file__).parents[2]
PAGES = {path: path.read_text(encoding="utf-8") for path in (*ROOT.glob("*.md"), *ROOT.glob("*/*.md"))}
PAGES = {path: text for path, text in PAGES.items() if not path.parent.name.startswith(".")}


def table_cells(pages, heading):
    """The first cell of each row, in those tables of some pages whose first heading matches."""
    text = "\n\n".join(PAGES[ROOT / "docs" / page] for page in pages)
    tables = re.findall(rf"^\| (?:{heading}) \|.*\n.*\n((?:\|.*\n)+)", text, re.MULTILINE)
    return [row.split(" | ")[0] for table in tables for row in table.splitlines()]


def example_bot():
    (code,) = re.findall(r"```python\n(.*?)```", PAGES[ROOT / "docs/python.md"], re.DOTALL)
    return code


def test_the_engine_example_runs():
    result = doctest.testfile(str(ROOT / "docs/python.md"), module_relative=False, encoding="utf-8")
    assert result.attempted > 0
    assert result.failed == 0


async def test_the_example_bot_races(server):
    code = f"import random; random.seed(1)\n{example_bot()}"
    (ada,) = await lobby(server, 1)
    await ada.ready()
    bot = await asyncio.create_subprocess_exec(
        sys.executable, "-c", code, server.url, ada.room["code"], stdout=asyncio.subprocess.PIPE
    )
    await ada.phase("running")
    await ada.finish()
    said, _ = await bot.communicate()
    assert re.fullmatch(r"2 Ada 0\n1 Guesser [1-9]\d*\n", said.decode())


def test_the_example_bot_enters_the_arena(tmp_path, monkeypatch):
    page = PAGES[ROOT / "docs/python.md"]
    monkeypatch.chdir(tmp_path)
    Path("bot.py").write_text(example_bot())
    command = re.search(r"bin/impatience (arena .*?) +#", page)[1]
    result = CliRunner().invoke(app, [*command.split(), "--deals", "2"])
    assert result.exit_code == 0, result.output
    heading, *rows = result.stdout.splitlines()[2:]
    assert " ".join(heading.split()) in " ".join(page.split())
    assert {row.split()[0] for row in rows} == set(command.split()[1:])


def test_the_schema_is_the_models():
    stored = json.loads((ROOT / "docs/protocol.schema.json").read_text(encoding="utf-8"))
    assert stored == json_schema(), "Run scripts/generate"


def test_the_tables_of_requests_hold_every_request_with_its_fields_and_nothing_else():
    cells = table_cells(
        ["protocol.md", "daily.md", "players.md", "ratings.md", "clubs.md"], "Send|The host also sends"
    )
    described = defaultdict(set)
    for kind, fields in re.findall(r"`(\w+)(?: \{(.*?)\})?`", " ".join(cells)):
        described[kind] |= set(re.findall(r"(?:^|, )…?(\w+)", fields)) - {"id"}
    settings = set(re.findall(r"`(\w+)`", " ".join(table_cells(["protocol.md"], "Setting"))))
    for fields in described.values():
        if "settings" in fields:
            fields.remove("settings")
            fields.update(settings)

    schema = REQUESTS.json_schema()
    assert described == {
        kind: set(schema["$defs"][path.rpartition("/")[2]]["properties"]) - {"type", "id"}
        for kind, path in schema["discriminator"]["mapping"].items()
    }


@pytest.mark.parametrize(
    ("module", "page"), [(engine, "python.md"), (client, "python.md"), (solver, "solver.md")]
)
def test_every_public_name_is_described(module, page):
    prose = re.sub(r"```.*?```", "", PAGES[ROOT / "docs" / page], flags=re.DOTALL)
    assert set(module.__all__) <= set(re.findall(r"`(\w+)[`(]", prose))


def test_every_setting_is_listed_with_its_default():
    hosting = PAGES[ROOT / "docs/hosting.md"]
    for name, field in Config.model_fields.items():
        plain = type(field.default) in (int, float, str)
        assert (
            f"| `{name.upper()}` | `{field.default}` |" in hosting if plain else f"`{name.upper()}" in hosting
        ), name


def test_links_lead_somewhere():
    for page, text in PAGES.items():
        for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
            target = (page.parent / file).resolve() if file else page
            assert target.exists(), f"{page.name} links to {file}"
            headings = re.findall(r"^#+ (.*)", PAGES.get(target, ""), re.MULTILINE)
            anchors = [re.sub(r"[^\w-]", "", heading.lower().replace(" ", "-")) for heading in headings]
            assert not anchor or anchor in anchors, f"{page.name} links to {file}#{anchor}"


def test_the_architecture_names_files_and_functions_that_exist():
    package, page = ROOT / "server/impatience", PAGES[ROOT / "docs/architecture.md"]
    for path in re.findall(r"`(\w+/[\w/.]*)`", page):
        assert path == "lua/" or (package / path).exists() or (ROOT / path).exists(), path
    steps = re.findall(r"^\| \d+ \| `(.+?)` \| (.*)", page, re.MULTILINE)
    assert len(steps) == 10
    sources = "".join((package / path).read_text(encoding="utf-8") for path, _ in steps)
    names = re.findall(r"`(?:\w+\.)?([a-z_]+)` [a-z]+s ", str(steps))
    assert len(names) >= 5
    for name in names:
        assert f"def {name}(" in sources, name
