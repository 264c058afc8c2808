"""Each real language is whole, is the one that a visitor gets, and fits a phone."""

import re

import pytest
from playwright.async_api import expect

from impatience.app.web_client.files import list_files
from impatience.app.web_client.languages import choose, tags_among
from tests.browser.pages import CLIENT, PHONE, at_table, button, overflowing, take_over
from tests.support.daily import GAME
from tests.support.races import lobby
from tests.support.tournaments import create

TAGS = tags_among(list_files(CLIENT))
TRANSLATIONS = [tag for tag in TAGS if tag != "en"]
MARK = re.compile(r"\{\w+\}|</?\w+>")


@pytest.fixture
async def catalogue(visit, server):
    page = await visit(f"{server.url}/no/such/page")
    return lambda tag: page.evaluate(f"import('/static/i18n/{tag}.js').then((each) => each.messages)")


def marks(message):
    """Those of each form. A form may leave the number out, as in "one card"."""
    forms = [message] if isinstance(message, str) else message.values()
    return [set(MARK.findall(form)) - {"{count}"} for form in forms]


def test_the_six_are_there():
    assert set(TAGS) >= {"en", "es", "de", "fr", "pt", "ja"}


async def test_a_translation_has_every_key_with_its_placeholders(catalogue):
    english = await catalogue("en")
    for tag in TRANSLATIONS:
        texts = await catalogue(tag)
        assert texts.keys() == english.keys(), tag
        for key, text in texts.items():
            wanted = set().union(*marks(english[key]))
            assert all(form == wanted for form in marks(text)), (tag, key)
            assert ("{count}" in str(text)) == ("{count}" in str(english[key])), (tag, key)
            assert isinstance(text, str) or "other" in text, (tag, key)
        for kind in ("name.mood.", "name.animal."):
            assert len({text for key, text in texts.items() if key.startswith(kind)}) == 16, (tag, kind)


@pytest.mark.parametrize(
    ("chosen", "wishes", "tag"),
    [
        (None, "", "en"),
        (None, "pt-PT,pt;q=0.9,en;q=0.8", "pt"),
        (None, "nl, en;q=0.5, DE-at ; q=0.7", "de"),
        (None, "fr;q=0, *;q=0.1, ;;, ja;q=x", "en"),
        ("ja", "de", "ja"),
        ("../en", "de", "de"),
    ],
)
def test_the_players_choice_comes_before_the_browsers_wishes(chosen, wishes, tag):
    assert choose(TAGS, chosen, wishes) == tag


async def test_a_player_changes_language_in_mid_race_and_downloads_no_other(visit, server, catalogue):
    texts = {tag: await catalogue(tag) for tag in TAGS}
    ada, _ = await lobby(server)
    await ada.start()
    await ada.move("draw")
    await ada.close()
    page, scripts = await visit(token=ada.token, locale="de-CH"), []
    page.on("response", lambda response: response.url.endswith(".js") and scripts.append(response))
    await page.goto(f"{server.url}/r/{ada.room['code']}")
    await at_table(page)
    await expect(page.locator("html")).to_have_attribute("lang", "de")
    downloaded = "".join([await response.text() for response in scripts])
    assert [tag for tag in TAGS if texts[tag]["prefs.language.detail"][:25] in downloaded] == ["de"]

    for now, wanted, then in (("de", "ja", "ja"), ("ja", "", "de")):
        await button(page, texts[now]["race.menu"]).click()
        await button(page, texts[now]["prefs.title"]).click()
        await page.get_by_label(texts[now]["prefs.language"], exact=True).select_option(wanted)
        await expect(page.locator("html")).to_have_attribute("lang", then)
        await expect(page.locator("[data-pile=waste] [data-card]")).to_have_count(1)


async def test_made_up_names_are_read_in_the_viewers_language_and_chat_as_it_was_typed(
    visit, server, catalogue
):
    japanese = await catalogue("ja")
    (ada,) = await lobby(server, 1)
    guest = await server.client()
    await guest.join(ada.room["code"])
    await guest.request("chat", text=guest.name)
    for _ in range(2):
        await ada.request("add_bot", level="sharp")
    page = await take_over(visit, server, ada, locale="ja")
    mood, animal = guest.name.split()
    name = japanese["name.guest"].format(
        mood=japanese[f"name.mood.{mood}"], animal=japanese[f"name.animal.{animal}"]
    )
    bot = japanese["name.bot.Sharp"]
    await expect(page.locator(".roster .whole-name")).to_have_text(["Ada", name, bot, f"{bot} (2)"])
    await expect(page.get_by_role("log")).to_contain_text(guest.name)


@pytest.mark.parametrize("tag", TRANSLATIONS)
async def test_the_main_screens_fit_a_phone(visit, daily_server, tag):
    server = daily_server
    ada, _ = await lobby(server)
    club = (await ada.request("create_league", name="Club"))["code"]
    cup = await create(ada, [ada], club=club, starts_at=server.now() + 86_400_000)
    screens = {
        "/": ".games label",
        f"/daily/{GAME}": ".leaderboard-empty",
        "/me": ".figures",
        f"/l/{club}": ".leaderboard-empty",
        f"/t/{cup}": ".points",
        "/rules": "main h3",
        "/offline": "main .primary",
        f"/r/{ada.room['code']}": ".roster",
    }
    await ada.close()
    page = await visit(token=ada.token, locale=tag, size=PHONE)
    for path, sign in screens.items():
        await page.goto(server.url + path)
        await expect(page.locator(sign).first).to_be_visible()
        assert await overflowing(page) == [], path
    await page.locator(".ready-bar .button:not(.primary, .quiet)").click()
    await at_table(page)
    assert await overflowing(page) == []
    await expect(page.locator("html")).to_have_attribute("lang", tag)


async def test_with_no_network_a_change_of_language_leaves_the_page_as_it_is(visit, server, expected_errors):
    expected_errors.extend(["net::ERR_", "WebSocket connection"])
    page = await visit(server.url)
    await button(page, "Preferences").click()
    await page.context.set_offline(True)
    await page.get_by_label("Language", exact=True).select_option("de")
    await expect(page.locator(".toast")).to_have_text("The server could not be reached.")
    await expect(page.get_by_label("Language", exact=True)).to_have_value("")
    assert "impatience-language" not in await page.evaluate("document.cookie")


async def test_a_chosen_name_is_kept_as_it_was_typed(visit, server):
    page = await visit(server.url, name="Lucky Otter", locale="de")
    await expect(page.locator(".identity")).to_contain_text("Lucky Otter")
    assert await page.evaluate("localStorage['impatience.name']") == "Lucky Otter"
