"""Real pages in one Chromium for each worker.

    page = await visit(server.url + "/r/" + code, name="Ada", size=PHONE, color_scheme="dark")

Each page is a device of its own, unless `context=other.context` makes it another tab. A console error, an
uncaught exception or a Content-Security-Policy violation on any of them fails the test. A test that provokes
one names it: `expected_errors.append("status of 404")`.

Service workers are blocked, as they would hide requests from a test. Ask with `service_workers="allow"`.
"""

import json

import pytest
from playwright.async_api import async_playwright

from tests.browser.pages import DESKTOP, LAN_HOST, PATIENCE_MS
from tests.support.browser import HEADLESS_SHELLS, WHOLE_BROWSERS, launch

REPORT_CSP = """addEventListener("securitypolicyviolation",
  (event) => console.error(`CSP: ${event.violatedDirective} refused ${event.blockedURI}`))"""


@pytest.fixture(scope="session")
async def browser():
    async with async_playwright() as playwright:
        chromium = await launch(
            playwright,
            f"--host-resolver-rules=MAP {LAN_HOST} 127.0.0.1",
            "--no-proxy-server",
            "--disable-gpu",  # Drawing in software is far cheaper than emulating a graphics card.
            names=HEADLESS_SHELLS + WHOLE_BROWSERS,
        )
        yield chromium
        await chromium.close()


@pytest.fixture
def expected_errors():
    return []


@pytest.fixture
async def visit(browser, expected_errors, start_server):
    # Asking for `start_server` makes the pages close first. Otherwise they log their tries to reconnect.
    contexts, errors = [], []

    async def new_device(name, token, size, options):
        width, height = size
        options.setdefault("service_workers", "block")
        context = await browser.new_context(viewport={"width": width, "height": height}, **options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.on(
            "console",
            lambda line: line.type == "error" and errors.append(f"{line.text} {line.location['url']}"),
        )
        context.on("weberror", lambda thrown: errors.append(thrown.error.stack or thrown.error.message))
        stored = {
            f"impatience.{key}": value for key, value in {"name": name, "token": token}.items() if value
        }
        seed_storage = f"""if (location.host) for (const [key, value] of Object.entries({json.dumps(stored)}))
          localStorage[key] ??= value"""
        await context.add_init_script(f"{REPORT_CSP}; {seed_storage}")
        return context

    async def open_page(url=None, *, name=None, token=None, size=DESKTOP, context=None, **options):
        page = await (context or await new_device(name, token, size, options)).new_page()
        if url:
            await page.goto(url)
        return page

    yield open_page
    unexpected = [error for error in errors if not any(text in error for text in expected_errors)]
    for context in contexts:
        await context.close()
    assert unexpected == []
