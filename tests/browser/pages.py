"""Finding things on a page as a player would, and the checks that every screen must pass."""

from pathlib import Path

from playwright.async_api import expect

from tests.support.browser import missing

PATIENCE_MS = 30_000
expect.set_options(timeout=PATIENCE_MS)

PHONE, LANDSCAPE, DESKTOP = (360, 740), (844, 390), (1440, 900)
# The browser resolves this to loopback, but treats it as any machine on a LAN: not a secure context.
LAN_HOST = "cards.test"

CLIENT = Path(__file__).parents[2] / "client_web"
AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
RUN_AXE = """async () => {
  const ending = document.getAnimations().filter((each) => each.effect.getComputedTiming().endTime < 2000);
  await Promise.allSettled(ending.map((each) => each.finished));
  const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
}"""
TOO_WIDE = """() => [document.documentElement, ...document.querySelectorAll("dialog[open]")]
  .filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.tagName)"""

# A control that is off the screen, and in nothing that scrolls, or that its own words run out of.
CUT_OFF = """() => [...document.querySelectorAll("button, a, select, label, h1, th")].filter((each) => {
  const { left, right, width } = each.getBoundingClientRect();
  if (width <= 1 || !each.checkVisibility({ visibilityProperty: true })) return false;
  let scrolls = false;
  for (let up = each.parentElement; up; up = up.parentElement)
    scrolls ||= getComputedStyle(up).overflowX === "auto" && up.scrollWidth > up.clientWidth;
  const spills = each.matches(".button, label") && each.scrollWidth > each.clientWidth + 1;
  return spills || (!scrolls && (left < -1 || right > innerWidth + 1));
}).map((each) => `.${each.className} in .${each.parentElement.className}: ${each.textContent}`)"""


async def overflowing(page):
    return await page.evaluate(TOO_WIDE) + await page.evaluate(CUT_OFF)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def dialog(page):
    return page.get_by_role("dialog")


def rows(page, table="Leaderboard"):
    return page.get_by_role("table", name=table).locator("tbody tr")


def heading(page, name):
    return page.get_by_role("heading", name=name)


async def sees(page, title):
    await expect(heading(page, title)).to_be_visible()


async def at_table(page):
    await expect(page.locator(".race [data-card]").first).to_be_visible()


async def take_over(visit, server, client, **options):
    """Put a page in the seat that a Python client has set up."""
    code = client.room["code"]
    await client.close()
    return await visit(f"{server.url}/r/{code}", token=client.token, **options)


def lane(page, client):
    return page.locator(f'.track [data-player="{client.player}"]')


async def finish(page):
    await button(page.get_by_role("banner"), "Finish").click()
    await button(page.get_by_role("dialog"), "Finish").click()


async def axe_violations(page):
    """What axe-core finds serious or critical."""
    if not AXE.exists():
        missing("No axe-core: run `npm ci`.")
    if not await page.evaluate("'axe' in window"):
        await page.evaluate(AXE.read_text(encoding="utf-8"))
    return await page.evaluate(RUN_AXE)


async def check_screen(page):
    """The screen is accessible in both themes, and at no size does it scroll sideways."""
    before = page.viewport_size
    for (width, height), theme in ((PHONE, "dark"), (LANDSCAPE, None), (DESKTOP, "light")):
        await page.set_viewport_size({"width": width, "height": height})
        if theme:
            await page.emulate_media(color_scheme=theme)
            await expect(page.locator("html")).to_have_attribute("data-theme", theme)
            assert await axe_violations(page) == [], f"{theme} at {width}×{height}"
        assert await page.evaluate(TOO_WIDE) == [], f"at {width}×{height}"
    await page.set_viewport_size(before)
