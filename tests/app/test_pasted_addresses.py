"""A link gets its page even with the punctuation of the sentence that it was in."""

from urllib.parse import quote

PAGES = ("/", "/r/K7M2QX", "/w/C4TW9HRC", "/l/D3FG7HJK2M", "/replay/0123456789abcdef", "/daily", "/me")
ENDINGS = (".", "...", ").", "!", "/.", "。", "।", "؟", ".\u200f", ".🎉")


async def test_punctuation_after_an_address_changes_nothing(server):
    for path in PAGES:
        page = await server.get(path)
        assert page.headers["Content-Type"].startswith("text/html")
        for ending in ENDINGS:
            assert (await server.get(quote(path + ending))).body == page.body, path + ending


async def test_a_sentence_that_runs_on_into_a_code_still_gets_the_page(server):
    assert (await server.get("/w/C4TW9HRC.See")).body == (await server.get("/w/C4TW9HRC")).body


async def test_a_missing_file_is_not_answered_with_a_page(server):
    for path in ("/wp-login.php", "/.env", "/.git/config", "/sitemap.xml."):
        answer = await server.get(path)
        assert (answer.status, answer.json["key"]) == (404, "no_such_file"), path
