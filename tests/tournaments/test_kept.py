"""What a node keeps of a tournament, or reads in steps, is always what is stored."""

from dataclasses import replace

import pytest
from pydantic import TypeAdapter

from impatience.players.model import FORMER_PLAYER
from impatience.runtime.steps import at_once
from impatience.tournaments import store
from impatience.tournaments.model.state import Round, RoundRoom, Score, Tournament
from tests.support.tournaments import begin, create, details, finished, people, play_round, table


async def test_standings_follow_each_change_that_another_node_makes(start_server):
    here, there = await start_server(), await start_server()
    ada, bo, cy = await people(there, 3)
    code = await create(ada, [ada, bo])
    assert table(await details(here, code)) == [(1, "Ada", 0), (1, "Bo", 0)]
    await cy.request("join_tournament", code=code)
    assert table(await details(here, code)) == [(1, "Ada", 0), (1, "Bo", 0), (1, "Cy", 0)]
    await ada.request("start_tournament", code=code)
    await play_round(code, 1, {ada: 1, bo: 3, cy: 2})
    assert table(await finished(here, code)) == [(1, "Bo", 2), (2, "Cy", 1), (3, "Ada", 0)]


async def test_finished_standings_show_a_new_name_a_program_and_a_deletion_at_once(server):
    ada, bo = await people(server, 2)
    code = await begin(ada, [ada, bo])
    await play_round(code, 1, {ada: 2, bo: 1})
    assert table(await finished(server, code)) == [(1, "Ada", 1), (2, "Bo", 0)]
    await ada.request("rename", name="Augusta")
    assert table(await details(server, code)) == [(1, "Augusta", 1), (2, "Bo", 0)]
    await server.node.stores.players.mark_as_program(ada.player)
    assert (await details(server, code))["standings"][0]["program"]
    await bo.request("forget")
    assert table(await details(server, code)) == [(1, "Augusta", 1), (2, FORMER_PLAYER, 0)]


@pytest.mark.parametrize("count", [0, 1, 3])
async def test_a_tournament_is_read_whole_wherever_its_rounds_stand(server, count):
    code = await create(await server.client())
    rooms, scores = (RoundRoom("code", "race", ("ada",)),), (Score("ada", 1, 2, 3, 4, "won"),)
    tournament = replace(
        await server.node.stores.tournaments.read(code),
        name=',"rounds":[{"number":1},{"number":2}]}',
        rounds=tuple(Round(number + 1, False, 0, rooms, None, scores=scores) for number in range(count)),
    )
    for text in (at_once(store._encode(tournament)), TypeAdapter(Tournament).dump_json(tournament)):
        assert at_once(store._decode(text.decode())) == tournament
