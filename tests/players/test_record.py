"""A player's record has one lifetime, which may be no expiry at all."""

import pytest

from tests.support.daily import ask, board, column, win_daily


@pytest.fixture
def lifetimes(shared_redis, key_prefix):
    """When each part of a player's record expires."""
    return lambda player: {
        key.rpartition(":")[2]: shared_redis.command("EXPIRETIME", key)
        for key in shared_redis.command("KEYS", f"{key_prefix}:{{player:{player}}}:*")
    }


async def use_every_feature(server, client):
    await ask(client, "create_league", "league", name="Club")
    await ask(client, "rename", "renamed", name="Lovelace")
    await win_daily(server, client)


async def test_every_part_of_a_guests_record_expires_with_it(daily_server, lifetimes):
    ada = await daily_server.client()
    await use_every_feature(daily_server, ada)
    expiries = lifetimes(ada.player)
    assert set(expiries) == {
        "name",
        "token",
        "devices",
        "recent",
        "best",
        "attempts",
        "played",
        "won",
        "leagues",
        "rooms",
    }
    assert min(expiries.values()) > 0
    assert max(expiries.values()) - min(expiries.values()) <= 1


async def test_a_record_with_no_expiry_is_a_player_for_good(daily_server, shared_redis, lifetimes):
    guest = await daily_server.client()
    shared_redis.command("PERSIST", daily_server.node.stores.players.key(guest.player, "name"))
    ada = await daily_server.client(token=guest.token)
    await use_every_feature(daily_server, ada)
    profile = await ask(ada, "profile")
    assert [len(profile[part]) for part in ("recent", "best", "attempts", "won", "leagues")] == [1] * 5
    assert column(await board(daily_server), "name") == ["Lovelace"]
    assert list(lifetimes(ada.player).values()) == [-1] * 10

    await ask(ada, "forget", "forgotten")
    assert lifetimes(ada.player) == {}
