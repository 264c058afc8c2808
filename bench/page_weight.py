"""Bytes that a first visit costs, from the home page through the lobby to the table.

    python -m bench.page_weight [--files]

A relay on loopback counts all that the server sends: bodies, headers and WebSocket frames.
Exits 1 above the budget.
"""

import argparse
import asyncio
import contextlib
import sys
import tempfile
from collections import Counter
from pathlib import Path

from playwright.async_api import Page, async_playwright

from tests.browser.pages import at_table, button
from tests.support.browser import launch
from tests.support.servers import ServerProcess

BUDGET = 150_000
SETTLE_SECONDS = 2


class Meter:
    """Relays connections to a port, and adds up what comes back for each path."""

    def __init__(self, port: int) -> None:
        self.port = port
        self.received: Counter[str] = Counter()

    async def relay(self, from_page: asyncio.StreamReader, to_page: asyncio.StreamWriter) -> None:
        if request_line := await from_page.readline():
            path = request_line.split()[1].decode().partition("?")[0]
            from_server, to_server = await asyncio.open_connection("127.0.0.1", self.port)
            to_server.write(request_line)
            await asyncio.gather(self._pump(from_page, to_server), self._pump(from_server, to_page, path))
        to_page.close()

    async def _pump(self, source: asyncio.StreamReader, sink: asyncio.StreamWriter, path: str = "") -> None:
        with contextlib.suppress(ConnectionError), contextlib.closing(sink):
            while chunk := await source.read(65536):
                if path:
                    self.received[path] += len(chunk)
                sink.write(chunk)


async def first_visit(page: Page, url: str) -> None:
    await page.goto(url)
    await button(page, "Race your friends").click()
    await page.get_by_role("img", name="QR code").evaluate("(image) => image.decode()")
    await button(page, "Start now").click()
    await at_table(page)
    await asyncio.sleep(SETTLE_SECONDS)


async def measure(server: ServerProcess) -> Counter[str]:
    meter = Meter(server.port)
    async with (
        await asyncio.start_server(meter.relay, "127.0.0.1", 0) as relay,
        async_playwright() as playwright,
    ):
        browser = await launch(playwright)
        await first_visit(await browser.new_page(), f"http://127.0.0.1:{relay.sockets[0].getsockname()[1]}")
        await browser.close()
    return meter.received


async def main(files: bool) -> int:
    with tempfile.TemporaryDirectory() as folder:
        # With a public address the lobby shows its QR code, as it does for most hosts.
        server = ServerProcess(
            Path(folder, "log"), "--data-dir", Path(folder, "data"), public_url="https://cards.example"
        )
        try:
            received = await measure(await server.start())
        finally:
            await server.aclose()

    parts: Counter[str] = Counter()
    for path, size in received.items():
        parts[path if files else path.rpartition("/")[0] or path] += size
    for part, size in parts.most_common():
        print(f"{size / 1000:7.1f} KB  {part}")
    print(f"{received.total() / 1000:7.1f} KB  from {len(received)} paths, of {BUDGET // 1000} KB allowed")
    return int(received.total() > BUDGET)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--files", action="store_true", help="list each file, not each folder")
    sys.exit(asyncio.run(main(**vars(parser.parse_args()))))
