"""Recovery codes."""

import asyncio
import re

from tests.support.daily import win_daily
from tests.support.players import say_hello
from tests.support.races import refused

WRONG = "2222-2222-2222-2222-2222"


async def code_of(client):
    return (await client.request("recovery_code"))["code"]


def full_width(text):
    return "".join(chr(ord(letter) + 0xFEE0) for letter in text)


async def test_a_code_brings_the_player_back_however_it_is_typed(server, start_server):
    ada, other_node = await server.client("Ada"), await start_server()
    code = await code_of(ada)
    assert re.fullmatch(r"(\w{4}-){4}\w{4}", code)
    spellings = (
        code,
        code.lower(),
        code.replace("-", ""),
        f"\ufeff {code.replace('-', ' ')}\r\n",
        full_width(code),
    )
    devices = [await other_node.client("Guest", recovery=typed) for typed in spellings]
    assert {(device.player, device.name) for device in devices} == {(ada.player, "Ada")}
    assert len({ada.token, *(device.token for device in devices)}) == 6
    assert (await server.client(token=devices[0].token)).player == ada.player


async def test_a_new_code_replaces_the_old(server, shared_redis, key_prefix):
    ada = await server.client()
    old, new = await code_of(ada), await code_of(ada)
    for wrong in (old, WRONG, "", new[:-1]):
        with refused("not_found"):
            await server.client(recovery=wrong)
    assert (await server.client(recovery=new)).player == ada.player
    assert len(shared_redis.command("KEYS", f"{key_prefix}:{{recovery:*")) == 1


async def test_no_secret_is_stored_or_exported(server, shared_redis, key_prefix):
    ada = await server.client()
    code, link = await code_of(ada), (await ada.request("device_link"))["link"]
    stored = str(await ada.request("export"))
    for key in shared_redis.command("KEYS", f"{key_prefix}:*"):
        read = {"string": ["GET"], "hash": ["HGETALL"], "set": ["SMEMBERS"], "zset": ["ZRANGE", 0, -1]}
        command, *args = read.get(shared_redis.command("TYPE", key), ["EXISTS"])
        stored += f"{key} {shared_redis.command(command, key, *args)}"
    assert ada.player in stored
    for secret in (code, code.replace("-", ""), link.partition(".")[2], ada.token.partition(".")[2]):
        assert secret not in stored


async def test_wrong_codes_are_counted_across_nodes_and_right_ones_are_not(start_server):
    nodes = [await start_server(wrong_recovery_codes_per_hour=3) for _ in range(2)]
    ada = await nodes[0].client()
    code = await code_of(ada)
    for node in nodes * 3:
        assert (await say_hello(node, recovery=code))["type"] == "welcome"
    answers = await asyncio.gather(*(say_hello(node, recovery=WRONG) for node in nodes * 4))
    assert sorted(answer["code"] for answer in answers) == ["not_found"] * 3 + ["rate_limited"] * 5
    assert (await say_hello(nodes[1], recovery=code))["code"] == "rate_limited"
    with refused("rate_limited"):
        await ada.request("sign_in", recovery=code)


async def test_a_secured_player_never_expires_and_can_still_be_deleted(
    daily_server, shared_redis, key_prefix
):
    def lifetimes():
        keys = shared_redis.command("KEYS", f"{key_prefix}:{{player:{ada.player}}}:*")
        keys += shared_redis.command("KEYS", f"{key_prefix}:{{recovery:*")
        return {shared_redis.command("TTL", key) for key in keys}

    ada = await daily_server.client()
    assert not (await ada.request("profile"))["secured"]
    code = await code_of(ada)
    await win_daily(daily_server, ada)
    assert (await ada.request("profile"))["secured"]
    assert lifetimes() == {-1}

    await ada.request("forget")
    assert lifetimes() == set()
    with refused("not_found"):
        await daily_server.client(recovery=code)


async def test_signing_in_takes_exactly_one_proof(server):
    ada = await server.client()
    for proofs in ({}, {"link": ada.token, "recovery": await code_of(ada)}):
        with refused("bad_message", "exactly one"):
            await ada.request("sign_in", **proofs)
    assert (await ada.request("sign_in", link=ada.token))["token"] is None


async def test_it_all_works_on_a_cluster(start_server, cluster_url):
    server = await start_server(cluster_url)
    lost = await server.client()
    found = await server.client(recovery=await code_of(lost))
    await found.request("sign_out_others")
    assert [len((await found.request("export"))["account"][part]) for part in ("devices", "passkeys")] == [
        1,
        0,
    ]
    assert (await found.request("forget"))["type"] == "forgotten"
