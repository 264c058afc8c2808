"""docker-compose.yml, as far as it can be checked without a Docker engine."""

import asyncio
import json
import os
import re
import subprocess
from pathlib import Path

import pytest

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

    async def start(self, nodes, folder):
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
        self.process = await asyncio.create_subprocess_exec("nginx", *options)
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
