"""A replay while it is scrubbed: the sketches that stand in for boards, and what shows once it stops."""

import base64
import contextlib
import json

import pytest
from playwright.async_api import expect

from tests.browser.arena import board_shows, end, tile
from tests.browser.pages import button
from tests.support.cases import win
from tests.support.races import WIN, play, race

FOUR_DECKS = "forty-thieves-4"
MINUTE = 60_000

# Each frame seeks to the same time, so the rush lasts however slow the machine is.
KEEP_SEEKING = """(slider, ms) => {
  const seek = () => {
    window.seeking = requestAnimationFrame(seek);
    slider.value = ms;
    slider.dispatchEvent(new Event("input"));
  };
  seek();
}"""
PIXELS_THAT_DIFFER = """async (pictures) => {
  const [one, other] = await Promise.all(pictures.map(async (png) => {
    const image = Object.assign(new Image(), { src: `data:image/png;base64,${png}` });
    await image.decode();
    const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
    pen.drawImage(image, 0, 0);
    return pen.getImageData(0, 0, image.width, image.height).data;
  }));
  return one.filter((level, at) => Math.abs(level - other[at]) > 110).length;
}"""


@contextlib.asynccontextmanager
async def rushing_at(page, ms):
    await page.get_by_role("slider").evaluate(KEEP_SEEKING, ms)
    yield
    await page.evaluate("cancelAnimationFrame(seeking)")


async def picture(locator):
    return base64.b64encode(await locator.screenshot()).decode()


@pytest.mark.parametrize(
    ("size", "prefs"), [((700, 500), {}), ((360, 740), {"theme": "dark", "fourColour": True})]
)
async def test_a_sketch_looks_like_the_board_that_it_stands_in_for(visit, start_server, size, prefs):
    server, moves = await start_server(rate_limits=False), win(FOUR_DECKS)["moves"][:151]
    [ada] = await race(server, 1, FOUR_DECKS)
    for part in (moves[:-1], moves[-1:]):
        await play(ada, part)
        server.skip(120)
    page = await visit(size=size, reduced_motion="reduce")
    await page.add_init_script(f"localStorage['impatience.prefs'] = '{json.dumps(prefs)}'")
    await page.goto(f"{server.url}/replay/{await end([ada])}?t=180")
    felt = tile(page, ada).locator(".tile-felt")
    await board_shows(page, ada, moves, FOUR_DECKS)
    await expect(felt.locator("canvas")).to_be_hidden()
    a_move_later = await picture(felt)

    async with rushing_at(page, MINUTE):
        await expect(felt.locator("canvas")).to_be_visible()
        sketch = await picture(felt)
    await expect(felt.locator("canvas")).to_be_hidden()
    await board_shows(page, ada, moves[:-1], FOUR_DECKS)

    from_board = await page.evaluate(PIXELS_THAT_DIFFER, [sketch, await picture(felt)])
    from_next = await page.evaluate(PIXELS_THAT_DIFFER, [sketch, a_move_later])
    assert from_board < from_next / 2


async def test_a_crowd_follows_a_drag_and_is_exact_when_it_stops(visit, server):
    racers, moves = await race(server, 9, undo="free"), WIN["moves"]
    first, last = racers[0], racers[-1]
    await play(first, moves[:1])
    server.skip(60)
    await play(last, moves[:6])
    await last.undo()
    server.skip(60)
    race_id = await end(racers)
    undone_at = (await server.get(f"/api/races/{race_id}")).json["players"][-1]["timeline"][-1][0]
    page = await visit(f"{server.url}/replay/{race_id}?t=30")
    lanes, counts = page.locator(".track .name"), page.locator(".tile-home b")
    names = [racer.name for racer in racers]
    await expect(lanes).to_have_text(names)

    async with rushing_at(page, undone_at):
        await expect(tile(page, last).locator("canvas")).to_be_visible()
        await expect(counts).to_have_text(["1", *"0" * 7, "2"])
        await expect(lanes).to_have_text([last.name, *names[:-1]])
    await board_shows(page, last, moves[:5])
    await expect(tile(page, last)).to_contain_text("Undo")

    # One jump has no later frames for the heads and the lanes to take turns in.
    await page.keyboard.press("Home")
    await expect(counts).to_have_text(["0"] * 9)
    await expect(lanes).to_have_text(names)
    await expect(page.locator("canvas:visible")).to_have_count(0)
    await button(page, "Next move").click()
    await board_shows(page, first, moves[:1])

    box, verdict = await page.get_by_role("slider").bounding_box(), page.locator(".arena-notices .notice")
    await page.get_by_role("slider").hover()
    await page.mouse.down()
    await page.mouse.move(box["x"] + box["width"], box["y"] + box["height"] / 2, steps=5)
    await expect(page.locator(".transport-caption")).to_have_text("The race is over.")
    await expect(verdict).to_have_count(0)
    await page.mouse.up()
    await expect(verdict).to_contain_text(last.name)
