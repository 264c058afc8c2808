"""The web client's page and files."""

import base64
import gzip
import hashlib
import json
import re
import shutil

import pytest

from impatience.app.web_client.build import Build
from impatience.app.web_client.files import client_folder, list_files
from impatience.app.web_client.pages import read_routes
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


async def files_of(server, path):
    """The hashed address of each file that the page links to, by its plain name."""
    html = (await server.get(path)).body.decode()
    linked = re.findall(r'"(/static/([^"]+)\.[0-9a-f]{10}(\.\w+))"', html)
    return {stem + suffix: address for address, stem, suffix in linked}


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    """A copy of the client, which the next server to start will serve."""
    folder = shutil.copytree(client_folder(), tmp_path / "client_web")
    monkeypatch.setattr("impatience.app.web_client.routes.client_folder", lambda: folder)
    return folder


async def test_the_policy_allows_exactly_the_pages_own_inline_script(server):
    page = await server.get("/")
    scripts = re.findall(r"<script>(.*?)</script>", page.body.decode(), re.S)
    hashes = {
        f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'" for text in scripts
    }
    allowed = re.search("script-src ([^;]+)", page.headers["Content-Security-Policy"])[1]
    assert len(hashes) == 1
    assert set(allowed.split()) == {"'self'", *hashes}


async def test_each_page_preloads_its_own_files_and_not_those_of_another(server):
    lobby = set(await files_of(server, "/r/K7M2QX"))
    daily = set(await files_of(server, "/Daily/big-forty/"))
    unknown = set(await files_of(server, "/no/such/page"))
    assert {"app/main.js", "features/room/page.js", "features/room/lobby.css"} <= lobby
    assert not [name for name in lobby if name.startswith(("table/", "features/daily/"))]
    assert "features/daily/page.js" in daily - lobby
    assert unknown == {name for name in unknown & lobby if not name.startswith("features/")}


def test_every_route_of_the_client_is_understood():
    build = Build(list_files(client_folder()))
    modules = {module for _, module in read_routes(build)}
    assert len(modules) == build.sources["app/routes.js"].text.count("paths: [")
    assert modules <= set(build.bundles)


async def test_a_hashed_address_is_cached_for_good_and_nothing_else_is(server):
    for address in (await files_of(server, "/")).values():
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
    before = await files_of(server, "/")
    with (checkout / "ui/styles/text.css").open("a") as sheet:
        sheet.write(".edited { color: red }")

    async def changed():
        files = await files_of(server, "/")
        return files != before and files

    after = await eventually(changed)
    assert {name for name in after if after[name] != before[name]} == {"ui/ui.css"}
    whole = (await server.get(after["ui/ui.css"])).body.decode()
    assert ".edited" in whole
    assert "@import" not in whole
    assert (await server.get(before["ui/ui.css"])).status == 404


async def test_a_slip_in_a_module_is_named_until_it_is_mended(checkout, start_server, caplog):
    module = checkout / "ui/keys.js"
    source = module.read_text()
    module.write_text(f"\nconst = 1;\n{source}")
    server = await start_server()
    answer = await server.get("/")
    assert (answer.status, answer.body) == (500, b"ui/keys.js:2: This is not JavaScript.\n")
    assert "ui/keys.js:2" in caplog.text
    caplog.clear()
    assert (await server.get("/healthz")).status == 200

    module.write_text(source)

    async def mended():
        return (await server.get("/")).status == 200

    await eventually(mended)


async def test_what_no_script_draws_is_worded_by_the_catalogue_too(checkout, start_server):
    english = checkout / "i18n/en.js"
    english.write_text(
        english.read_text().replace('"site.name": "Impatience"', r'"site.name": "<Ungeduld \"ä\">"')
    )
    server = await start_server()
    page = (await server.get("/")).body.decode()
    assert 'content="&lt;Ungeduld &quot;ä&quot;&gt;"' in page
    assert "{{" not in page
    manifest = await server.get((await files_of(server, "/"))["manifest.json"])
    assert json.loads(manifest.body)["name"] == '<Ungeduld "ä">'
