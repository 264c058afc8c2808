"""Tokens."""

from tests.support.daily import ask
from tests.support.races import refused


async def test_a_token_can_be_checked_and_drawn_without_entering_an_address(server):
    ada, phone = await server.client("Ada"), await server.client()
    found = await ask(phone, "identify", "identified", token=f" {ada.token}\n")
    assert (found["player"], found["name"]) == (ada.player, "Ada")
    for wrong in ("", ada.player, ada.token[:-1]):
        with refused("not_found"):
            await ask(phone, "identify", "identified", token=wrong)
    assert (await ask(ada, "qr", text=ada.token))["svg"].startswith("<svg")
    with refused("bad_message", "300 bytes"):
        await ask(ada, "qr", text="x" * 301)
