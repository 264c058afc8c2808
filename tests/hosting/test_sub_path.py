"""A site on a sub-path, as programs see it. tests/browser/app has the pages."""

import pytest
from pydantic import ValidationError

from impatience.app.web_client.build import Build
from impatience.app.web_client.files import client_folder, list_files
from impatience.app.web_client.pages import read_routes
from impatience.client import connect
from impatience.protocol.links import is_this_machine, socket_url
from impatience.runtime.config import Config
from tests.support.domain import Domain
from tests.support.redis import free_port


@pytest.mark.parametrize("strip", [True, False])
async def test_the_python_client_plays_on_a_sub_path(start_server, strip):
    server = await start_server(public_url="https://example.org/cards/")
    async with Domain() as domain:
        domain.mount("/cards", server, strip=strip)
        url = f"http://127.0.0.1:{domain.port}/cards"
        async with connect(url) as ada:
            invite = f"{url}/r/{(await ada.create('big-forty'))['code']}"
            async with connect(invite) as bo:
                assert len((await bo.join(invite))["players"]) == 2


async def test_routes_answer_with_and_without_the_base(start_server):
    server = await start_server(public_url="https://example.org/cards.v2")
    for path in ("", "/", "/healthz", "/api/rooms/", "/static/app/main.js", "/r/K7M2QX"):
        whole, stripped = await server.get(f"/cards.v2{path}"), await server.get(path)
        assert (whole.status, whole.body) == (200, stripped.body), path
    assert (await server.get("/cards.v2x/api/rooms")).status == 404
    assert (await server.get("/api/openapi.json")).json["servers"] == [{"url": "/cards.v2"}]


@pytest.mark.parametrize(
    ("given", "url", "base"),
    [
        ("HTTPS://Cards.Example:443/", "https://cards.example", ""),
        ("http://cards.example:443", "http://cards.example:443", ""),
        (" https://example.org/Games/cards/ ", "https://example.org/Games/cards", "/Games/cards"),
        ("https://карты.example", "https://xn--80atti9b.example", ""),
        ("http://[FD00:0::1]:80", "http://[fd00::1]", ""),
    ],
)
def test_the_public_url_is_put_as_a_browser_would(given, url, base):
    config = Config(public_url=given)
    assert (config.public_url, config.base_path) == (url, base)


@pytest.mark.parametrize(
    ("url", "remedy"),
    [
        ("cards.example", "Write it as https://"),
        ("wss://cards.example", "Write it as https://"),
        ("https://cards.example/?from=chat", "Write it as https://"),
        ("https://ada:s3cret@cards.example", "Write it as https://"),
        ('https://example.org/my "cards"', "may hold only"),
        ("https://example.org//cards", "may hold only"),
        ("https://example.org/api", "choose another path"),
    ],
)
def test_a_public_url_that_cannot_work_gets_the_remedy(url, remedy):
    with pytest.raises(ValidationError, match=remedy):
        Config(public_url=url)


@pytest.mark.parametrize(
    ("url", "socket"),
    [
        ("cards.example:8040", "ws://cards.example:8040/ws"),
        ("wss://cards.example/ws", "wss://cards.example/ws"),
        ("https://cards.example/r/K7M2QX?next#top", "wss://cards.example/ws"),
        ("https://example.org/cards/", "wss://example.org/cards/ws"),
        ("https://example.org/r", "wss://example.org/r/ws"),
        ("https://example.org/daily/ws", "wss://example.org/daily/ws"),
    ],
)
def test_the_socket_is_found_from_any_address_of_the_site(url, socket):
    assert socket_url(url) == socket


def test_the_socket_is_found_from_every_page_of_the_web_client():
    for pattern, _ in read_routes(Build(list_files(client_folder()))):
        path = pattern.pattern.replace("[^/]+", "x")
        assert socket_url(f"https://example.org/cards{path}") == "wss://example.org/cards/ws", path


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
async def test_the_python_client_takes_no_web_proxy_to_this_machine(server, monkeypatch, host):
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    for name in ("http_proxy", "https_proxy"):
        monkeypatch.setenv(name, f"http://127.0.0.1:{free_port()}")
    async with connect(f"http://{host}:{server.port}") as ada:
        assert ada.player


def test_every_name_for_this_machine_is_known():
    ours = ["LOCALHOST.", "cards.localhost", "127.0.1.1", "[::1]", "[::ffff:127.0.0.1]", "0.0.0.0"]
    others = ["localhost.example", "192.168.1.20", "[fd00::1]"]
    assert [host for host in ours + others if is_this_machine(f"ws://{host}:8040/ws")] == ours
