"""Small clients, bundled as the real one is. Those that can run do so in Node."""

import json
import shutil
import subprocess

import pytest

from impatience.app.web_client.build import Build
from impatience.app.web_client.files import SourceError, list_files
from impatience.app.web_client.splitting import WORTH_A_REQUEST
from tests.support.browser import missing

MAIN = "app/main.js"
ENGLISH = """
export const language = { tag: "en", name: "English", locale: "en-GB", direction: "ltr" };
export const languages = [];"""


@pytest.fixture
def build(tmp_path):
    def write(files):
        for name, text in (files | {"i18n/en.js": files.get("i18n/en.js", "") + ENGLISH}).items():
            (tmp_path / "source" / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / "source" / name).write_text(text)
        return Build(list_files(tmp_path / "source"))

    return write


@pytest.fixture
def run(tmp_path):
    """What the sources print as native modules, and what their bundles print."""
    if not shutil.which("node"):
        missing("No Node on PATH.")
    (tmp_path / "package.json").write_text('{"type": "module"}')

    def both(built):
        for name, file in built.by_hashed_name.items():
            (tmp_path / "served" / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / "served" / name).write_bytes(file.plain)
        scripts = (f"source/{MAIN}", f"served/{built.bundles[MAIN][0].file.hashed_name}")
        return [subprocess.check_output(["node", each], cwd=tmp_path, text=True) for each in scripts]

    return both


def modules_of(built, entry):
    return [set(bundle.modules) for bundle in built.bundles[entry]]


def test_bundles_do_what_their_modules_do(build, run):
    built = build(
        {
            MAIN: """
                import "./first.js";
                import { one as uno, Two, again } from "./parts.js";
                import * as parts from "./parts.js";
                console.log(1 - -1, 1 + +"2", uno ? .5 : 0, "a , b", / = /.source, 4 / /./.source.length);
                console.log(uno, new Two().url, again(), Object.keys(parts).sort().join(), parts.poem);
                async function later() {
                  const pages = [await import("./a.js"), await import("./b.js")];
                  for (const page of pages) console.log(page.next());
                }
                later();""",
            "app/first.js": 'console.log("first"); // and no line break after this',
            "app/parts.js": """
                export { inner as again } from "./inner.js";
                export const one = 1, poem = `a
                    /* b */ ${typeof/* c */one} é`;
                export class Two { url = "http://x" + /\\/\\//.source; }""",
            "app/inner.js": 'console.log("inner"); export function inner() { return "import(x)"; }',
            "app/a.js": 'export { next } from "./counter.js";',
            "app/b.js": 'export { next } from "./counter.js";',
            "app/counter.js": "let count = 0; export const next = () => ++count;",
        }
    )
    native, bundled = run(built)
    assert bundled == native
    assert native.endswith("1\n2\n")  # Each page has a copy of the counter, but only one is ever run.


def test_a_bundle_leaves_out_what_the_browser_has_and_shares_what_is_large(build):
    page = 'import "./common.js"; import "./small.js"; import "./large.js";'
    built = build(
        {
            MAIN: 'import "./common.js"; import("./a.js"); import("./b.js"); import("./c.js");',
            "app/a.js": f'{page} import("./after-a.js");',
            "app/b.js": page.replace('import "./small.js";', ""),
            "app/c.js": 'import "./small.js";',
            "app/after-a.js": page,
            "app/large.js": f'export const text = "{"x" * WORTH_A_REQUEST}";',
            **dict.fromkeys(("app/common.js", "app/small.js"), ""),
        }
    )
    assert modules_of(built, MAIN) == [{MAIN, "app/common.js"}]
    assert modules_of(built, "app/a.js") == [{"app/a.js", "app/small.js"}, {"app/large.js"}]
    assert modules_of(built, "app/b.js") == [{"app/b.js"}, {"app/large.js"}]
    assert modules_of(built, "app/after-a.js") == [{"app/after-a.js"}]


def test_a_text_comes_with_the_bundle_that_mentions_it(build, run):
    start = """import { messages } from "../i18n/en.js";
      const show = () => console.log(Object.keys(messages).join());"""
    texts = '{ "a.b": "1", "bot.x": { one: "2" }, "bot.y": "3", "un.used": "4" }'
    built = build(
        {
            "i18n/en.js": f"export const messages = {texts};",
            MAIN: f'{start} show("a.b"); import("./page.js");',
            "app/page.js": f"{start} show(`bot.${{1}}`);",
        }
    )
    assert run(built)[1].split() == ["a.b", "a.b,bot.x,bot.y"]


def test_the_source_map_leads_to_the_line_in_the_module(build):
    source = '/**\n * About.\n */\nimport {\n  a,\n} from "./a.js";\nfail(a);\n'
    (bundle,) = build(
        {MAIN: 'import "./b.js";', "app/a.js": "export const a = 1;", "app/b.js": source}
    ).bundles[MAIN]
    starts = {
        section["map"]["sources"][0]: section["offset"]["line"]
        for section in json.loads(bundle.source_map.text)["sections"]
    }
    line = bundle.file.text.splitlines().index("fail(a);")
    assert line - starts["../app/b.js"] == source.splitlines().index("fail(a);")


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        ("\nconst = 1;", "app/a.js:2: This is not JavaScript"),
        ("run(1;", "app/a.js:1: This is not JavaScript"),
        ("export let count = 0;", "app/a.js:1: Export a const"),
        ("let count = 0;\nexport { count };", "app/a.js:2: Export a const"),
        ("export default function run() {}", "app/a.js:1: Export a const"),
        ('export * from "./b.js";', "app/a.js:1: Export a const"),
        ('import b from "./b.js";', "app/a.js:1: Import by name"),
        ("import(`./${name}.js`);", "app/a.js:1: Name the file by a plain relative path"),
        ('import "library";', "app/a.js:1: Name the file by a plain relative path"),
        ("await run();", "app/a.js:1: Use `await` only inside a function"),
        ("fetch(import.meta.url);", "app/a.js:1: Of `import.meta`, use only"),
        ('import "./gone.js";', "app/a.js names app/gone.js, which is missing"),
        ('import "./main.js";', "These modules import each other"),
    ],
)
def test_a_module_that_would_change_its_meaning_is_refused(build, source, complaint):
    with pytest.raises(SourceError, match=complaint):
        build({MAIN: 'import "./a.js";', "app/a.js": source, "app/b.js": ""})


@pytest.mark.parametrize("imported", ["a.css", "missing.css"])
def test_a_sheet_that_cannot_be_put_together_is_named(build, imported):
    with pytest.raises(SourceError, match=f"a.css imports {imported}"):
        build({MAIN: "", "a.css": f'@import "./{imported}";'})


def test_a_sheet_loses_its_comments_and_nothing_else(build):
    rules = '@container (width < 26rem) { .table :is(td, th)::after { content: "/* a  b */"; } }'
    sheets = {"a.css": '/* Why. */\n@import "./b.css";', "b.css": rules}
    assert build({MAIN: "", **sheets}).assets["a.css"].text.strip() == rules
