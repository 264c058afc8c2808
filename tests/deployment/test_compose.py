"""docker-compose.yml, as far as it can be checked without a Docker engine."""

import asyncio
import contextlib
import http.client
import json
import os
import re
import subprocess
from pathlib import Path

import pytest

from impatience.client import connect
from impatience.runtime.config import Config
from tests.support.races import WIN, eventually, play, race
from tests.support.redis import free_port
from tests.support.servers import Reachable

pytestmark = pytest.mark.deployment

ROOT = Path(__file__).parents[2]


def test_the_file_is_valid_and_its_settings_are_ours(monkeypatch):
    said = subprocess.check_output(["docker-compose", "config", "--format", "json"], cwd=ROOT)
    services = json.loads(said)["services"]
    assert all("healthcheck" in service for service in services.values())
    assert [port["host_ip"] for service in services.values() for port in service.get("ports", [])] == [
        "127.0.0.1"
    ]
    for name, value in services["app1"]["environment"].items():
        monkeypatch.setenv(name, value)
    assert len(Config().model_fields_set) == len(services["app1"]["environment"])


class Proxy(Reachable):
    """nginx on the shipped configuration, with loopback addresses in place of the containers'."""

    async def start(self, nodes, folder, log=None):
        self.port, text = free_port(), (ROOT / "server/nginx.conf").read_text()
        for number, node in enumerate(nodes, 1):
            text = text.replace(f"app{number}:8040", f"127.0.0.1:{node.port}")
        text = text.replace("listen 8040", f"listen 127.0.0.1:{self.port}")
        (folder / "nginx.conf").write_text(
            re.sub(r"resolver [\d.]+", f"resolver 127.0.0.1:{free_port()}", text)
        )
        user = "user root;" if os.geteuid() == 0 else ""  # Its default user may not exist here.
        options = [
            "-e",
            "stderr",
            "-c",
            folder / "nginx.conf",
            "-g",
            f"{user} daemon off; pid {folder}/nginx.pid;",
        ]
        self.process = await asyncio.create_subprocess_exec("nginx", *options, stderr=log)
        await eventually((folder / "nginx.pid").exists)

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
    """`await behind_proxy(**settings)` gives the proxy and its two nodes. It logs to nginx.log."""
    async with contextlib.AsyncExitStack() as stack:

        async def start(**settings):
            nodes = [await start_server(trusted_proxies="127.0.0.1", **settings) for _ in range(2)]
            proxy = Proxy()
            await proxy.start(nodes, tmp_path, stack.enter_context((tmp_path / "nginx.log").open("w")))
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
    assert not re.search("K7M2QX|client:", (tmp_path / "nginx.log").read_text())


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
