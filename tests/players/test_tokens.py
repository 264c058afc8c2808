"""Tokens."""

import hashlib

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


async def test_a_token_resumes_its_identity_and_is_stored_only_as_a_hash(server, shared_redis, key_prefix):
    ada = await server.client("  Ada ")
    again, stranger = await server.client(token=ada.token), await server.client(token=ada.token + "x")
    assert (again.player, again.name) == (ada.player, "Ada")
    assert stranger.player != ada.player
    assert stranger.name
    keys = shared_redis.command("KEYS", f"{key_prefix}:{{player:{ada.player}}}*")
    stored = " ".join([*keys, *filter(None, shared_redis.command("MGET", *keys))])
    assert ada.token.partition(".")[2] not in stored
    assert hashlib.sha256(ada.token.encode()).hexdigest() in stored
