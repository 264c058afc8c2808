"""The screen stays awake for as long as a player is waiting or racing."""

from tests.browser.pages import LAN_HOST, at_table, button, finish, link, sees
from tests.browser.table import play
from tests.support.races import WIN, lobby, race, racer
from tests.support.tournaments import create

ALLOWED = {"permissions": ["screen-wake-lock"]}
# The browser's own locks, kept where the test can see them.
NOTE_LOCKS = """{
  const request = WakeLock.prototype.request;
  Object.assign(window, { locks: [], refusals: 0 });
  WakeLock.prototype.request = async function (type) {
    const lock = await request.call(this, type).catch((error) => {
      refusals++;
      throw error;
    });
    locks.push(lock);
    return lock;
  };
}"""
# A headless page is never hidden, so this does what a browser does to one that is.
SET_HIDDEN = """async (hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  if (hidden) await Promise.all(locks.map((lock) => lock.release()));
  document.dispatchEvent(new Event("visibilitychange"));
}"""


async def open_as(visit, client, url, **options):
    await client.close()
    page = await visit(token=client.token, **options)
    await page.add_init_script(NOTE_LOCKS)
    await page.goto(url)
    return page


async def holds(page, count):
    await page.wait_for_function(
        "(count) => locks.filter((lock) => !lock.released).length === count", arg=count
    )


async def test_the_screen_is_held_from_the_lobby_to_the_results_and_again_after_hiding(visit, server):
    ada, bo = await lobby(server)
    page = await open_as(visit, bo, f"{server.url}/r/{ada.room['code']}", **ALLOWED)
    await holds(page, 1)
    await ada.start()
    await at_table(page)
    await page.evaluate(SET_HIDDEN, True)
    await holds(page, 0)
    await page.evaluate(SET_HIDDEN, False)
    await holds(page, 1)

    await ada.finish()
    await finish(page)
    await sees(page, "Results")
    await holds(page, 0)
    assert await page.evaluate("locks.length") == 2


async def test_an_entrant_holds_the_screen_until_leaving_the_tournaments_page(visit, server):
    ada, bo = await server.client("Ada"), await server.client("Bo")
    page = await open_as(visit, bo, f"{server.url}/t/{await create(ada, [bo])}", **ALLOWED)
    await holds(page, 1)
    await link(page, "Big Forty").click()
    await holds(page, 0)


async def test_a_refused_lock_is_asked_for_again_at_the_next_tap(visit, server):
    ada, bo = await lobby(server)
    page = await open_as(visit, bo, f"{server.url}/r/{ada.room['code']}", permissions=[])
    await page.wait_for_function("() => refusals === 1")
    await page.context.grant_permissions(**ALLOWED)
    await button(page, "I’m ready").click()
    await holds(page, 1)


async def test_a_race_over_plain_http_does_without(visit, server):
    ada, bo = await race(server)
    await ada.close()
    page = await visit(f"http://{LAN_HOST}:{server.port}/r/{bo.room['code']}", token=ada.token)
    assert await page.evaluate("'wakeLock' in navigator") is False
    await play(page, WIN["moves"][:1])
    await bo.until(lambda room: racer(room, ada)["home"] == 1)
