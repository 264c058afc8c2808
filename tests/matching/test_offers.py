"""What is offered after 15 s with nobody to race."""

import pytest

from tests.support.daily import GAME, TO_FIRST_HOME, give_up
from tests.support.races import eventually
from tests.support.ratings import RATED, beat, rating_of, set_rating


@pytest.fixture
def offer_to(shared_redis, key_prefix):
    async def wait_for_offer(server, client):
        streams = shared_redis.command("KEYS", f"{key_prefix}:*:finished")
        await eventually(lambda: not any(shared_redis.command("XLEN", stream) for stream in streams))
        await client.request("queue", variant=GAME)
        server.skip(15)
        offer = await client.receive("offer")
        assert server.node.queue.waiting() == {GAME: 1}
        await client.request("unqueue")
        return offer

    return wait_for_offer


async def test_a_ghost_of_like_strength_is_offered_once_and_its_race_is_unrated(server, offer_to):
    ada, bo, cy, star = [await server.client(name) for name in ("Ada", "Bo", "Cy", "Star")]
    race = (await beat(ada, bo, **RATED))["race"]
    await set_rating(server, star, 1900)
    assert {"ghost": None, "bot": "sharp"}.items() <= (await offer_to(server, star)).items()
    assert (await offer_to(server, bo))["ghost"] is None

    ghost = (await offer_to(server, cy))["ghost"]
    assert ghost == {"race": race, "player": ada.player, "name": "Ada", "rating": 1599}
    assert not (await cy.create(GAME, ghost=ghost))["settings"]["rated"]
    await cy.start()
    await cy.move("draw")
    await cy.finish()
    await cy.phase("finished")
    assert await rating_of(server, cy.player) is None
    assert (await offer_to(server, cy))["ghost"] is None


async def test_no_ghost_comes_from_a_private_race_or_a_deleted_player(server, offer_to):
    ada, bo, cy = [await server.client() for _ in range(3)]
    await beat(ada, bo)
    assert {"ghost": None, "bot": "casual"}.items() <= (await offer_to(server, cy)).items()
    await beat(ada, bo, **RATED)
    await ada.request("forget")
    assert (await offer_to(server, cy))["ghost"] is None


async def test_a_daily_run_is_a_ghost_once_its_day_has_closed_for_those_who_missed_it(daily_server, offer_to):
    server = daily_server
    ada, bo, cy = [await server.client() for _ in range(3)]
    await give_up(ada, TO_FIRST_HOME)
    await give_up(bo)
    assert (await offer_to(server, cy))["ghost"] is None
    server.skip(86_400)
    assert (await offer_to(server, cy))["ghost"]["player"] == ada.player
    assert (await offer_to(server, bo))["ghost"] is None
