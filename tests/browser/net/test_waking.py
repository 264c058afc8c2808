"""Coming back from a locked phone or another app. The page's timers move only as far as a test says."""

import time

import pytest

from tests.browser.link import Link
from tests.browser.pages import at_table
from tests.browser.table import play
from tests.support.races import WIN, race, racer

WAKE = "document.dispatchEvent(new Event('visibilitychange'))"
COUNT_SOCKETS = """() => {
  window.sockets = 0;
  window.WebSocket = new Proxy(WebSocket, { construct: (kind, args) => (sockets++, new kind(...args)) });
}"""


@pytest.fixture
async def racing(visit, server):
    """A page with its clock stopped, its link, and a wait until the server has so many cards home."""
    ada, bo = await race(server)
    await ada.close()
    page = await visit(token=ada.token)
    await page.clock.install()
    link = await Link.around(page)
    await page.goto(f"{server.url}/r/{bo.room['code']}")
    await at_table(page)
    await page.clock.pause_at(time.time() + 30)
    # The jump may have sent a ping. A drawn card shows once that has been answered too.
    await play(page, ["draw"])
    await page.evaluate(COUNT_SOCKETS)
    return page, link, lambda home: bo.until(lambda room: racer(room, ada)["home"] == home)


async def test_a_socket_that_died_in_the_sleep_is_replaced_within_a_second(racing):
    page, link, server_has = racing
    link.up.clear()
    await play(page, WIN["moves"][:1])
    await page.evaluate(WAKE)
    await page.clock.run_for(1000)
    assert await page.evaluate("sockets") == 1
    await server_has(1)


async def test_a_message_that_lay_unread_does_not_vouch_for_a_dead_socket(racing):
    page, link, _ = racing
    link.up.clear()
    await page.evaluate(WAKE)
    link.tell(
        {
            "type": "chat",
            "id": "1",
            "player": "bo",
            "name": "Bo",
            "text": "Still there?",
            "at": 0,
            "spectator": False,
        }
    )
    await page.get_by_text("Still there?").first.wait_for(state="attached")
    await page.clock.run_for(1000)
    assert await page.evaluate("sockets") == 1


async def test_a_socket_that_lived_is_kept(racing):
    page, _, server_has = racing
    await page.evaluate(WAKE)
    # The draw is answered after the ping, and its card shows once the page has read both.
    await play(page, [*WIN["moves"][:1], "draw"])
    await server_has(1)
    await page.clock.run_for(3000)
    assert await page.evaluate("sockets") == 0
