"""The web client's page and files."""

import gzip
import re

from tests.support.http import raw


async def test_the_invite_link_serves_the_client_under_a_strict_policy(server):
    home, invite = await server.get("/"), await server.get("/r/k7m-2qx?from=a.friend")
    assert (home.status, invite.body) == (200, home.body)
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
