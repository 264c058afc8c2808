"""The time from opening an invite link to a usable lobby on a slow link, today and in the latest release.

    python -m bench.page_load [--rounds 5] [--handshake] [--files]

Chromium reaches each server over plain HTTP/1.1, through bench/network.py: 150 ms of round trip, and
1.6 Mbit/s each way for all connections together, the WebSocket too. The page's host name is not a secure
context, as on a LAN. TCP's handshake is not charged, as in a browser's own throttling, unless --handshake
adds its round trip to each connection. That costs most where a server closes after every answer.

The clock is the page's own. It runs from the start of navigation until a frame has been drawn that shows the
host's name and an enabled Ready button, with every style sheet loaded and nothing over the button. The button
is pressed at that moment, and the run fails unless the host is then told that the guest is ready.

A first visit has an empty cache and no identity. A second visit follows another invite in a new tab of the
same window, with no connection left open. The window is open beforehand, and the server has served a page.

Requests include the WebSocket's. Bytes are all that the server sent, with headers. Both are given up to the
usable lobby, and in all, once the page has stopped fetching.
"""

import argparse
import asyncio
import contextlib
import statistics
import tempfile
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from playwright.async_api import Browser, BrowserContext, async_playwright

from bench.network import Conditions, Network, Traffic, relayed
from tests.released.wire import Node, serving
from tests.support.browser import launch
from tests.support.released import RELEASES, TODAY, NoHistoryError, export

SITE = "cards.test"
HOST_NAME = "Hypatia"
VISITS = ("first", "second")
QUIET_SECONDS = 1
PATIENCE_SECONDS = 60

WATCH_FOR_LOBBY = """
const canBePressed = (button) => {
  const { x, y, width, height } = button.getBoundingClientRect();
  return !button.disabled && button.contains(document.elementFromPoint(x + width / 2, y + height / 2));
};
const all = (selector) => [...document.querySelectorAll(selector)];
window.lobbyUsable = new Promise((resolve) => {
  const look = () => {
    const ready = all("button").find((button) => /I.m ready/.test(button.textContent));
    const usable = ready && all("link[rel=stylesheet]").every((link) => link.sheet) && canBePressed(ready);
    if (!usable || !document.body.innerText.includes("HOST_NAME")) return requestAnimationFrame(look);
    setTimeout(() => {  // Runs once this frame has been drawn.
      resolve(performance.now() / 1000);
      ready.click();
    });
  };
  look();
});
""".replace("HOST_NAME", HOST_NAME)


@dataclass(frozen=True, slots=True)
class Visit:
    seconds: float
    requests: int
    received: int
    in_all: Traffic


async def follow_invite(context: BrowserContext, node: Node, network: Network) -> Visit:
    host = await node.guest(HOST_NAME)
    # Any deal will do, and a search for a proved one would compete with the browser.
    room = await host.ask("create", "room", variant="big-forty", grade="any")
    page = await context.new_page()
    traffic = network.traffic = Traffic()
    async with asyncio.timeout(PATIENCE_SECONDS):
        await page.goto(f"http://{SITE}:{network.port}/r/{room['code']}", wait_until="commit")
        seconds = await page.evaluate("window.lobbyUsable")
        visit = Visit(seconds, len(traffic.exchanges), traffic.received, traffic)
        await host.take(
            "roster", lambda roster: any(player["status"] == "ready" for player in roster["players"])
        )
        received = None
        while received != traffic.received:
            received = traffic.received
            await asyncio.sleep(QUIET_SECONDS)
    await page.close()
    await network.hang_up()
    return visit


async def visit_twice(browser: Browser, node: Node, conditions: Conditions) -> list[Visit]:
    async with relayed(node.process.port, conditions) as network, await browser.new_context() as context:
        # Without a tab that stays, each visit opens a window, whose own interface loads beside the page.
        await context.new_page()
        await asyncio.sleep(QUIET_SECONDS)
        await context.add_init_script(WATCH_FOR_LOBBY)
        return [await follow_invite(context, node, network) for _ in VISITS]


async def measure(rounds: int, conditions: Conditions) -> dict[tuple[str, str], list[Visit]]:
    """Every round's visit, by version and by which visit it was."""
    async with contextlib.AsyncExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        nodes = {}
        for name, version in {"today": TODAY, RELEASES[-1]: export(RELEASES[-1], folder)}.items():
            # With a public address the lobby shows its QR code, as it does for most hosts.
            settings = {
                "data_dir": folder / name,
                "public_url": "https://cards.example",
                "rate_limits": "off",
            }
            nodes[name] = await stack.enter_async_context(
                serving(version, folder / f"{name}.log", **settings)
            )
        playwright = await stack.enter_async_context(async_playwright())
        browser = await launch(playwright, f"--host-resolver-rules=MAP {SITE} 127.0.0.1", "--no-proxy-server")
        stack.push_async_callback(browser.close)

        for node in nodes.values():  # Warm the browser up, and let each server compress its files.
            await visit_twice(browser, node, Conditions())
        visits = defaultdict(list)
        for number in range(rounds):
            for name in reversed(nodes) if number % 2 else nodes:
                for which, visit in zip(
                    VISITS, await visit_twice(browser, nodes[name], conditions), strict=True
                ):
                    visits[name, which].append(visit)
        return visits


def report(visits: dict[tuple[str, str], list[Visit]]) -> None:
    print("| Version | Visit | To the lobby, s | Requests | KB | Requests in all | KB in all |")
    print("| --- | --- | ---: | ---: | ---: | ---: | ---: |")
    for (name, which), rounds in visits.items():
        seconds = [visit.seconds for visit in rounds]
        counts = [
            (visit.requests, visit.received / 1000, len(visit.in_all.exchanges), visit.in_all.received / 1000)
            for visit in rounds
        ]
        time = f"{statistics.median(seconds):.2f} ({min(seconds):.2f}–{max(seconds):.2f})"
        medians = " | ".join(f"{statistics.median(column):.0f}" for column in zip(*counts, strict=True))
        print(f"| {name} | {which} | {time} | {medians} |")


def list_files(visits: dict[tuple[str, str], list[Visit]]) -> None:
    for which in VISITS:
        visit = visits["today", which][-1]
        print(f"\nToday's {which} visit, in the order of asking:")
        for number, exchange in enumerate(visit.in_all.exchanges):
            late = "  (after the lobby)" if number >= visit.requests else ""
            print(f"{exchange.received / 1000:7.1f} KB  {exchange.path}{late}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument(
        "--rounds", type=int, default=5, choices=range(1, 100), metavar="N", help="default: 5"
    )
    parser.add_argument(
        "--handshake",
        action=argparse.BooleanOptionalAction,
        default=False,
        help="charge each connection a round trip for TCP's handshake",
    )
    parser.add_argument("--files", action="store_true", help="list today's requests")
    options = parser.parse_args()
    try:
        visits = asyncio.run(measure(options.rounds, Conditions(0.150, 1_600_000, options.handshake)))
    except NoHistoryError as error:
        raise SystemExit(str(error)) from None
    report(visits)
    print(
        f"\nMedians of {options.rounds} rounds, with the lowest and highest time in brackets. "
        f"TCP's handshake is {'charged' if options.handshake else 'not charged'}."
    )
    if options.files:
        list_files(visits)


if __name__ == "__main__":
    main()
