"""The web client, and the routes that need no data."""

import itertools
import re

from bench.server.wire import HOST
from bench.stalls.client import FEW, GZIP, Client
from bench.stalls.scenarios.scenario import Scenarios
from bench.stalls.sockets import Browser
from impatience.app.web_client.files import client_folder, list_files
from impatience.app.web_client.languages import tags_among

SCENARIOS = Scenarios()
PAGE, STATIC = "/{path:path}", "/static/{name:path}"


@SCENARIOS.add(f"{PAGE} {STATIC} /service-worker.js", "a first visit in each language", kilobytes=10)
async def visits(client: Client) -> None:
    async def visit(tag: str) -> None:
        browser, language = browsers[tag], f"Accept-Language: {tag}\r\n"
        page = await client.get(PAGE, browser, headers=language, path="r/ABCDEF")
        await client.get("/service-worker.js", browser, headers=language + GZIP)
        for name in re.findall(r'"/static/([^"]+)"', page.start.decode()):
            await client.get(STATIC, browser, headers=language + GZIP, name=name)

    browsers = {tag: client.browser() for tag in tags_among(list_files(client_folder()))}
    client.begin()
    for tag in browsers:
        await visit(tag)
        browsers[tag].close()
    await client.repeat(visit, browsers)


@SCENARIOS.add(STATIC, "every source file", kilobytes=5)
async def sources(client: Client) -> None:
    names = itertools.cycle(list_files(client_folder()))
    await client.repeat(
        lambda browser: client.get(STATIC, browser, name=next(names)), [client.browser() for _ in range(FEW)]
    )


@SCENARIOS.add(PAGE, "previews of links")
async def previews(client: Client) -> None:
    world = client.world
    titles = {
        f"t/{world.finished_cup}": "The cup",
        f"l/{world.club}": "The club",
        f"r/{world.marathon.code}": "A race of",
    }

    async def preview(browser: Browser) -> None:
        for path, title in titles.items():
            # A page goes without its preview if that takes long, as when a room must be loaded.
            while (
                f'og:title" content="{title}'.encode()
                not in (await client.get(PAGE, browser, headers="", path=path)).start
            ):
                pass

    await client.repeat(preview, [client.browser() for _ in range(FEW)])


@SCENARIOS.add(PAGE, "the longest address and headers")
async def long_heads(client: Client) -> None:
    wishes = "Accept-Language: " + "de-AT;q=0.5," * 1500 + "\r\nCookie: " + "a=b;" * 4000 + "\r\n"
    await client.flood_route(PAGE, path="a/" * 4000 + "-" * 8000, headers=wishes + "A: b\r\n" * 120)


@SCENARIOS.add("/metrics", kilobytes=0.5)
async def metrics(client: Client) -> None:
    browsers = [client.browser(direct=True) for _ in range(FEW)]
    await client.repeat(lambda browser: client.get("/metrics", browser), browsers)


@SCENARIOS.add("/api/session")
async def cookie(client: Client) -> None:
    headers = (
        f"Origin: http://{HOST}:{client.setting.port}\r\nImpatience-Token: {client.world.veteran.token}\r\n"
    )

    async def keep(browser: Browser) -> None:
        if (await browser.fetch("/api/session", headers, "POST")).status == 204:
            client.answers.note("/api/session")

    await client.repeat(keep, [client.browser() for _ in range(FEW)])


@SCENARIOS.add("/ws /api/{unknown:path}", "wrong addresses")
async def wrong_addresses(client: Client) -> None:
    async def stray(browser: Browser) -> None:
        await client.get("/ws", browser, status=426)
        await client.get("/api/{unknown:path}", browser, status=404, unknown="nothing")

    await client.repeat(stray, [client.browser() for _ in range(FEW)])


@SCENARIOS.add("/api/qr qr", kilobytes=5)
async def qr_codes(client: Client) -> None:
    socket, lengths = await client.socket(), itertools.cycle([100, 100, 300])

    async def draw(browser: Browser) -> None:
        await client.get("/api/qr", browser, f"?text={'x' * next(lengths)}")
        await socket.ask("qr", text="x" * next(lengths))

    await client.repeat(draw, [client.browser() for _ in range(FEW)])


SCENARIOS.add_route("/api/openapi.json", kilobytes=4)
SCENARIOS.add_route("/api/variants")
