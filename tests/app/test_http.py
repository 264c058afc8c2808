"""HTTP: routes, headers and connections."""

import asyncio
import contextlib
import http.client

import ifaddr
import jsonschema
import pytest

from impatience.gateway.addresses import shareable_url
from impatience.runtime.config import Config
from tests.support.daily import GAME, ask, win_daily
from tests.support.http import raw
from tests.support.races import play, race, refusal
from tests.support.tournaments import begin, in_round


async def test_head_has_no_body_and_writes_are_refused(server):
    assert (await raw(server, "HEAD /")).endswith(b"\r\n\r\n")
    assert (await raw(server, "DELETE /api/rooms")).startswith(b"HTTP/1.1 405")


async def test_unknown_routes_and_bad_queries_say_so(server):
    assert (await server.get("/api/nothing")).json == {
        "code": "not_found",
        "message": "There is no such route.",
        "key": "no_such_route",
        "params": {},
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


async def test_one_connection_serves_many_requests(server):
    def fetch_three():
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", server.port)) as connection:
            sockets = []
            for method, path in (("GET", "/"), ("HEAD", "/api/variants/"), ("GET", "/api/nothing")):
                connection.request(method, path)
                connection.getresponse().read()
                sockets.append(connection.sock)
            return sockets

    first, *later = await asyncio.to_thread(fetch_three)
    assert first is not None
    assert later == [first, first]


@pytest.mark.parametrize("path", ["/", "/api/variants", "/api/nothing", "/api/qr?text=x", "/healthz"])
async def test_every_answer_has_the_security_headers(server, path):
    headers = (await server.get(path)).headers
    assert (headers["X-Content-Type-Options"], headers["Referrer-Policy"]) == ("nosniff", "no-referrer")
    assert "frame-ancestors 'none'" in headers["Content-Security-Policy"]
    assert "Server" not in headers


async def test_openapi_describes_every_json_route_as_it_answers(daily_server):
    ada, _ = await race(daily_server)
    await ada.finish()
    await ada.send("call_time", race=ada.room["race"])
    await ada.until(lambda room: room["time_called"])
    daily_server.skip(60)
    finished = await ada.phase("finished")
    await win_daily(daily_server, ada)
    league = await ask(ada, "create_league", "league", name="Club")
    parts = {"race": finished["race"], "variant": GAME, "period": "2046-01", "code": league["code"]}
    days = {"first": "2046-01-01", "last": "2046-01-31"}
    season = await ada.request("set_season", code=league["code"], name="January", **days)
    parts |= {"player": ada.player, "season": season["id"], "number": 1}
    cup = await begin(ada, [ada, await daily_server.client()])
    await in_round(ada, cup, 1)
    described = (await daily_server.get("/api/openapi.json")).json
    assert set(described["paths"]) == {
        route.path for router in daily_server.node.routers for route in router.routes
    }

    def check(path, status, document):
        schema = described["paths"][path]["get"]["responses"][status]["content"]["application/json"]["schema"]
        jsonschema.validate(document, schema | {"components": described["components"]})

    for path in set(described["paths"]) - {"/api/qr", "/api/session"}:
        answer = await daily_server.get(
            path.format(**parts | ({"code": cup} if "tournaments" in path else {}))
        )
        assert answer.status == 200, path
        (kind,) = described["paths"][path]["get"]["responses"]["200"]["content"]
        assert answer.headers.get_content_type() == kind
        if kind == "application/json":
            check(path, "200", answer.json)
    check("/api/races/{race}", "default", (await daily_server.get("/api/races/none")).json)


async def test_a_crash_in_a_route_is_logged_and_tells_the_client_nothing(server, monkeypatch, caplog):
    monkeypatch.setattr(server.node.stores.directory, "listings", lambda: {}["a secret"])
    answer = await server.get("/api/rooms")
    assert (answer.status, answer.json["key"], b"secret" in answer.body) == (503, "server_fault", False)
    assert "a secret" in caplog.text
    caplog.clear()


@pytest.mark.parametrize(
    "sent", [b"", b"GET / HTTP/1.1\r\nHost:", b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\nGET /"]
)
async def test_a_peer_that_stalls_before_its_request_ends_is_cut_off(start_server, sent):
    server = await start_server(hello_seconds=1)
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    writer.write(sent)
    with contextlib.closing(writer), contextlib.suppress(ConnectionResetError):
        await asyncio.wait_for(reader.read(), 30)
    assert reader.at_eof() or reader.exception()


@pytest.mark.parametrize(("sent", "answered"), [(3, 3), (1000, 16)])
async def test_only_so_many_pipelined_requests_are_taken(server, sent, answered):
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    request = b"GET /api/variants HTTP/1.1\r\nHost: x\r\n"
    writer.write((request + b"\r\n") * (sent - 1) + request + b"Connection: close\r\n\r\n")
    with contextlib.closing(writer):
        assert (await reader.read()).count(b"HTTP/1.1 200") == answered


async def test_endless_headers_are_cut_off(start_server):
    server = await start_server(hello_seconds=600)
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    writer.write(b"GET / HTTP/1.1\r\nHost: " + b"x" * 100_000)
    with contextlib.closing(writer), contextlib.suppress(ConnectionResetError):
        await asyncio.wait_for(reader.read(), 30)
    assert reader.at_eof() or reader.exception()
