"""The web client's page and files."""

import base64
import gzip
import hashlib
import json
import re
import shutil

import pytest

from impatience.app.web_client.files import ClientFiles, client_folder, list_files
from impatience.app.web_client.imports import read_routes
from tests.support.http import raw
from tests.support.races import eventually


async def test_the_invite_link_serves_the_client_under_a_strict_policy(server):
    home, invite = await server.get("/"), await server.get("/r/k7m-2qx?from=a.friend")
    assert (home.status, invite.status) == (200, 200)
    assert invite.body == (await server.get("/r/K7M2QX")).body
    assert invite.headers["Content-Security-Policy"] == home.headers["Content-Security-Policy"]
    assert home.headers["Content-Security-Policy"].startswith("default-src 'self';")
    assert "unsafe" not in home.headers["Content-Security-Policy"]
    linked = re.findall(r'(?:href|src)="(/static/[^"]+)"', home.body.decode())
    assert {(await server.get(path)).status for path in linked} == {200}


async def test_files_are_compressed_and_not_sent_twice(server):
    plain = await server.get("/static/app/main.js")
    packed = await server.get("/static/app/main.js", {"Accept-Encoding": "gzip, deflate"})
    assert plain.headers["Content-Type"].startswith("text/javascript")
    assert gzip.decompress(packed.body) == plain.body
    assert (await server.get("/static/app/main.js", {"If-None-Match": plain.headers["ETag"]})).status == 304


async def test_static_files_cannot_escape_their_folder(server):
    for path in (
        "../package.json",
        "..%2fpackage.json",
        "%2e%2e/biome.json",
        "/etc/passwd",
        "..\\biome.json",
        "a%00.js",
        "app",
    ):
        assert (await raw(server, f"GET /static/{path}")).startswith(b"HTTP/1.1 404"), path


async def page_at(server, path):
    """The page's import map, and the names of the files that it preloads."""
    html = (await server.get(path)).body.decode()
    imports = json.loads(re.search('<script type="importmap">(.*?)</script>', html)[1])["imports"]
    names = {address: name.removeprefix("/static/") for name, address in imports.items()}
    return imports, {names[address] for address in re.findall(r'preload"[^>]* href="([^"]+)"', html)}


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    """A copy of the client, which the next server to start will serve."""
    folder = shutil.copytree(client_folder(), tmp_path / "client_web")
    monkeypatch.setattr("impatience.app.web_client.routes.client_folder", lambda: folder)
    return folder


async def test_the_policy_allows_exactly_the_pages_own_inline_scripts(server):
    page = await server.get("/")
    scripts = re.findall(r"<script(?: type=\"importmap\")?>(.*?)</script>", page.body.decode(), re.S)
    hashes = {
        f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'" for text in scripts
    }
    allowed = re.search("script-src ([^;]+)", page.headers["Content-Security-Policy"])[1]
    assert len(hashes) == 2
    assert set(allowed.split()) == {"'self'", *hashes}


async def test_each_page_preloads_its_own_files_and_not_those_of_another(server):
    _, lobby = await page_at(server, "/r/K7M2QX")
    _, daily = await page_at(server, "/Daily/big-forty/")
    _, unknown = await page_at(server, "/no/such/page")
    assert {"app/router.js", "features/room/lobby.js", "features/room/lobby.css", "race/chat.js"} <= lobby
    assert not [name for name in lobby if name.startswith(("table/", "features/daily/"))]
    assert "features/daily/page.js" in daily - lobby
    assert unknown == {name for name in unknown & lobby if not name.startswith("features/")}


def test_every_route_of_the_client_is_understood():
    files = ClientFiles(list_files(client_folder()))
    modules = {module for _, module in read_routes(files)}
    assert len(modules) == files.by_name["app/routes.js"].text.count("paths: [")
    assert modules <= set(files.by_name)


async def test_a_hashed_address_is_cached_for_good_and_nothing_else_is(server):
    imports, _ = await page_at(server, "/")
    for address in imports.values():
        answer = await server.get(address)
        assert address.split(".")[-2] == hashlib.sha256(answer.body).hexdigest()[:10]
        assert answer.headers["Cache-Control"] == "public, max-age=31536000, immutable"
    for path in ("/", "/static/app/main.js"):
        assert (await server.get(path)).headers["Cache-Control"] == "no-cache"


async def test_the_hash_of_another_release_is_not_answered_with_this_ones_file(server):
    answer = await server.get("/static/app/main.0123456789.js")
    assert (answer.status, answer.headers["Cache-Control"]) == (404, "no-cache")


async def test_an_edit_shows_on_reload_even_in_a_sheet_that_is_only_imported(checkout, start_server):
    server = await start_server()
    before, _ = await page_at(server, "/")
    with (checkout / "ui/styles/text.css").open("a") as sheet:
        sheet.write(".edited { color: red }")

    async def changed():
        imports, _ = await page_at(server, "/")
        return imports != before and imports

    after = await eventually(changed)
    assert {name for name in after if after[name] != before[name]} == {
        "/static/ui/ui.css",
        "/static/ui/styles/text.css",
    }
    whole = (await server.get(after["/static/ui/ui.css"])).body.decode()
    assert ".edited" in whole
    assert "@import" not in whole
    assert (await server.get(before["/static/ui/ui.css"])).status == 404


def test_jsdoc_is_left_out_and_the_code_keeps_its_lines(tmp_path):
    lines = [
        ("/**", ""),
        (" * About.", ""),
        (" */", ""),
        *[(code, code) for code in ("/** @type {A} */ (a).run();", 'const glob = "/**"; /** B */', "run();")],
        ("  /** C */", ""),
    ]
    source, sent = ("\n".join(column) for column in zip(*lines, strict=True))
    (tmp_path / "a.js").write_text(source)
    assert ClientFiles(list_files(tmp_path)).for_browsers("a.js").decode() == sent


@pytest.mark.parametrize("imported", ["a.css", "missing.css"])
def test_a_sheet_that_cannot_be_put_together_is_named(tmp_path, imported):
    (tmp_path / "a.css").write_text(f'@import "./{imported}";')
    with pytest.raises(ValueError, match=f"a.css imports {imported}"):
        ClientFiles(list_files(tmp_path))
