"""Each race moves a rating once, however its rating is repeated, cut short or overlapped."""

import asyncio
from itertools import count, pairwise

import pytest

from impatience.ratings.model import Skill, after_race
from impatience.runtime.errors import StoreError
from tests.support.daily import GAME
from tests.support.races import eventually
from tests.support.ratings import RATED, beat, guests, rate, rating_of

CALLS = ("call", "command", "script", "pipeline")


def die_after(patch, database, calls):
    """Redis carries out this many more calls, and its answer to the last is lost."""
    left = calls

    def dying(real):
        async def call(*args, **options):
            nonlocal left
            if asyncio.current_task() in others:
                return await real(*args, **options)
            left -= 1
            if left >= 0:
                is_last, answer = left == 0, await real(*args, **options)
                if not is_last:
                    return answer
            raise StoreError("The node has died.")

        return call

    others = asyncio.all_tasks() - {asyncio.current_task()}
    for name in CALLS:
        patch.setattr(database, name, dying(getattr(database, name)))


async def test_a_node_can_die_at_any_step(start_server):
    first, second = await start_server(), await start_server()
    for calls in count(1):
        players = await guests(second, "Ada", "Bo", "Cy")
        with pytest.MonkeyPatch.context() as patch:
            die_after(patch, first.node.stores.database, calls)
            (failure,) = await asyncio.gather(rate(first, *players, race=f"r{calls}"), return_exceptions=True)
            await rate(second, *players, race=f"r{calls}")
        expected = after_race(dict.fromkeys(players, Skill()), dict(zip(players, (1, 2, 3), strict=True)))
        assert await second.node.stores.ratings.skills(players, GAME) == expected
        ladder = await second.node.stores.ladders.page(GAME, 0, 1000, "")
        assert {rung.player: rung.skill for rung in ladder.rungs if rung.player in players} == expected
        if failure is None:
            break
        assert isinstance(failure, StoreError)
    assert calls > 10


async def test_races_rated_at_once_on_two_nodes_each_count_once(start_server):
    servers = [await start_server(), await start_server()]
    ada, *rivals = await guests(servers[0], *"Abcdefghi")
    await asyncio.gather(
        *(rate(server, ada, rival, race=f"race-{rival}") for rival in rivals for server in servers)
    )
    await rate(servers[0], ada, rivals[0], race=f"race-{rivals[0]}")
    changes = await servers[0].node.stores.ratings.outline(ada, GAME)
    assert sorted(change.race for change in changes) == sorted(f"race-{rival}" for rival in rivals)
    assert all(earlier.rating == later.before < later.rating for earlier, later in pairwise(changes))
    top = (await servers[1].get(f"/api/ladders/{GAME}")).json["entries"][0]
    assert (top["player"], top["races"], top["rating"]) == (ada, 8, changes[-1].rating)


async def test_a_race_that_could_not_be_rated_as_it_closed_is_rated_later(server, monkeypatch):
    async def fail(*_):
        raise StoreError("A shard is away.")

    monkeypatch.setattr("impatience.races.finished.REDELIVER_MS", 100)
    ada, bo = await server.client(), await server.client()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(server.node.stores.ratings, "move", fail)
        await beat(ada, bo, **RATED)
        assert await rating_of(server, ada.player) is None
    rating = await eventually(lambda: rating_of(server, ada.player))
    assert (rating["rating"], rating["races"]) == (1599, 1)
