"""docker-compose.yml, as far as it can be checked without a Docker engine."""

import asyncio
import contextlib
import http.client
import json
import os
import re
import ssl
import subprocess
from pathlib import Path

import httpx
import pytest

from impatience.client import connect
from impatience.runtime.config import Config
from impatience.runtime.https.caddy_program import find_caddy
from tests.hosting.authority import listens
from tests.support.loopback import LoopbackServer
from tests.support.races import WIN, eventually, play, race
from tests.support.redis import free_port
from tests.support.servers import Reachable

pytestmark = pytest.mark.deployment

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize(
    ("domain", "public_url", "open_ports"),
    [("", "http://127.0.0.1:8040", []), ("cards.test", "https://cards.test", ["80", "443"])],
)
def test_the_file_is_valid_and_its_settings_are_ours(monkeypatch, domain, public_url, open_ports):
    command, env = (
        ["docker-compose", "config", "--format", "json"],
        os.environ | {"IMPATIENCE_DOMAIN": domain},
    )
    services = json.loads(subprocess.check_output(command, cwd=ROOT, env=env))["services"]
    assert all("healthcheck" in service for service in services.values())
    ports = [
        (port["host_ip"], port["published"]) for each in services.values() for port in each.get("ports", [])
    ]
    assert ports == [("127.0.0.1", "8040"), *(("0.0.0.0", port) for port in open_ports)]
    assert services["proxy"].get("environment", {}).get("IMPATIENCE_DOMAIN", "") == domain
    assert {services[app]["environment"]["IMPATIENCE_PUBLIC_URL"] for app in ("app1", "app2")} == {public_url}
    for name, value in services["app1"]["environment"].items():
        monkeypatch.setenv(name, value)
    assert len(Config().model_fields_set) == len(services["app1"]["environment"])


class Proxy(Reachable):
    """Caddy on the shipped configuration, with loopback addresses in place of the containers'."""

    async def start(self, nodes, folder, log=None, domain=""):
        self.port, self.https_port, text = free_port(), free_port(), (ROOT / "server/Caddyfile").read_text()
        for number, node in enumerate(nodes, 1):
            text = text.replace(f"app{number}:8040", f"127.0.0.1:{node.port}")
        text = text.replace("servers :8040", f"servers 127.0.0.1:{self.port}")
        text = text.replace("http://:8040", f"http://:{self.port}")
        options = f"default_bind 127.0.0.1\nhttp_port {free_port()}\nhttps_port {self.https_port}"
        (folder / "Caddyfile").write_text(text.replace("admin off", f"admin off\n{options}"))
        homes = dict.fromkeys(("XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
        self.process = await asyncio.create_subprocess_exec(
            find_caddy(print),
            "run",
            cwd=folder,
            env=os.environ | homes | {"IMPATIENCE_DOMAIN": domain},
            stderr=log,
        )
        await eventually(lambda: listens(self.port))

    async def stop(self):
        self.process.terminate()
        await self.process.wait()


async def test_a_race_behind_the_proxy_outlasts_a_rolling_restart(start_server, tmp_path):
    nodes, proxy = [await start_server(trusted_proxies="127.0.0.1") for _ in range(2)], Proxy()
    try:
        await proxy.start(nodes, tmp_path)
        ada, bo = await race(proxy)
        assert all(node.node.rooms.held for node in nodes)
        assert [(await proxy.get(path)).status for path in ("/healthz", "/metrics")] == [200, 404]
        for node, moves in zip(nodes, (WIN["moves"][:50], WIN["moves"][50:]), strict=True):
            await node.stop()
            await ada.reconnect()
            await play(ada, moves)
            await node.start()
        await bo.reconnect()
        assert bo.room["players"][0]["status"] == "won"
    finally:
        await proxy.aclose()


@pytest.fixture
async def behind_proxy(start_server, tmp_path):
    """`await behind_proxy(**settings)` gives the proxy and its two nodes. It logs to proxy.log."""
    async with contextlib.AsyncExitStack() as stack:

        async def start(domain="", **settings):
            nodes = [await start_server(trusted_proxies="127.0.0.1", **settings) for _ in range(2)]
            proxy = Proxy()
            await proxy.start(
                nodes, tmp_path, stack.enter_context((tmp_path / "proxy.log").open("w")), domain
            )
            stack.push_async_callback(proxy.aclose)
            return proxy, nodes

        yield start


async def test_no_spelling_of_metrics_gets_through(behind_proxy):
    proxy, _ = await behind_proxy(public_url="https://example.org/cards")
    for path in ("/metrics/", "//metrics", "/%6detrics", "/metrics%2f", "/metrics%0a", "/cards/metrics/?x"):
        assert b"impatience_connections" not in (await proxy.get(path)).body, path
    async with connect(f"{proxy.url}/cards") as ada:
        assert ada.player


async def test_a_node_that_is_down_puts_no_code_or_address_in_the_log(behind_proxy, tmp_path):
    proxy, nodes = await behind_proxy()
    for node, status in zip(nodes, (200, 502), strict=True):
        await node.stop()
        assert [(await proxy.get("/r/K7M2QX")).status for _ in range(2)] == [status] * 2
    assert not re.search("K7M2QX|(remote|client)_ip", (tmp_path / "proxy.log").read_text())


async def test_a_tls_proxy_on_this_machine_names_its_clients_and_nobody_else_may(behind_proxy):
    proxy, _ = await behind_proxy(requests_per_minute=1)

    def statuses(source, clients):
        for client in clients:
            link = http.client.HTTPConnection("127.0.0.1", proxy.port, source_address=(source, 0))
            with contextlib.closing(link):
                link.request("GET", "/api/rooms", headers={"X-Forwarded-For": client})
                yield link.getresponse().status

    # Each of the two nodes allows an address one request.
    many = [f"192.0.2.{number}:50123" for number in range(1, 5)]
    assert await asyncio.to_thread(list, statuses("127.0.0.1", many)) == [200] * 4
    assert 429 in await asyncio.to_thread(list, statuses("127.0.0.1", ["192.0.2.9"] * 3))
    assert 429 in await asyncio.to_thread(list, statuses("127.0.0.2", [f"198.51.100.{n}" for n in range(3)]))


class OtherRelease(LoopbackServer):
    def __init__(self, file):
        self.file = file

    async def serve(self, reader, writer):
        status = b"200 OK" if self.file in await reader.readuntil(b"\r\n\r\n") else b"404 Not Found"
        writer.write(b"HTTP/1.1 %s\r\nConnection: close\r\nContent-Length: 0\r\n\r\n" % status)


async def test_a_file_that_only_one_release_has_is_found(tmp_path):
    async with (
        OtherRelease(b"old.js") as old,
        OtherRelease(b"new.js") as new,
        contextlib.aclosing(Proxy()) as proxy,
    ):
        await proxy.start([old, new], tmp_path)
        for file, status in (("old.js", 200), ("new.js", 200), ("none.js", 404)):
            assert [(await proxy.get(f"/static/{file}")).status for _ in range(2)] == [status] * 2, file


async def test_with_a_domain_the_same_proxy_serves_https_and_believes_nobody(
    behind_proxy, tmp_path, monkeypatch
):
    proxy, _ = await behind_proxy("localhost", requests_per_minute=1)
    url, root = f"https://localhost:{proxy.https_port}", tmp_path / "caddy/pki/authorities/local/root.crt"
    await eventually(lambda: "obtained successfully" in (tmp_path / "proxy.log").read_text())
    monkeypatch.setenv("SSL_CERT_FILE", str(root))
    async with httpx.AsyncClient(base_url=url, verify=ssl.create_default_context(), trust_env=False) as https:

        async def is_up():
            with contextlib.suppress(httpx.ConnectError):
                return (await https.get("/healthz")).status_code == 200

        await eventually(is_up)
        assert (await https.get("/metrics")).status_code == 404
        claims = [{"X-Forwarded-For": f"192.0.2.{number}"} for number in range(3)]
        assert 429 in [(await https.get("/api/rooms", headers=claim)).status_code for claim in claims]
    async with connect(url) as ada:
        assert ada.player
    assert (await proxy.get("/healthz")).status == 200
