"""Pebble, a test authority for ACME, with a name server of its own. All of it is on loopback."""

import asyncio
import contextlib
import json
import os
import shutil
import socket
import ssl
import subprocess

import httpx
import trustme

from tests.support.browser import missing
from tests.support.races import eventually
from tests.support.redis import free_port


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Authority:
    def __init__(self, folder):
        self.folder = folder
        self.http_port, self.https_port = free_port(), free_port()
        self._acme, self._management, self._dns, self._records = (free_port() for _ in range(4))
        self.trust_file = folder / "trusted.pem"
        """Has the root of Pebble's own HTTPS, and that of the certificates that it issues."""

    @property
    def settings(self):
        return {
            "host": "127.0.0.1",
            "http_port": self.http_port,
            "https_port": self.https_port,
            "acme_directory": f"https://127.0.0.1:{self._acme}/dir",
        }

    @contextlib.asynccontextmanager
    async def running(self):
        if not shutil.which("pebble"):
            missing("Install Debian's pebble.")
        own = trustme.CA()
        own.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(self.folder / "pebble.pem")
        config = {
            "listenAddress": f"127.0.0.1:{self._acme}",
            "managementListenAddress": f"127.0.0.1:{self._management}",
            "certificate": "pebble.pem",
            "privateKey": "pebble.pem",
            "httpPort": self.http_port,
            "tlsPort": self.https_port,
        }
        (self.folder / "pebble.json").write_text(json.dumps({"pebble": config}))
        dns = f"127.0.0.1:{self._dns}"
        only_names = ["-http01=", "-https01=", "-tlsalpn01=", "-defaultIPv4=", "-defaultIPv6="]
        commands = [
            ["pebble-challtestsrv", *only_names, f"-dns01={dns}", f"-management=127.0.0.1:{self._records}"],
            ["pebble", "-config", "pebble.json", "-dnsserver", dns],
        ]
        env = os.environ | {"PEBBLE_VA_NOSLEEP": "1", "PEBBLE_WFE_NONCEREJECT": "0"}
        async with contextlib.AsyncExitStack() as stack:
            for command in commands:
                process = await asyncio.create_subprocess_exec(
                    *command, cwd=self.folder, env=env, stdout=subprocess.DEVNULL
                )
                stack.push_async_callback(process.wait)
                stack.callback(process.kill)
            await eventually(lambda: all(map(listens, (self._acme, self._management, self._records))))
            trust = ssl.create_default_context(cadata=own.cert_pem.bytes().decode())
            self._http = await stack.enter_async_context(httpx.AsyncClient(verify=trust, trust_env=False))
            root = await self._http.get(f"https://127.0.0.1:{self._management}/roots/0")
            self.trust_file.write_bytes(own.cert_pem.bytes() + root.content)
            yield self

    async def point(self, name, address):
        record = {"host": name, "addresses": [address]}
        (await self._http.post(f"http://127.0.0.1:{self._records}/add-a", json=record)).raise_for_status()
