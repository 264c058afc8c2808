"""Whether players can reach the server: each step of their way, until one fails."""

import asyncio
import socket
import ssl
from collections.abc import AsyncIterator
from datetime import UTC, datetime
from urllib.parse import urlsplit

import httpx
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException
from websockets.typing import Origin

from impatience.app.checkup.findings import Finding
from impatience.gateway.addresses import local_url, shareable_url
from impatience.protocol.links import socket_url
from impatience.runtime.config import Config
from impatience.runtime.https.site import Site
from impatience.runtime.urls import origin_of

_PATIENCE_SECONDS = 10


async def check_reach(config: Config, site: Site | None) -> AsyncIterator[Finding]:
    local = local_url(config.host, config.port)
    public = config.public_url or shareable_url(config, config.port) or local
    trust = ssl.create_default_context()
    if site and site.is_self_signed and site.root_certificate.exists():
        trust.load_verify_locations(site.root_certificate)
    async with httpx.AsyncClient(verify=trust, trust_env=False, timeout=_PATIENCE_SECONDS) as http:
        way = _Way(config, local, public, trust, http)
        steps = [way.server]
        if public != local:
            steps += [way.name, way.certificate, way.address] if way.is_secure else [way.name, way.address]
        steps += [way.socket, way.metrics] if config.public_url and public != local else [way.socket]
        for step in steps:
            yield (finding := await step())
            if finding.verdict == "FAIL":
                return


class _Way:
    def __init__(
        self, config: Config, local: str, public: str, trust: ssl.SSLContext, http: httpx.AsyncClient
    ) -> None:
        self._config, self._local, self._public, self._trust, self._http = config, local, public, trust, http
        parts = urlsplit(public)
        self.is_secure = parts.scheme == "https"
        self._host, self._port = parts.hostname or "", parts.port or (443 if self.is_secure else 80)
        self._if_unreachable = (
            f"See that {self._host} points at this machine, and that the firewall or router passes port "
            f"{self._port}. Some routers cannot reach their own public address, so try from outside too."
        )

    async def server(self) -> Finding:
        if trouble := await self._ill_health(self._local):
            return Finding(
                "FAIL", "Server", f"{trouble}. Start it, or give the --host and --port that it has."
            )
        return Finding("ok", "Server", f"it answers at {self._local}.")

    async def name(self) -> Finding:
        try:
            found = await asyncio.get_running_loop().getaddrinfo(self._host, self._port)
        except socket.gaierror:
            remedy = "Give it an A record with this machine's public address."
            return Finding("FAIL", "Name", f"{self._host} has no address. {remedy}")
        addresses = ", ".join(sorted({str(entry[4][0]) for entry in found}))
        return Finding("ok", "Name", f"{self._host} points at {addresses}.")

    async def certificate(self) -> Finding:
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                _, link = await asyncio.open_connection(self._host, self._port, ssl=self._trust)
        except ssl.SSLCertVerificationError as error:
            remedy = (
                f"See that {self._host} points at this machine. For a private authority, set SSL_CERT_FILE."
            )
            return Finding("FAIL", "Certificate", f"it is refused: {error.verify_message}. {remedy}")
        except ssl.SSLError:
            return Finding(
                "FAIL", "Certificate", f"{self._public} has none. With --domain, the log says why."
            )
        except OSError:
            return Finding("FAIL", "Certificate", f"{self._public} does not answer. {self._if_unreachable}")
        facts = link.get_extra_info("peercert")
        link.transport.abort()
        start, end = (
            datetime.fromtimestamp(ssl.cert_time_to_seconds(facts[key]), UTC)
            for key in ("notBefore", "notAfter")
        )
        found = f"it is valid until {end:%Y-%m-%d %H:%M} UTC."
        if end - datetime.now(UTC) < (end - start) / 6:  # Renewal is due with a third left.
            return Finding("warn", "Certificate", f"{found} Its renewal is overdue: see the log.")
        return Finding("ok", "Certificate", found)

    async def address(self) -> Finding:
        if trouble := await self._ill_health(self._public):
            return Finding("FAIL", "Public address", f"{trouble}. {self._if_unreachable}")
        return Finding("ok", "Public address", f"it answers at {self._public}.")

    async def socket(self) -> Finding:
        url = socket_url(self._public)
        try:
            async with (
                asyncio.timeout(_PATIENCE_SECONDS),
                connect(
                    url,
                    origin=Origin(origin_of(self._public) or ""),
                    ssl=self._trust if self.is_secure else None,
                    proxy=None,
                ) as link,
            ):
                await (await link.ping())  # A hello would leave a player behind.
        except (OSError, WebSocketException) as error:
            remedy = (
                "Give the server this address as IMPATIENCE_PUBLIC_URL."
                if "HTTP 403" in str(error)
                else "A proxy must pass the Upgrade and Connection headers on."
            )
            return Finding("FAIL", "Socket", f"{url} does not open ({str(error) or 'timed out'}). {remedy}")
        return Finding("ok", "Socket", f"{url} opens for the site's own page, and answers.")

    async def metrics(self) -> Finding:
        try:
            are_public = "impatience_connections" in (await self._http.get(f"{self._public}/metrics")).text
        except httpx.HTTPError:
            are_public = False
        if not are_public:
            return Finding("ok", "Metrics", "they are not public.")
        if self._config.public_metrics:
            return Finding("ok", "Metrics", "they are public, as IMPATIENCE_PUBLIC_METRICS asks.")
        return Finding("warn", "Metrics", "anyone can read them. Have a proxy block /metrics.")

    async def _ill_health(self, url: str) -> str | None:
        try:
            answer = await self._http.get(f"{url}/healthz")
        except httpx.HTTPError:
            return f"{url} does not answer"
        if answer.status_code != 200:
            return f"{url}/healthz answers with HTTP {answer.status_code}"
        return None if answer.text == "ok\n" else f"another program answers at {url}"
