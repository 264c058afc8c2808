"""Webhooks, against a mock on loopback. No test reaches a real service."""

import asyncio
import json
import re

import pytest

from impatience.runtime.config import Config
from impatience.runtime.urls import origin_of
from impatience.webhooks import model, sender
from impatience.webhooks.model import Notice, Placing
from tests.support.loopback import LoopbackServer
from tests.support.races import eventually, refused
from tests.support.tournaments import begin, create, finished, play_round


class ChatService(LoopbackServer):
    """It gives the `answers` in turn, and then 204. An answer of None never comes."""

    def __init__(self):
        self.answers, self.posts = [], []

    @property
    def origin(self):
        return f"http://127.0.0.1:{self.port}"

    async def serve(self, reader, writer):
        head = (await reader.readuntil(b"\r\n\r\n")).decode()
        body = await reader.readexactly(int(re.search(r"(?i)content-length: (\d+)", head)[1]))
        self.posts.append((head.split()[1], json.loads(body)))
        if (answer := self.answers.pop(0) if self.answers else "204 No Content") is None:
            await asyncio.Event().wait()
        writer.write(f"HTTP/1.1 {answer}\r\nContent-Length: 0\r\n\r\n".encode())
        await writer.drain()

    async def post(self, number):
        await eventually(lambda: len(self.posts) >= number)
        return self.posts[number - 1][1]


@pytest.fixture
async def service():
    async with ChatService() as mock:
        yield mock


@pytest.fixture
async def server(start_server, service, monkeypatch):
    monkeypatch.setattr(sender, "POLL_SECONDS", 0.02)
    return await start_server(webhook_origins=service.origin, public_url="https://cards.example")


@pytest.fixture
async def hooked(club, service):
    await club.ask(club.ada, "set_webhook", url=f" {service.origin}/hook/secret ")
    return club


async def waiting(server):
    """When each notice in the outbox is next due, from now."""
    database = server.node.stores.database
    due = await database.command("ZRANGE", database.keys.name("webhooks", "due"), 0, -1)
    return [
        await database.command("ZSCORE", database.keys.name("webhooks", "due"), id_) - server.now()
        for id_ in due
    ]


async def failed_with(club, failure):
    update = await club.ask(club.ada, "follow_club")
    while update["you"]["webhook"]["failure"] != failure:
        update = await club.ada.receive("club")


async def test_a_tournament_is_announced_once_and_so_are_its_results(hooked, server, start_server, service):
    ada, bo, starts_at = hooked.ada, hooked.bo, server.now() + 600_000
    await start_server(webhook_origins=service.origin, public_url="https://cards.example")
    code = await create(ada, [ada, bo], club=hooked.code, starts_at=starts_at)
    about = {"name": "Friday Cup", "url": f"https://cards.example/t/{code}", "starts_at": starts_at}
    assert await service.post(1) == {"event": "starting_soon", "standings": [], **about}

    await ada.request("start_tournament", code=code)
    await play_round(code, 1, {ada: 1, bo: 2})
    assert [(each["name"], each["points"]) for each in (await service.post(2))["standings"]] == [
        ("Bo", 1),
        ("Ada", 0),
    ]
    assert [path for path, _ in service.posts] == ["/hook/secret"] * 2


async def test_its_address_is_shown_to_nobody(hooked, server, service):
    own, other = [await hooked.ask(member, "follow_club") for member in (hooked.ada, hooked.bo)]
    assert (own["you"]["webhook"]["origin"], other["you"]["webhook"]) == (service.origin, None)
    assert "secret" not in json.dumps([own, other, await hooked.page(), await hooked.ada.request("export")])


async def test_it_goes_only_where_the_operator_allows(club, service, start_server):
    async with ChatService() as other:
        for url in (other.origin, f"{service.origin}@127.0.0.1:{other.port}/", "nonsense", "file:///x"):
            with refused("not_allowed", "only to"):
                await club.ask(club.ada, "set_webhook", url=url)
    owner = await (await start_server(webhook_origins="None")).client(token=club.ada.token)
    with refused("not_allowed", "no webhooks"):
        await club.ask(owner, "set_webhook", url=service.origin)


@pytest.mark.parametrize(
    ("url", "form"),
    [
        ("https://discord.com/api/webhooks/1/x", "discord"),
        ("https://HOOKS.slack.com:443/services/x", "slack"),
        ("http://discord.com/api/webhooks/1/x", None),
        ("https://discord.com.example/x", None),
        ("https://discord.com:8443/x", None),
    ],
)
def test_by_default_that_is_discord_and_slack_over_https(url, form):
    origin = origin_of(url)
    assert (model.format_for(origin) if origin in Config().webhook_origins else None) == form


async def test_an_address_that_is_no_longer_allowed_gets_nothing(hooked, server, service):
    server.config.webhook_origins.clear()
    await hooked.ask(hooked.ada, "test_webhook")
    await failed_with(hooked, "not_allowed")
    assert service.posts == []


@pytest.mark.parametrize("status", ["307", "404", "400"])
async def test_a_redirect_or_a_refusal_is_the_end_of_it(hooked, server, service, status):
    service.answers.append(f"{status} No\r\nLocation: {service.origin}/elsewhere")
    await hooked.ask(hooked.ada, "test_webhook")
    await failed_with(hooked, status)

    async def is_dropped():
        return not await waiting(server)

    await eventually(is_dropped)
    assert len(service.posts) == 1


async def test_it_waits_as_long_as_it_is_asked_to_and_tries_again(hooked, server, service):
    service.answers.append("429 Slow Down\r\nRetry-After: 90")
    await hooked.ask(hooked.ada, "test_webhook")
    await failed_with(hooked, "429")

    async def is_put_off():
        return (await waiting(server))[0] <= 5000

    await eventually(is_put_off)
    server.skip(60)
    assert (await server.node.stores.outbox.claim(), len(service.posts)) == ({}, 1)
    server.skip(30)
    assert (await service.post(2))["event"] == "test"
    await failed_with(hooked, None)


async def test_a_service_that_never_answers_delays_no_play(hooked, server, service):
    service.answers.append(None)
    ada, bo = hooked.ada, hooked.bo
    await hooked.ask(ada, "test_webhook")
    await service.post(1)
    code = await begin(ada, [ada, bo], club=hooked.code)
    await play_round(code, 1, {ada: 1, bo: 0})
    assert (await finished(server, code))["ending"] == "played"


def test_retries_slow_down_and_end():
    assert [model.backoff_ms(503, tries) for tries in range(1, 6)] == [5000, 30_000, 120_000, 600_000, None]
    assert model.rest_ms({"x-ratelimit-remaining": "0", "x-ratelimit-reset-after": "7.5"}) == 7500
    assert model.rest_ms({"retry-after": "soon"}) == model.REST_MS


@pytest.mark.parametrize("form", ["discord", "slack"])
@pytest.mark.parametrize("name", ["@everyone", "<!channel>", "<@123>", "[x](https://a.example)", "`" * 160])
def test_no_name_pings_anyone_or_makes_a_link(form, name):
    standings = [Placing(place=place, player="a", points=0) for place in range(1, 257)]
    body = model.payload(
        form, Notice(event="results", title=name, path="/t", standings=standings), {"a": name}, None
    )
    text = body.get("content") or body["text"]
    assert not re.search(r"@\w|<[!@#]|://|a\.example", text)
    if form == "discord":
        assert (body["allowed_mentions"], len(text) <= 2000) == ({"parse": []}, True)
