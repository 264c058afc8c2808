"""Each device has a token of its own, which can be signed out."""

import asyncio

import pytest

from impatience.client import ClosedError, ServerError
from impatience.players.access.model import first_usage
from tests.support.players import another_device, say_hello
from tests.support.races import race, racer, refused


async def devices_of(client):
    return (await client.request("account"))["devices"]


async def is_signed_out(client):
    with pytest.raises(ClosedError) as closed:
        await client.receive("nothing")
    return closed.value.code == 4003


async def test_a_link_gives_one_device_a_token_of_its_own(server):
    ada, *guests = [await server.client("Ada") for _ in range(4)]
    link = (await ada.request("device_link"))["link"]
    assert (await say_hello(server, token=link))["player"] != ada.player
    assert (await guests[0].request("identify", token=link))["player"] == ada.player

    answers = await asyncio.gather(
        *(guest.request("sign_in", link=f" {link}\n") for guest in guests), return_exceptions=True
    )
    (signed_in,) = [answer for answer in answers if not isinstance(answer, ServerError)]
    assert signed_in["token"] not in (link, ada.token)
    assert (await server.client(token=signed_in["token"])).player == ada.player
    assert len(await devices_of(ada)) == 2


async def test_a_device_whose_answer_was_lost_can_use_its_link_again(server):
    ada, guest = await server.client(), await server.client()
    link = (await ada.request("device_link"))["link"]
    await guest.request("sign_in", link=link)
    await guest.reconnect()
    assert (await guest.request("sign_in", link=link))["player"] == ada.player


async def test_a_link_lasts_ten_minutes(server):
    ada, guest = await server.client(), await server.client()
    link = (await ada.request("device_link"))["link"]
    server.skip(601)
    with refused("not_found"):
        await guest.request("sign_in", link=link)


async def test_signing_the_others_out_closes_them_on_every_node(server, start_server):
    other_node = await start_server()
    lost, bo = await race([other_node, server])
    laptop, tablet = await another_device(server, lost), await another_device(server, lost)
    laptops_tab = await other_node.client(token=laptop.token)
    spare_link = (await lost.request("device_link"))["link"]

    assert (await laptop.request("sign_out_others"))["type"] == "signed_out"
    assert [await is_signed_out(lost), await is_signed_out(tablet)] == [True, True]
    for token in (lost.token, tablet.token):
        welcome = await say_hello(other_node, token=token, name="Ada")
        assert (welcome["token_was"], welcome["name"] == "Ada") == ("signed_out", False)
    for link in (spare_link, lost.token):
        with refused("not_found"):
            await bo.request("sign_in", link=link)
    assert len(await devices_of(laptops_tab)) == 1
    assert racer(await laptop.join(bo.room["code"]), laptop)["status"] == "playing"


async def test_one_device_is_signed_out_by_its_id(server):
    ada = await server.client()
    phone, tablet = await another_device(server, ada), await another_device(server, ada)
    await ada.request("sign_out", device=(await phone.request("account"))["device"])
    assert await is_signed_out(phone)
    assert len(await devices_of(tablet)) == 2


async def test_the_device_in_hand_is_signed_out_only_with_a_way_back(server):
    ada = await server.client()
    own = (await ada.request("account"))["device"]
    with refused("not_allowed", "recovery code"):
        await ada.request("sign_out", device=own)
    code = (await ada.request("recovery_code"))["code"]
    await ada.request("sign_out", device=own)
    assert await is_signed_out(ada)
    assert (await server.client(recovery=code)).player == ada.player


@pytest.mark.parametrize("request_type", ["recovery_code", "device_link", "sign_out_others"])
async def test_a_device_that_has_not_heard_that_it_is_out_cannot_get_back_in(
    server, monkeypatch, request_type
):
    async def overlook(self, players):
        pass

    monkeypatch.setattr("impatience.profiles.identity.IdentityChanges._check", overlook)
    ada = await server.client()
    thief = await another_device(server, ada)
    await ada.request("sign_out_others")
    with refused("not_allowed", "signed out"):
        await thief.request(request_type)
    assert await is_signed_out(thief)
    assert (await server.client(token=ada.token)).player == ada.player


async def test_a_token_from_before_devices_is_listed_and_can_be_signed_out(server, shared_redis):
    old = await server.client()
    code = (await old.request("recovery_code"))["code"]
    shared_redis.command("DEL", server.node.stores.players.key(old.player, "devices"))
    new = await server.client(recovery=code)
    assert [device["browser"] for device in await devices_of(new)] == ["Python", None]
    assert (await server.client(token=old.token)).player == old.player
    await new.request("sign_out_others")
    assert (await server.client(token=old.token)).player != old.player


async def test_the_longest_unused_device_makes_room(server, monkeypatch):
    monkeypatch.setattr("impatience.players.access.devices.MOST_DEVICES", 2)
    ada = await server.client()
    idle = await another_device(server, ada)
    server.skip(7200)
    await another_device(server, await server.client(token=ada.token))
    assert await is_signed_out(idle)
    assert len(await devices_of(ada)) == 2


@pytest.mark.parametrize(
    ("user_agent", "named"),
    [
        ("Mozilla/5.0 (iPhone; CPU iPhone OS 17_4 like Mac OS X) Mobile/15E148", ("Safari", "iPhone")),
        ("Mozilla/5.0 (Linux; Android 14) Chrome/126.0 Mobile Safari/537.36", ("Chrome", "Android")),
        ("Mozilla/5.0 (Windows NT 10.0) Chrome/126.0 Safari/537.36 Edg/126.0", ("Edge", "Windows")),
        ("Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0", ("Firefox", "Linux")),
        ("<script>", (None, None)),
    ],
)
def test_a_device_is_named_only_in_our_own_words(user_agent, named):
    usage = first_usage(user_agent, 0)
    assert (usage.browser, usage.system) == named
