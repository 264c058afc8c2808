"""Reviews wait their turn, and their askers see that."""

import pytest

from impatience.analysis.store import KEPT_SECONDS
from impatience.solver.review import review
from tests.support.addresses import BEHIND_A_PROXY, ask, receive, socket_at
from tests.support.races import eventually, refusal, refused
from tests.support.records import finished_race
from tests.support.workers import Jobs

QUICK = {"review_seconds": 0.01}


@pytest.fixture
def searches(monkeypatch):
    jobs = Jobs(monkeypatch, review)
    jobs.may_run.clear()
    return jobs


async def queue_up(racers, race, searches):
    await racers[0].send("review", race=race, id="mine")
    await eventually(lambda: searches.begun)
    for ahead, racer in enumerate(racers[1:], 1):
        await racer.send("review", race=race, id="mine")
        assert await racer.receive("review_queued") == {
            "type": "review_queued",
            "race": race,
            "player": racer.player,
            "ahead": ahead,
        }


async def test_thirty_friends_all_get_their_reviews_and_see_the_queue_shorten(start_server, searches):
    friends, race = await finished_race(await start_server(**QUICK), 30)
    await queue_up(friends, race, searches)
    searches.may_run.set()
    assert [(await friends[-1].receive("review_queued"))["ahead"] for _ in range(29)] == [*range(29)][::-1]
    for friend in friends:
        await friend.receive("review", player=friend.player, reply_to="mine")


async def test_another_address_goes_next_even_if_the_queue_is_full(start_server, searches):
    server = await start_server(max_queued_reviews=3, **QUICK, **BEHIND_A_PROXY)
    (ada, bo, cy, di), race = await finished_race(server, 4)
    await queue_up([ada, bo, cy], race, searches)
    async with socket_at(server, 1) as stranger:
        assert (await ask(stranger, "review", race=race, player=di.player))["ahead"] == 1
        assert (await cy.receive("error"))["key"] == "reviews_busy"
        assert (await bo.receive("review_queued"))["ahead"] == 2
        searches.may_run.set()
        assert [(await receive(stranger))["type"] for _ in range(2)] == ["review_queued", "review"]


async def test_a_review_leaves_the_queue_with_the_last_who_wants_it(start_server, searches):
    (ada, bo, cy, di), race = await finished_race(await start_server(**QUICK), 4)
    await queue_up([ada, bo, cy], race, searches)
    await di.send("review", race=race, player=bo.player)
    assert (await di.receive("review_queued"))["ahead"] == 1
    assert (await refusal(bo, "cancel", request="mine"))["code"] == "cancelled"
    await di.close()
    assert (await cy.receive("review_queued"))["ahead"] == 1
    searches.may_run.set()
    await cy.receive("review")
    assert len(searches.begun) == 2


async def test_a_review_is_made_once_and_each_asking_counts_as_a_request(start_server, searches):
    (ada, _), race = await finished_race(await start_server(requests_per_minute=3, **QUICK))
    searches.may_run.set()
    with refused("rate_limited", "Too many requests"):
        for _ in range(100):
            await ada.send("review", race=race)
            await ada.receive("review")
    assert len(searches.begun) == 1


async def test_another_node_gives_the_same_review_without_searching_and_it_is_not_kept_for_good(
    start_server, searches
):
    one, other = await start_server(**QUICK), await start_server(**QUICK)
    (ada, _), race = await finished_race(one)
    searches.may_run.set()
    bo = await other.client("Bo")
    reviews = []
    for client in (ada, bo):
        await client.send("review", race=race, player=ada.player)
        reviews.append(await client.receive("review"))
    assert (reviews[1], len(searches.begun)) == (reviews[0], 1)
    database = one.node.stores.database
    (key,) = await database.command("KEYS", database.keys.name(f"race:{race}", "review", "*"))
    assert 0 < await database.command("TTL", key) <= KEPT_SECONDS
