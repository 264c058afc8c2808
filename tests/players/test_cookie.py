"""The cookie stands in for a token, for the site's own pages alone."""

from http.cookies import SimpleCookie

import pytest

from tests.support.players import say_hello


async def keep(server, token, origin):
    headers = {"Impatience-Token": token} | ({"Origin": origin} if origin else {})
    return await server.get("/api/session", headers, method="POST")


async def cookie_for(server, token, origin):
    (cookie,) = SimpleCookie((await keep(server, token, origin)).headers["Set-Cookie"]).values()
    return cookie


def sent(cookie, origin):
    return {"Cookie": f"other=1; {cookie.key}={cookie.value}"} | ({"Origin": origin} if origin else {})


async def test_a_hello_with_no_token_falls_back_on_it(server):
    ada, bo = await server.client(), await server.client()
    cookie = await cookie_for(server, ada.token, server.url)
    assert (cookie["httponly"], cookie["samesite"], cookie["secure"]) == (True, "strict", "")
    assert int(cookie["max-age"]) == 400 * 86_400
    assert (await say_hello(server, sent(cookie, server.url)))["token"] == ada.token
    assert (await say_hello(server, sent(cookie, server.url), token=bo.token))["player"] == bo.player


@pytest.mark.parametrize(
    ("site", "prefix", "path"),
    [("https://cards.example", "__Host-", "/"), ("https://cards.example/play", "__Secure-", "/play")],
)
async def test_over_https_no_plain_page_can_read_or_plant_it(start_server, site, prefix, path):
    server = await start_server(public_url=site)
    cookie = await cookie_for(server, (await server.client()).token, "https://cards.example")
    assert (cookie.key.startswith(prefix), cookie["secure"], cookie["path"]) == (True, True, path)


async def test_no_other_site_can_use_it_or_set_it(start_server):
    server = await start_server(allowed_origins=["https://friend.example"])
    ada = await server.client()
    cookie = await cookie_for(server, ada.token, server.url)
    for origin in ("https://friend.example", None):
        assert (await say_hello(server, sent(cookie, origin)))["player"] != ada.player
    for origin in ("https://friend.example", "https://stranger.example", "http://127.0.0.1:1", "null", None):
        answer = await keep(server, ada.token, origin)
        assert (answer.status, answer.headers["Set-Cookie"]) == (403, None)


@pytest.mark.parametrize("text", ["", "x", f"{'0' * 16}.{'a' * 32}; Domain=example"])
async def test_nothing_but_a_token_goes_into_it(server, text):
    answer = await keep(server, text, server.url)
    assert (answer.status, answer.headers["Set-Cookie"]) == (400, None)


async def test_one_that_the_server_does_not_know_is_handed_back_for_keeping(server):
    elsewhere = f"{'0' * 16}.{'a' * 32}"
    welcome = await say_hello(server, sent(await cookie_for(server, elsewhere, server.url), server.url))
    assert (welcome["token_was"], welcome["unknown_cookie"]) == ("unknown", elsewhere)
