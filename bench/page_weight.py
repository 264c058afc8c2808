"""Bytes that a first visit costs, from the home page through the lobby to the table.

    python -m bench.page_weight [--files]

A relay on loopback counts all that the server sends: bodies, headers and WebSocket frames.
Exits 1 above the budget.
"""

import argparse
import asyncio
import sys
import tempfile
from collections import Counter
from pathlib import Path

from playwright.async_api import Page, async_playwright

from bench.network import relayed
from tests.browser.pages import at_table, button
from tests.support.browser import launch
from tests.support.servers import ServerProcess

BUDGET = 150_000
SETTLE_SECONDS = 2


async def first_visit(page: Page, url: str) -> None:
    await page.goto(url)
    await button(page, "Race your friends").click()
    await page.get_by_role("img", name="QR code").evaluate("(image) => image.decode()")
    await button(page, "Start now").click()
    await at_table(page)
    await asyncio.sleep(SETTLE_SECONDS)


async def measure(server: ServerProcess) -> Counter[str]:
    async with relayed(server.port) as network, async_playwright() as playwright:
        browser = await launch(playwright)
        await first_visit(await browser.new_page(), f"http://127.0.0.1:{network.port}")
        await browser.close()
    return network.traffic.bytes_by_path()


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
