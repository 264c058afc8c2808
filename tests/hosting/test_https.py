"""`serve --domain`, through a real Caddy. No public authority or name server is ever asked."""

import asyncio
import json
import socket
import ssl

import httpx
import psutil
import pytest
from pydantic import ValidationError

from impatience.runtime.config import Config
from impatience.runtime.errors import StartupError
from impatience.runtime.https import remedies
from impatience.runtime.https.site import behind, site_of
from tests.hosting.authority import Authority, listens
from tests.support.command import assert_one_line, impatience
from tests.support.races import WIN, eventually, play, race
from tests.support.redis import free_port
from tests.support.servers import Reachable

NAME = "cards.test"


class Front(Reachable):
    """The site as its players reach it."""

    url = ""

    def __init__(self, url):
        super().__init__()
        self.url = url

    async def stop(self):
        pass


@pytest.fixture
async def authority(tmp_path, monkeypatch):
    resolve = socket.getaddrinfo
    monkeypatch.setattr(socket, "getaddrinfo", lambda _, *rest, **more: resolve("127.0.0.1", *rest, **more))
    monkeypatch.setenv("no_proxy", "*")
    async with Authority(tmp_path).running() as running:
        monkeypatch.setenv("SSL_CERT_FILE", str(running.trust_file))
        yield running


@pytest.fixture
def store(shared_redis, key_prefix, tmp_path):
    return {"redis_url": shared_redis.url, "key_prefix": key_prefix, "data_dir": tmp_path / "my {data} 100%"}


def caddy_of(server):
    return next(child for child in psutil.Process(server.process.pid).children() if child.name() == "caddy")


def logged(server, message):
    return [json.loads(line) for line in server.log_file.read_text().splitlines() if message in line]


async def handshake(port):
    """The certificate and the protocol, or None if there is no trusted certificate yet."""
    context = ssl.create_default_context()
    context.set_alpn_protocols(["h2", "http/1.1"])
    try:
        _, link = await asyncio.open_connection(NAME, port, ssl=context)
    except OSError:
        return None
    session = link.get_extra_info("ssl_object")
    facts = session.getpeercert(), session.selected_alpn_protocol()
    link.transport.abort()
    return facts


async def test_a_certificate_is_issued_and_a_race_through_it_outlasts_kills(authority, start_process, store):
    await authority.point(NAME, "127.0.0.1")
    port = authority.https_port
    server = await start_process(
        "--domain", "Cards.Test", **authority.settings, **store, requests_per_minute=50
    )
    front = Front(f"https://{NAME}:{port}")
    assert front.url in (await server.process.stdout.readline()).decode()
    certificate, protocol = await eventually(lambda: handshake(port), 60)
    assert ("Pebble" in str(certificate["issuer"]), protocol) == (True, "h2")
    listening = {link.laddr for link in caddy_of(server).net_connections() if link.status == "LISTEN"}
    assert listening == {("127.0.0.1", port), ("127.0.0.1", authority.http_port)}

    try:
        ada, bo = await race(front)
        code = ada.room["code"]
        async with httpx.AsyncClient(verify=ssl.create_default_context(), trust_env=False) as http:
            moved = await http.get(f"http://{NAME}:{authority.http_port}/r/{code}?x=1")
            assert (moved.status_code, moved.headers["Location"]) == (308, f"{front.url}/r/{code}?x=1")
            assert (await http.get(moved.headers["Location"])).status_code == 200
            headers = {"Origin": front.url, "Impatience-Token": ada.token}
            cookie = (await http.post(f"{front.url}/api/session", headers=headers)).headers["Set-Cookie"]
            assert cookie.startswith("__Host-")
            assert "Secure" in cookie
            assert (await http.get(f"{front.url}/metrics")).status_code == 404
            assert (await server.get("/metrics")).status == 200

            await play(ada, WIN["moves"][:30])
            caddy_of(server).kill()
            await ada.reconnect()
            await play(ada, WIN["moves"][30:60])

            await server.kill()  # Its Caddy lives on, and holds the ports.
            assert (await http.get(f"{front.url}/r/{code}")).status_code == 502
        await server.start()
        assert (await handshake(port))[0] == certificate
        await ada.reconnect()
        await bo.reconnect()
        await play(ada, WIN["moves"][60:])
        await bo.finish()
        assert [line["place"] for line in (await bo.phase("finished"))["players"]] == [1, 2]
    finally:
        await front.aclose()

    await server.stop()
    assert (server.process.returncode, listens(port)) == (0, False)
    assert len(logged(server, "A certificate was issued")) == 1
    for private in (code, "127.0.0.1", "share one address"):
        assert private not in server.log_file.read_text()
    assert list(store["data_dir"].glob(f"caddy/certificates/*/{NAME}/*.key"))


async def test_a_name_that_points_elsewhere_gets_its_remedy(authority, start_process, store):
    await authority.point(NAME, "127.0.0.2")
    server = await start_process("--domain", NAME, **authority.settings, **store)
    (line, *_) = await eventually(lambda: logged(server, "No certificate was issued"), 60)
    assert "The name points elsewhere" in line["remedy"], line
    assert (await server.get("/healthz")).status == 200


async def test_localhost_has_its_own_certificate_and_the_doctor_finds_each_step_well(start_process, tmp_path):
    port = free_port()
    options = ["--domain", "localhost", "--https-port", port, "--data-dir", tmp_path / "data"]
    server = await start_process(*options)

    result = await impatience("doctor", *options, "--port", server.port)
    assert [line.partition(":")[0] for line in result.stdout.splitlines()] == [
        "ok   Redis",
        "ok   Memory",
        "ok   Disk",
        "warn Backups",
        *(
            f"ok   {step}"
            for step in ("Server", "Name", "Certificate", "Public address", "Socket", "Metrics")
        ),
    ], result.stdout
    assert result.returncode == 0

    # A second Caddy would share the port, if it were let.
    second = await impatience("serve", *options[:4], "--port", 0, "--data-dir", tmp_path / "other")
    assert_one_line(second, f"port {port} is already in use")
    assert "--https-port" in second.stderr

    untrusting = await impatience(
        "doctor", *options[:4], "--port", server.port, "--data-dir", tmp_path / "none"
    )
    assert untrusting.stdout.splitlines()[-1].startswith("FAIL Certificate: it is refused")
    assert untrusting.returncode == 1

    await server.kill()
    assert listens(port)
    await start_process(*options[4:])
    assert not listens(port)


def test_a_forbidden_port_gets_its_remedy():
    said = "Error: loading initial config: http app module: start: listen tcp :443: bind: permission denied"
    remedy = remedies.for_failed_start(said, "/opt/my apps/caddy")
    assert "may not listen on port 443" in remedy
    assert "setcap cap_net_bind_service=+ep '/opt/my apps/caddy'" in remedy


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        (" Cards.Example. ", "cards.example"),
        ("HTTPS://cards.example/", "cards.example"),
        ("bücher.example", "xn--bcher-kva.example"),
    ],
)
def test_a_name_may_be_typed_loosely(typed, name):
    assert Config(domain=typed).domain == name


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "192.0.2.1",
        "[::1]",
        "a.test:443",
        "a.test/cards",
        "*.a.test",
        "a.test b.test",
        "{env.X}",
        "me@a.test",
    ],
)
def test_what_is_no_name_is_refused(typed):
    with pytest.raises(ValidationError, match="Give"):
        Config(domain=typed)


def test_the_node_stays_on_loopback_and_believes_caddy():
    config = Config(domain=NAME, host="0.0.0.0", acme_directory="https://127.0.0.1/dir")
    site = site_of(config)
    node = behind(site, config)
    assert (site.host, list(site.ports.values())) == ("0.0.0.0", [443, 80])
    assert (node.host, node.public_url) == ("127.0.0.1", f"https://{NAME}")
    assert list(map(str, node.trusted_proxies)) == ["127.0.0.1/32"]
    assert site_of(Config(domain="localhost")).host == "127.0.0.1"


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"domain": "cards.example"}, "reserved for examples"),
        ({"domain": "localhost", "public_url": "http://localhost:8040"}, "IMPATIENCE_PUBLIC_URL"),
        ({"domain": "localhost", "port": 443}, "must all differ"),
    ],
)
def test_settings_that_cannot_work_are_refused(settings, words):
    with pytest.raises(StartupError, match=words):
        site_of(Config(**settings))
