"""The headers that hosts' proxies really send."""

import asyncio
import contextlib

import pytest
from starlette.datastructures import Headers

from impatience.gateway import proxies
from impatience.gateway.addresses import client_address
from impatience.runtime.config import Config
from impatience.runtime.occasional_log import MOST_AT_ONCE

UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "A" * 22 + "==",
}
PROXY = "10.0.0.1"


async def status_of(server, path, headers, version="1.1"):
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    with contextlib.closing(writer):
        lines = [f"{name}: {value}" for name, value in ({"Host": "127.0.0.1"} | headers).items()]
        writer.write("\r\n".join([f"GET {path} HTTP/{version}", *lines, "", ""]).encode())
        return int((await reader.readline()).split()[1])


async def handshake(server, headers):
    return await status_of(server, "/ws", UPGRADE | headers)


@pytest.mark.parametrize(
    ("settings", "headers"),
    [
        ({"public_url": "https://cards.example:443"}, {"Host": "cards.example:443"}),
        ({"public_url": "https://Cards.Example:443/cards"}, {}),
        ({"allowed_origins": "https://cards.example:443/"}, {}),
        ({}, {"Host": "CARDS.example:443"}),
        ({}, {"Host": "cards.example", "Origin": "HTTPS://Cards.Example:443"}),
        ({}, {"Host": "[fd00::1]:80", "Origin": "http://[fd00::1]"}),
        ({}, {"X-Forwarded-Host": "cards.example, inner.example"}),
        ({}, {"Forwarded": 'for=192.0.2.1;Host="cards.example:443";proto=https'}),
        ({"public_url": "https://карты.example"}, {"Origin": "https://xn--80atti9b.example"}),
    ],
)
async def test_the_sites_own_page_gets_a_socket_and_another_does_not(start_server, settings, headers):
    server = await start_server(**settings)
    assert await handshake(server, {"Origin": "https://cards.example"} | headers) == 101
    for other in ("https://cards.example:8443", "https://other.example", "null", "file://"):
        assert await handshake(server, headers | {"Origin": other}) == 403


async def test_a_refused_origin_is_logged_with_the_remedy_but_cannot_fill_the_log(server, caplog):
    for _ in range(3):
        await handshake(server, {"Host": "cards.example", "Origin": "https://cards.example:8443"})
    (line,) = caplog.records
    assert (line.origin, line.host) == ("https://cards.example:8443", "cards.example")
    assert "IMPATIENCE_PUBLIC_URL" in line.message
    for number in range(3 * MOST_AT_ONCE):
        await handshake(server, {"Origin": f"https://{number}.example"})
    assert len(caplog.records) == MOST_AT_ONCE


@pytest.mark.parametrize(
    ("headers", "address"),
    [
        ({"X-Forwarded-For": "192.0.2.1:50123"}, "192.0.2.1"),
        ({"X-Forwarded-For": "[2001:db8::1]:50123"}, "2001:db8::/64"),
        ({"X-Forwarded-For": "[2001:DB8::1]"}, "2001:db8::/64"),
        ({"X-Forwarded-For": "2001:db8::1:8040"}, "2001:db8::/64"),
        ({"X-Forwarded-For": "[::ffff:192.0.2.1]:1"}, "192.0.2.1"),
        ({"X-Forwarded-For": "192.0.2.7, 192.0.2.1:1,\t10.0.0.2:443,"}, "192.0.2.1"),
        ({"X-Forwarded-For": "unknown, 192.0.2.1"}, "192.0.2.1"),
        ({"X-Forwarded-For": "192.0.2.7, unknown"}, PROXY),
        ({"X-Forwarded-For": "[]"}, PROXY),
        ({"Forwarded": "for=192.0.2.7, proto=https;For=192.0.2.1;by=10.0.0.1"}, "192.0.2.1"),
        ({"Forwarded": 'for="[2001:db8::1]:_port"'}, "2001:db8::/64"),
        ({"Forwarded": 'for=192.0.2.7;x=", for=192.0.2.1'}, "192.0.2.1"),
        ({"Forwarded": "for=192.0.2.7, for=_hidden"}, PROXY),
        ({"Forwarded": "for=192.0.2.7, proto=https"}, PROXY),
        ({"X-Real-IP": "192.0.2.1"}, "192.0.2.1"),
        (
            {"X-Forwarded-For": "192.0.2.1", "Forwarded": "for=192.0.2.7", "X-Real-IP": "192.0.2.7"},
            "192.0.2.1",
        ),
    ],
)
def test_a_trusted_proxy_may_name_the_client_in_any_usual_way(headers, address):
    hops, config = proxies.hops(Headers(headers).getlist), Config(trusted_proxies="10.0.0.0/8")
    assert client_address(PROXY, hops, config) == address
    assert client_address("192.0.2.99", hops, config) == "192.0.2.99"


@pytest.mark.parametrize(("name", "form"), [("X-Forwarded-For", "{}"), ("Forwarded", 'for="{}"')])
async def test_each_client_behind_a_proxy_has_limits_of_its_own(start_server, name, form):
    server = await start_server(trusted_proxies="127.0.0.1", requests_per_minute=1)
    clients = ("192.0.2.1:50123", "192.0.2.2:50123", "192.0.2.1:50124")
    statuses = [await status_of(server, "/api/rooms", {name: form.format(client)}) for client in clients]
    assert statuses == [200, 200, 429]


@pytest.mark.parametrize(
    ("trusted", "headers", "remedies"),
    [
        ("", {"X-Real-IP": "192.0.2.1"}, ["IMPATIENCE_TRUSTED_PROXIES"]),
        ("127.0.0.1", {"X-Forwarded-Proto": "https"}, ["X-Forwarded-For"]),
        ("127.0.0.1", {"X-Forwarded-For": "192.0.2.1"}, []),
        ("", {}, []),
    ],
)
async def test_the_host_is_told_once_if_players_share_a_proxys_limits(
    start_server, caplog, trusted, headers, remedies
):
    server = await start_server(trusted_proxies=trusted)
    assert [await handshake(server, headers) for _ in range(2)] == [101, 101]
    assert [line.remedy.split()[-1].rstrip(".") for line in caplog.records] == remedies


@pytest.mark.parametrize("is_open", [False, True])
async def test_metrics_are_private_behind_any_proxy_unless_opened(start_server, is_open):
    server = await start_server(public_url="https://cards.example/cards", public_metrics=is_open)
    signs = [
        {"X-Forwarded-For": "unknown"},
        {"Forwarded": "for=192.0.2.1"},
        {"X-Real-IP": "192.0.2.1"},
        {"x-forwarded-proto": "https"},
        {"Via": "1.1 Caddy"},
        {"Host": "Cards.example:443"},
    ]
    for path in ("/metrics", "/metrics//", "/%6detrics", "/metrics%2F", "/metrics?x", "/cards/metrics/"):
        assert await status_of(server, path, {}) == 200
        through = {await status_of(server, path, headers) for headers in signs}
        assert through | {await status_of(server, path, {}, "1.0")} == {200 if is_open else 404}, path


async def test_metrics_are_served_at_a_public_address_that_is_the_nodes_own(server):
    server.node.runtime.config.public_url = f"http://cards.example:{server.port}"
    assert await status_of(server, "/metrics", {"Host": f"cards.example:{server.port}"}) == 200
