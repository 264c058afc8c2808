"""Walks the screens in languages without ASCII letters: a long one, and one that runs from right to left.

Any such letters that show did not come from the catalogue. At each stop, the screen must fit a phone.
"""

import re
import shutil
from dataclasses import dataclass

import pytest
from playwright.async_api import expect

from impatience.app.web_client.build import Build
from impatience.app.web_client.files import list_files
from tests.browser.pages import CLIENT, PHONE, at_table, overflowing
from tests.support.daily import GAME, TO_FIRST_HOME, ask, begin_day, give_up
from tests.support.races import WIN, lobby, play
from tests.support.ratings import RATED, beat, deal_the_known_win, stock_contests
from tests.support.tournaments import create, in_round, play_round

LITERAL = re.compile(r"""(["'])(?:(?!\1)[^\\]|\\.)*\1""")
LETTER_OR_MARK = re.compile(r"\\u\w{4}|\\.|\{\w+\}|</?\w+>|([a-zA-Z])")


@dataclass(frozen=True)
class Pseudo:
    """Its tag is a real language's, which gives it dates with no ASCII letters."""

    tag: str
    direction: str
    alphabet: str
    doubled: str = ""

    def __call__(self, text):
        def translate(found):
            if not (letter := (found[1] or "").lower()):
                return found[0]
            return self.alphabet[ord(letter) - ord("a")] * (1 + (letter in self.doubled))

        return LETTER_OR_MARK.sub(translate, text)

    def file(self, english):
        texts = ",\n".join(
            f'"{key}": {LITERAL.sub(lambda found: self(found[0]), text)}' for key, text in english.items()
        )
        declared = f'tag: "{self.tag}", name: "Ψ", locale: "{self.tag}", direction: "{self.direction}"'
        return f"export const language = {{ {declared} }};\nexport const messages = {{ {texts} }};"


PSEUDO = {
    "long": Pseudo("el", "ltr", "αβςδεφγηίξκλμνοπθρστυώωχψζ", doubled="aeiouy"),
    "right to left": Pseudo("he", "rtl", "אבגדהוזחטיךכלםמןנסעףפץצקרש"),
}


@pytest.fixture(scope="module")
def client_with_pseudo_languages(tmp_path_factory):
    folder = shutil.copytree(CLIENT, tmp_path_factory.mktemp("pseudo") / "client_web")
    english = Build(list_files(CLIENT)).catalogue.texts
    for each in PSEUDO.values():
        (folder / f"i18n/{each.tag}.js").write_text(each.file(english), "utf-8")
    return folder


@pytest.fixture
async def server(start_server, client_with_pseudo_languages, monkeypatch):
    monkeypatch.setattr(
        "impatience.app.web_client.routes.client_folder", lambda: client_with_pseudo_languages
    )
    return await start_server()


@pytest.fixture(params=PSEUDO)
def pseudo(request):
    return PSEUDO[request.param]


# Whatever the page shows or says, however briefly. Keys and hashes are the same in every language.
COLLECT = """
const seen = new Set(), TRANSLATED = ":not(noscript, code, code *, kbd, select:has([value=en]) *)";
const collect = () => {
  if (!document.querySelector("main, .overlay")) return;
  const texts = [document.title];
  for (const element of document.body.querySelectorAll(TRANSLATED)) {
    texts.push(...[...element.childNodes].filter((node) => node instanceof Text).map((node) => node.data));
    for (const name of ["aria-label", "aria-valuetext", "aria-roledescription", "title", "alt", "placeholder",
      "data-empty"]) texts.push(element.getAttribute(name) ?? "");
  }
  for (const text of texts) if (!seen.has(text)) seen.add(text), report(text);
};
new MutationObserver(collect).observe(document, { subtree: true, childList: true, characterData: true });
"""
NOT_WORDS = re.compile(r"https?://\S+|\b[A-Z0-9]{3,}\b|\b[0-9a-f]{16,}\b|\bwin-\d+\b|Chrome|Linux")
NAMES = ["Άννα", "Βίκυ", "Γιώργος"]


class Walker:
    def __init__(self, page, server, pseudo, misfits):
        self.page, self.server, self._pseudo, self._misfits = page, server, pseudo, misfits

    async def try_a_phone(self):
        before = self.page.viewport_size
        await self.page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
        # The table lays itself out again in the frame after a resize.
        await self.page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
        self._misfits.update(f"{self.page.url}: {each}" for each in await overflowing(self.page))
        await self.page.set_viewport_size(before)

    async def go(self, path, until):
        await self.page.goto(self.server.url + path)
        await self.reads(until)

    async def reads(self, text):
        await expect(self.page.get_by_text(self._pseudo(text)).locator("visible=true").first).to_be_visible()
        await self.try_a_phone()

    async def press(self, *labels):
        for label in labels:
            await self.page.get_by_role("button", name=self._pseudo(label), exact=True).last.click()

    async def look_into(self, *labels):
        """Opens a dialog, and closes it again."""
        await self.press(*labels)
        await expect(self.page.get_by_role("dialog")).to_have_count(1)
        await self.try_a_phone()
        await self.page.keyboard.press("Escape")
        await expect(self.page.get_by_role("dialog")).to_have_count(0)


@pytest.fixture
async def walk(visit, server, pseudo):
    """Gives a Walker for a player. In the end, nothing that any of them was shown may hold English."""
    shown, misfits = set(), set()

    async def walker(**options):
        page = await visit(locale=pseudo.tag, **options)
        await page.expose_function("report", lambda text: shown.add(text))
        await page.add_init_script(COLLECT)
        return Walker(page, server, pseudo, misfits)

    yield walker
    assert len(shown) > 30
    assert sorted(text for text in shown if re.search("[a-zA-Z]{2}", NOT_WORDS.sub("", text))) == []
    assert not misfits, "\n".join(sorted(misfits))


async def renamed(clients):
    for client, name in zip(clients, NAMES, strict=False):
        await client.send("rename", name=name)
        await client.receive("renamed")
    return clients


async def test_a_race_from_the_home_page_to_its_replay(walk, server):
    host, rival = await renamed(await lobby(server, countdown=60, listed=True))
    code, race = host.room["code"], host.room["race"]
    await host.close()
    player, spectator = await walk(token=host.token), await walk(name=NAMES[2])
    await player.go("/", "Rooms to join")
    await player.look_into("Preferences")
    await spectator.go(f"/w/{code}", "Settings")
    await player.go(f"/r/{code}", "More settings")
    await player.look_into("Change your name")
    await player.look_into("Watch link")
    await player.press("Good luck", "Start now")
    await expect(player.page.locator(".countdown")).to_be_visible()

    server.skip(60)
    await at_table(player.page)
    await rival.phase("running")
    await play(rival, WIN["moves"][:5])
    for key in ("d", "u", "ArrowRight", "Enter", "ArrowRight", "Enter"):
        await player.page.locator("[data-pile=t0]").press(key)
    await player.try_a_phone()
    await player.look_into("Keys")
    await player.look_into("Waste")
    await player.look_into("Rules")
    await player.look_into("Menu", "Players")
    await player.press("Finish", "Finish", "Call time")
    await player.reads("left")
    server.skip(61)
    await player.reads("Seed and commitment")
    await spectator.reads("Replay")
    await player.look_into("Beat my time")

    await spectator.go(f"/overlay/{code}", "Big Forty")
    await spectator.go(f"/replay/{race}", "Big Forty")
    await spectator.page.keyboard.press("End")
    await spectator.go(f"/review/{race}/{rival.player}", "Winning line")
    await spectator.go(f"/ghost/{race}/{rival.player}", "Big Forty")
    await spectator.page.locator("main .primary").click()
    await expect(spectator.page.locator(".countdown, .race")).to_be_visible()
    server.skip(3)
    await spectator.press("Finish", "Finish")
    await spectator.reads("Race it again")


async def test_the_daily_a_league_and_the_players_own_pages(walk, server):
    await begin_day(server)
    rival = await server.client(NAMES[1])
    await give_up(rival, TO_FIRST_HOME)
    league = await ask(rival, "create_league", "league", name=NAMES[2])
    player = await walk(name=NAMES[0])
    await player.go(f"/daily/{GAME}", NAMES[1])
    await player.press("Start")
    await at_table(player.page)
    await player.press("Finish", "Finish")
    await player.reads("Leaderboard")
    await player.go(f"/l/{league['code']}", NAMES[1])
    await player.press("Join this club")
    await player.go("/me", NAMES[2])
    for game in ("forty-thieves-4", "freecell", "klondike-3"):
        await player.go(f"/rules/{game}", "Losing")
    await player.go("/", "Big Forty")
    await player.page.locator(".choices").last.click()
    await player.page.locator("dialog .primary").click()
    await at_table(player.page)
    await player.page.keyboard.press("p")
    await player.press("Resume", "Finish", "Finish")
    await player.reads("Paused for")
    await player.go("/offline", "Play offline")
    await player.page.locator("main .primary").click()
    await expect(player.page.locator("[data-pile=t0]")).to_be_visible()
    await player.try_a_phone()
    await player.press("Finish", "Finish")
    await player.reads("New deal")


async def test_finding_a_race_and_what_it_does_to_a_rating(walk, server, monkeypatch):
    deal_the_known_win(monkeypatch)
    await stock_contests(server)
    rival, other = await server.client(NAMES[1]), await server.client()
    await beat(rival, other, **RATED)
    player = await walk(name=NAMES[0])
    await player.go("/find", "1 waiting")
    server.skip(15)
    await player.reads("Race the ghost")
    await rival.request("queue", variant=GAME)
    await expect(player.page.locator(".countdown")).to_be_visible()
    server.skip(5)
    await at_table(player.page)
    await rival.phase("running")
    await rival.move("draw")
    await rival.finish()
    await player.page.keyboard.press("d")
    await player.press("Finish", "Finish")
    await player.reads("See the ladder")
    await player.go("/ladder", other.name)
    await player.go(f"/players/{rival.player}", "You against")
    await player.go("/me", "Median win")
    await player.look_into("Make a recovery code")
    await player.look_into("Sign in")
    await player.look_into("Use another device")


async def test_a_club_and_its_tournament(walk, server, pseudo, monkeypatch):
    deal_the_known_win(monkeypatch)
    owner, rival = await server.client(NAMES[0]), await server.client(NAMES[1])
    club = (await owner.request("create_league", name=NAMES[2]))["code"]
    await owner.request("set_season", code=club, name=NAMES[2], first="2020-01-01", last="2999-01-01")
    code = await create(owner, [rival], name=NAMES[2], club=club, final=2, starts_at=server.now() + 600_000)
    player, overlay = await walk(token=owner.token), await walk(name=NAMES[2])

    await overlay.go(f"/t/{code}/overlay", "Starts in")
    await player.go(f"/t/{code}", "Starts in")
    await player.look_into("Share")
    await player.press("Enter", "Start now")
    await at_table(player.page)
    await play_round(code, 1, {rival: 1})
    await player.page.keyboard.press("d")
    await player.press("Finish", "Finish")
    await in_round(rival, code, 2)
    await expect(player.page).to_have_url(f"{server.url}/r/{rival.room['code']}")
    await player.press("Finish", "Finish")
    await player.page.get_by_role("link", name=pseudo("Follow the tournament")).click()
    await player.reads("The finalists")
    await rival.finish()
    await player.reads("Copy as text")
    await player.go(f"/l/{club}", "One point for each")
    for label in ("New tournament", "Change the season", "Club settings"):
        await player.look_into(label)
    await player.press("Club room")
    await player.reads("Club page")
    await player.go("/clubs", "New tournament")


async def test_the_pages_that_turn_a_visitor_away(walk, server, expected_errors):
    expected_errors.append("status of 404")
    visitor = await walk(name=NAMES[0])
    for path in (
        "/nowhere",
        "/r/ZZZZZZ",
        "/w/ZZZZZZ",
        "/replay/0",
        "/review/0/0",
        "/ghost/0/0",
        "/l/ZZZZZZZZ",
        "/t/ZZZZZZZZZ",
        "/link",
        "/players/0",
    ):
        await visitor.page.goto(server.url + path)
        await expect(visitor.page.locator(".message.panel")).to_be_visible()
    await visitor.go("/", "Big Forty")
    await visitor.page.locator(".identity").click()
    await visitor.page.keyboard.type("   \n")
    await expect(visitor.page.get_by_role("dialog").get_by_role("alert")).not_to_be_empty()
