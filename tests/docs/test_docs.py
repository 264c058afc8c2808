"""The docs' examples run, and their references match the code."""

import asyncio
import doctest
import json
import re
import sys
from pathlib import Path

from impatience.protocol.parsing import REQUESTS
from impatience.protocol.schema import json_schema
from impatience.runtime.config import Config
from tests.support.races import lobby

ROOT = Path(__file__).parents[2]
PAGES = {path: path.read_text(encoding="utf-8") for path in (*ROOT.glob("*.md"), *ROOT.glob("*/*.md"))}
PAGES = {path: text for path, text in PAGES.items() if not path.parent.name.startswith(".")}
EVERYTHING = "\n".join(PAGES.values())


def test_the_engine_example_runs():
    result = doctest.testfile(str(ROOT / "docs/python.md"), module_relative=False, encoding="utf-8")
    assert result.attempted > 0
    assert result.failed == 0


async def test_the_example_bot_races(server):
    (code,) = re.findall(r"```python\n(.*?)```", PAGES[ROOT / "docs/python.md"], re.DOTALL)
    (ada,) = await lobby(server, 1)
    await ada.ready()
    bot = await asyncio.create_subprocess_exec(
        sys.executable, "-c", code, server.url, ada.room["code"], stdout=asyncio.subprocess.PIPE
    )
    await ada.phase("running")
    await ada.finish()
    said, _ = await bot.communicate()
    assert re.fullmatch(r"2 Ada 0\n1 Simple Simon [1-9]\d*\n", said.decode())


def test_the_schema_is_the_models():
    stored = json.loads((ROOT / "docs/protocol.schema.json").read_text(encoding="utf-8"))
    assert stored == json_schema(), "Run scripts/generate"


def test_every_request_is_described():
    for kind in REQUESTS.json_schema()["discriminator"]["mapping"]:
        assert re.search(rf"`{kind}[ `]", EVERYTHING), kind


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
    for name in re.findall(r"`(?:\w+\.)?([a-z_]+)` [a-z]+s ", str(steps)):
        assert f"def {name}(" in sources, name
