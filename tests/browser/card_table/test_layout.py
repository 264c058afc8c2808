"""The table fits every window, and can be read without colour or sight."""

from urllib.parse import unquote

import pytest
from playwright.async_api import expect

from impatience.engine.moves import WASTE
from tests.browser.pages import DESKTOP, LANDSCAPE, PHONE, axe_violations, button, check_screen
from tests.browser.positions import BIG_FORTY, fresh, longest_pile
from tests.browser.table import aim, sit

# The smallest index, a tight card's, ends this far down the card, in card widths.
INDEX_BOTTOM = 0.24
MEASURE = """async () => {
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  return [...document.querySelectorAll("[data-pile]")].flatMap((pile) => {
    const column = pile.dataset.pile.startsWith("t");
    return [...pile.querySelectorAll("[data-card]")].slice(column ? 0 : -1).map((card) => {
      const { x, y, width, height, right, bottom } = card.getBoundingClientRect();
      const seen = (across) => document.elementFromPoint(x + across * width, y + INDEX * width - 1) === card;
      return {
        card: `${card.dataset.card} on ${pile.dataset.pile}`,
        readable: seen(0.15) && (!column || seen(0.85)) && width >= 40,
        reachable: x >= 0 && right <= innerWidth && bottom <= innerHeight && (!column || height >= 24),
      };
    });
  });
}""".replace("INDEX", str(INDEX_BOTTOM))


async def test_every_card_can_be_read_with_18_in_a_pile_at_any_size(visit, server):
    seed, game = longest_pile()
    page = (await sit(visit, server, seed, game)).page
    await expect(page.locator("[data-pile=f]")).to_have_count(16)
    for width, height in (PHONE, LANDSCAPE, (768, 1024), DESKTOP, (2560, 1440)):
        await page.set_viewport_size({"width": width, "height": height})
        cards = await page.evaluate(MEASURE)
        assert len(cards) > sum(map(len, game.tableau))
        assert [card for card in cards if not (card["readable"] and card["reachable"])] == [], (width, height)


async def test_the_waste_opens_to_show_every_card(visit, server):
    seed, game = longest_pile()
    page = (await sit(visit, server, seed, game, size=PHONE)).page
    x, y = await aim(page, WASTE, 2)
    await page.mouse.click(x - 15, y)
    cards = page.get_by_role("dialog", name="The waste").locator("[data-face]")
    await expect(cards).to_have_count(len(game.waste))
    assert await cards.evaluate_all("(cards) => cards.map((card) => card.dataset.face)") == game.waste[::-1]
    assert await axe_violations(page) == []


async def test_a_screen_reader_hears_piles_moves_and_draws(visit, server):
    page = (await sit(visit, server, *fresh(BIG_FORTY))).page
    await check_screen(page)
    for _ in range(3):
        await page.keyboard.press("ArrowRight")
    await page.keyboard.press("ArrowLeft")
    await expect(page.locator(":focus")).to_have_accessible_name(
        "Pile 3, ace of clubs, over king of clubs, 8 of diamonds and queen of spades"
    )
    heard = page.locator("#announcements > :last-child")
    await page.keyboard.press("Enter")
    await expect(heard).to_have_text("ace of clubs home. Pile 3 shows king of clubs.")
    await page.keyboard.press("Enter")
    await expect(page.locator("#alerts")).to_contain_text("king of clubs has nowhere to go")
    await page.get_by_role("button", name="Stock, 12 cards").dispatch_event("click")
    await expect(heard).to_have_text("Drew 2 of diamonds. 11 left.")
    await expect(page.get_by_role("button", name="Foundations, 1 card home")).to_be_attached()


async def test_the_shortcut_sheet_and_rules_open_from_the_table(visit, server):
    seat = await sit(visit, server, *fresh(BIG_FORTY), size=PHONE)
    page = seat.page
    await page.keyboard.press("?")
    await expect(page.get_by_role("dialog")).to_contain_text("Make the obvious move")
    assert await axe_violations(page) == []
    await page.keyboard.press("d")
    await page.keyboard.press("Escape")
    await button(page.get_by_role("group", name="Table"), "Rules").click()
    await expect(page.get_by_role("dialog")).to_contain_text("There is no redeal")
    assert await axe_violations(page) == []
    assert seat.link.actions == []


@pytest.mark.parametrize(("variant", "warm"), [(BIG_FORTY, "H"), ("freecell", "HD")])
async def test_four_colours_give_each_suit_its_own_ink_and_keep_red_from_black(visit, server, variant, warm):
    page = (await sit(visit, server, *fresh(variant))).page

    async def inks():
        images = [
            await page.locator(f"[data-card$={suit}]").first.evaluate("(card) => card.style.backgroundImage")
            for suit in "SHDC"
        ]
        return [bytes.fromhex(unquote(image).split('fill="#')[1][:6]) for image in images]

    assert len(set(await inks())) == 2
    await page.evaluate("$use('ui/prefs.js').prefs.set('fourColour', true)")
    four = await inks()
    assert len(set(four)) == 4
    assert "".join(suit for suit, (red, _, blue) in zip("SHDC", four, strict=True) if red > blue) == warm
