import asyncio
import gzip
import re

import ifaddr
import pytest

from impatience.gateway.addresses import shareable_url
from impatience.runtime.config import Config
from tests.support.races import play, race, refusal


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


async def raw(server, request_line):
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    writer.write(f"{request_line} HTTP/1.1\r\nHost: x\r\n\r\n".encode())
    response = await reader.read()
    writer.close()
    return response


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


async def test_head_has_no_body_and_writes_are_refused(server):
    assert (await raw(server, "HEAD /")).endswith(b"\r\n\r\n")
    assert (await raw(server, "DELETE /api/rooms")).startswith(b"HTTP/1.1 405")


async def test_unknown_routes_and_bad_queries_say_so(server):
    assert (await server.get("/api/nothing")).json == {
        "code": "not_found",
        "message": "There is no such route.",
    }
    assert (
        (await server.get("/api/qr")).status == (await server.get(f"/api/qr?text={'x' * 301}")).status == 400
    )
    assert (await server.get("/api/qr?text=%3Cscript%3E")).body.startswith(b"<svg")


async def test_metrics_count_what_happened(server):
    ada, _ = await race(server)
    await play(ada, ["draw", "draw"])
    await refusal(ada, "undo", race=ada.room["race"], seq=3)
    lines = (await server.get("/metrics")).body.decode().splitlines()
    assert {
        "impatience_connections 2.0",
        "impatience_rooms 1.0",
        "impatience_actions_total 2.0",
        "impatience_ack_seconds_count 1.0",
        'impatience_refusals_total{code="not_allowed"} 1.0',
        "# TYPE impatience_loop_lag_seconds histogram",
        "# TYPE impatience_deal_pool gauge",
    } <= set(lines)


@pytest.mark.parametrize(
    ("settings", "url"),
    [
        ({}, None),
        ({"host": "localhost"}, None),
        ({"host": "0.0.0.0"}, "http://192.168.1.20:8040"),
        ({"host": "fd00::1"}, "http://[fd00::1]:8040"),
        ({"public_url": "https://play.example/"}, "https://play.example"),
    ],
)
def test_the_address_for_friends_is_one_that_they_can_reach(monkeypatch, settings, url):
    addresses = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "169.254.3.4", "wlan0": "192.168.1.20"}
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in addresses.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert shareable_url(Config(**settings), 8040) == url
