"""`verify` works a race's result out again."""

import json

import pytest
from typer.testing import CliRunner

from impatience.cli import app
from impatience.engine import read_records, replay
from impatience.rooms.model import results
from tests.released.sample import SAMPLES
from tests.support.cases import load
from tests.support.races import WIN, lobby, play
from tests.support.simulation import Simulation

CASES = {case["why"]: case for case in load("results")}


def run(command, record):
    result = CliRunner().invoke(app, [command, "-", "--json"], input=json.dumps(record))
    return result.exit_code, [json.loads(line) for line in result.stdout.splitlines()]


def errors(record):
    return [replay(run).error for _, run in read_records(json.dumps(record))]


@pytest.mark.parametrize("why", CASES)
def test_true_results_pass_and_forged_ones_are_named(why):
    record, wrong = CASES[why]["record"], CASES[why]["wrong"]
    code, reports = run("verify", record)
    assert len(reports) == len(record["players"])
    invalid = [seat for seat, report in enumerate(reports) if not report["valid"]]
    if wrong is None:
        assert (code, invalid) == (0, [])
        return
    assert (code, invalid[0]) == (1, wrong["seat"] or 0)
    assert f'"{wrong["field"]}"' in reports[invalid[0]]["error"]
    assert wrong["seat"] is not None or len(invalid) == len(reports)


def test_the_cause_gives_both_values_and_blames_only_the_forged_run():
    assert errors(CASES["a loser's home is 52"]["record"]) == [
        '"home" is 52, but the timeline gives 2.',
        None,
        None,
    ]


def test_whole_numbers_may_be_written_with_a_point():
    record = json.loads(json.dumps(CASES["beaten by a ghost"]["record"]), parse_int=float)
    assert errors(record) == [None]


def test_a_result_cannot_escape_by_losing_its_timelines():
    record = CASES["a won game"]["record"]
    players = [{key: player[key] for key in player if key != "timeline"} for player in record["players"]]
    assert errors(record | {"players": players}) == ['It has no "timeline" to work the result out from.'] * 2


def test_solve_takes_a_race_whose_moves_were_cut_back_to_an_earlier_position():
    record = CASES["a won game"]["record"]
    code, reports = run("solve", record | {"players": [record["players"][0] | {"moves": WIN["moves"][:-3]}]})
    assert (code, [report["verdict"] for report in reports]) == (0, ["won"])


def test_records_that_the_first_release_wrote_are_valid():
    routes = json.loads((SAMPLES / "format-1.json").read_text())["seen"]["routes"]
    records = [answer for path, answer in routes.items() if path.startswith("/api/races/")]
    assert set(errors(records)) == {None}


@pytest.mark.parametrize("undo", ["free", "safe", "none"])
def test_whatever_a_room_records_is_valid(undo):
    for seed in range(25):
        race = Simulation(players=["a", "b", "c"], seed=f"audit-{seed}", undo=undo).start()
        for _ in race.wander(seed, 200):
            pass
        race.wait(600_000)
        record = results.summary(race.room).model_dump(mode="json")
        for player, played in zip(record["players"], results.plays(race.room.race), strict=True):
            player.update(moves=played.moves, timeline=played.timeline)
        assert errors(record) == [None] * 3


async def test_a_served_record_with_a_removal_and_a_bot_cut_short_is_valid(server):
    ada, bo, cy = await lobby(server, 3)
    await ada.send("add_bot", level="casual")
    await ada.start()
    for client, moves in ((bo, WIN["moves"]), (cy, WIN["moves"][:40])):
        await client.phase("running")
        await play(client, moves)
        await ada.send("remove", player=client.player)
    await ada.finish()
    await ada.send("call_time", race=ada.room["race"])
    await ada.phase("finished")
    assert errors((await server.get(f"/api/races/{ada.room['race']}")).json) == [None] * 4
