"""The catalogue holds what the pages use and nothing else, and fills in its texts as the language would."""

import re

import pytest

from tests.browser.pages import CLIENT, sees

COMMENT = re.compile(r"/\*.*?\*/|^\s*//.*?$", re.S | re.M)
LITERAL = re.compile(r'"((?:[^"\\\n]|\\.)*)"|`([^`]*)`')
KEY_TEMPLATE = re.compile(r"\w+\.[\w.-]*\$\{")
# Two words, as a sentence or a label would start.
PROSE = re.compile(r"[A-Z][a-z]*,? [a-z]{2}")
FOR_DEVELOPERS = re.compile(r"(new \w*Error|console\.\w+)\(\s*[`\"].*")


def literals(path):
    source = FOR_DEVELOPERS.sub("", COMMENT.sub("", path.read_text("utf-8")))
    return [quoted or template for quoted, template in LITERAL.findall(source)]


def modules():
    code = ("index.js", "names.js")
    return [path for path in CLIENT.rglob("*.js") if path.parent.name != "i18n" or path.name in code]


@pytest.fixture
async def run(visit, server):
    """Evaluates an expression with the exports of i18n/ in scope."""
    page = await visit(f"{server.url}/no/such/page")
    await sees(page, "No such page")
    await page.evaluate("""async () => {
      for (const name of ["index", "en"]) Object.assign(window, await import(`/static/i18n/${name}.js`));
    }""")
    return page.evaluate


async def test_every_key_is_used(run):
    texts = {text for path in modules() for text in literals(path)}
    for template in ("index.html", "manifest.json"):
        texts.update(re.findall(r"\{\{(.+?)\}\}", (CLIENT / template).read_text("utf-8")))
    patterns = [
        re.compile(r"[\w-]+".join(map(re.escape, re.split(r"\$\{.*?\}", text))))
        for text in texts
        if KEY_TEMPLATE.match(text)
    ]
    # The server chooses among the "error." keys, which are generated from its own list.
    keys = [key for key in await run("Object.keys(messages)") if not key.startswith("error.")]
    assert len(keys) > 100
    assert [
        key for key in keys if key not in texts and not any(each.fullmatch(key) for each in patterns)
    ] == []


def test_no_module_holds_a_sentence_of_its_own():
    """This reaches the rare screens that test_pseudo_language.py does not."""
    assert [(path.name, text) for path in modules() for text in literals(path) if PROSE.match(text)] == []


async def test_plurals_ordinals_and_numbers(run):
    wins = await run("[0, 1, 2, 1234].map((count) => t('roster.wins', { count }))")
    assert wins == ["0 wins", "1 win", "2 wins", "1,234 wins"]
    places = await run("[1, 2, 3, 4, 11, 12, 13, 21, 112, 1001].map(ordinal).join(' ')")
    assert places == "1st 2nd 3rd 4th 11th 12th 13th 21st 112th 1,001st"
    times = await run("[formatClock(-5), formatClock(3_723_000), formatTime(187_499), formatDuration(60)]")
    assert times == ["0:00", "1:02:03", "3:07.4", "1 minute"]


async def test_a_parameter_is_never_read_as_a_placeholder_or_a_tag(run):
    assert await run("t('news.chat', { name: '{text}', text: '$& {name}' })") == "{text}: $& {name}"
    parts = await run("rich('home.rename', { name: '<unseen>x</unseen>', unseen: (words) => ({ words }) })")
    assert list(filter(None, parts)) == [{"words": ["Change your name: "]}, "<unseen>x</unseen>"]


async def test_a_refusal_is_worded_by_its_key_or_else_by_the_server(run):
    shown = await run("""async () => {
      const { Refusal } = await import("/static/net/refusal.js");
      messages["error.test"] = "At most {most}.";
      const error = { code: "not_allowed", message: "From the server.", params: { most: 1000 } };
      return ["test", "from.a.newer.server"].map((key) => new Refusal({ ...error, key }).message);
    }""")
    assert shown == ["At most 1,000.", "From the server."]


async def test_a_wrong_field_is_worded_without_the_servers_english(visit, server):
    page = await visit(server.url)
    shown = await page.evaluate("""() => new ($use("net/refusal.js").Refusal)({ key: "wrong_field",
      params: { type: "create", field: "seats", cause: "Input should be less than 33" } }).message""")
    assert shown == "The server cannot use the value that was given for “seats”."
