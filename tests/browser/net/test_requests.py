"""Requests by id, calling them off, following documents, and leaving a room without losing the socket."""

import pytest
from playwright.async_api import expect

from tests.browser.link import Link
from tests.browser.pages import button, sees
from tests.support.daily import GAME, TO_FIRST_HOME, begin_day, give_up
from tests.support.races import lobby, racer


@pytest.fixture
async def tapped(visit, server):
    """A page with a `connection` of the test's own, and the tap on its socket."""
    page = await visit()
    link = await Link.around(page)
    await page.goto(f"{server.url}/no/such/page")
    await expect(page.locator("html")).to_have_attribute("data-connection", "open")
    await page.evaluate("""async () => {
      const { Connection } = await import("/static/net/connection.js");
      window.connection = new Connection();
      connection.start();
      await connection.welcomed;
      window.outcome = (request) =>
        request.catch((error) => error.name === "AbortError" ? "aborted" : error.code);
    }""")
    return page, link


def sent(link, kind):
    return [message for message in link.sent if message["type"] == kind]


async def test_requests_of_one_type_each_get_their_own_answer(tapped):
    page, _ = tapped
    answers = await page.evaluate("""() => Promise.all(["Ada", "   ", "Bo"].map((name) =>
      outcome(connection.request({ type: "rename", name }).then((answer) => answer.name))))""")
    assert answers == ["Ada", "bad_message", "Bo"]


async def test_an_aborted_request_is_called_off_by_its_id(tapped):
    page, link = tapped
    result = await page.evaluate("""() => {
      const wait = new AbortController();
      const answer = outcome(connection.request({ type: "profile" }, { signal: wait.signal }));
      wait.abort();
      return answer;
    }""")
    assert result == "aborted"
    await link.until(lambda: sent(link, "cancel"))
    assert sent(link, "cancel") == [{"type": "cancel", "request": sent(link, "profile")[0]["id"]}]


async def test_a_request_fails_if_its_link_breaks_and_waits_if_there_is_none(tapped):
    page, link = tapped
    link.down.clear()
    await page.evaluate("""() => {
      const ask = () => outcome(connection.request({ type: "profile" }).then(({ type }) => type));
      window.answers = ask().then(async (first) => [first, await ask()]);
    }""")
    await link.until(lambda: sent(link, "profile"))
    await link.cut()
    assert await page.evaluate("answers") == ["connection_lost", "profile"]


async def test_a_follow_outlives_a_reconnect_and_ends_with_its_signal(tapped, server):
    await begin_day(server)
    page, link = tapped
    await page.evaluate(
        """(variant) => {
          window.following = new AbortController();
          connection.follow({ type: "follow_leaderboard", variant },
            { signal: following.signal, onUpdate: ({ leaderboard }) => (window.total = leaderboard.total) });
        }""",
        GAME,
    )
    await page.wait_for_function("() => window.total === 0")
    await link.cut()
    await link.until(lambda: len(sent(link, "follow_leaderboard")) == 2)
    await give_up(await server.client("Bo"), TO_FIRST_HOME)
    await page.wait_for_function("() => window.total === 1")
    await page.evaluate("following.abort()")
    await link.until(lambda: sent(link, "cancel"))
    assert sent(link, "cancel")[0]["request"] == sent(link, "follow_leaderboard")[1]["id"]


async def test_going_to_another_page_keeps_the_seat_and_the_socket(visit, server):
    ada, bo = await lobby(server)
    await bo.close()
    page = await visit(token=bo.token)
    link = await Link.around(page)
    await page.goto(f"{server.url}/r/{ada.room['code']}")
    await ada.until(lambda room: racer(room, bo)["connected"])
    await page.get_by_role("link", name="Rules").click()
    await sees(page, "How to play")
    await link.until(lambda: sent(link, "exit"))
    await ada.until(lambda room: not racer(room, bo)["connected"])
    await page.go_back()
    await button(page, "I’m ready").click()
    await ada.until(lambda room: racer(room, bo)["status"] == "ready")
    assert (len(sent(link, "hello")), len(sent(link, "join"))) == (1, 2)
