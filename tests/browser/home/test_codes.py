"""One box opens any of our codes and links, however it was typed or pasted."""

from playwright.async_api import expect

from tests.browser.pages import sees
from tests.support.cases import load
from tests.support.races import lobby

RACE, PLAYER = "0123456789abcdef", "fedcba9876543210"
BROWSERS_OWN = {
    f"https://cards.example/review/{RACE}/{PLAYER}.": f"/review/{RACE}/{PLAYER}",
    "https://cards.example/daily/big-forty/2026-12!": "/daily/big-forty/2026-12",
    "<https://cards.example/link#0a1b.Xy-Z_9>": "/link#0a1b.Xy-Z_9",
    "https://example.com/daily-news": None,
}


async def test_the_reference_cases(visit, server):
    paths = {case["text"]: case["path"] for case in load("codes")} | BROWSERS_OWN
    page = await visit(server.url)
    found = await page.evaluate(
        "async (texts) => texts.map((await import('/static/net/codes.js')).pathFor)", list(paths)
    )
    assert dict(zip(paths, found, strict=True)) == paths


async def test_the_box_opens_a_watch_code(visit, server):
    (ada,) = await lobby(server, 1)
    page = await visit(server.url)
    field = page.get_by_label("Room code or link")
    await field.fill(f"「{ada.room['watch_code'].lower()}」")
    await field.press("Enter")
    await expect(page.get_by_text("You are watching")).to_be_visible()


async def test_an_address_opens_with_the_end_of_its_sentence_on_it(visit, server):
    (ada,) = await lobby(server, 1)
    code = ada.room["code"]
    page = await visit()
    for path, title in {"/daily.": "Daily challenge", "/rules。": "How to play", f"/r/{code}!": code}.items():
        await page.goto(server.url + path)
        await sees(page, title)
