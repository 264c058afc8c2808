"""The checker finds each kind of fault that is planted in the evidence of a clean run."""

import copy
import json

from redis import Redis

from impatience.rooms.model.policy import MATCH
from tests.faults.checker import check
from tests.faults.field import NODE_SETTINGS, ROOMS, Field
from tests.faults.ledger import races_in, read_logs
from tests.support.races import eventually

PLANTS = []


def plant(kind):
    def register(function):
        PLANTS.append((kind, function))
        return function

    return register


def shared_log(evidence):
    return next(log for log in evidence.logs.values() if '"undo":"free"' in log[0][1])


def find(log, start):
    return next(index for index, (_, line) in enumerate(log) if line.startswith(start))


def last_action_of_a_run(log):
    ended = find(log, "Resigned")
    start = f"> {json.loads(log[ended][1].split(' ', 1)[1])['player']}"
    return max(index for index in range(ended) if log[index][1].startswith(start))


@plant("missing")
def lose_an_early_action(evidence):
    log = shared_log(evidence)
    del log[find(log, ">")]


@plant("missing")
def lose_the_last_action(evidence):
    log = shared_log(evidence)
    del log[last_action_of_a_run(log)]


@plant("missing")
def lose_a_room(evidence):
    viewed = {code for _, _, code, _ in evidence.views}
    evidence.views.clear()
    for code in viewed:
        del evidence.logs[code]


@plant("doubled")
def store_an_action_twice(evidence):
    log = shared_log(evidence)
    log.insert(find(log, ">"), log[find(log, ">")])


@plant("invented")
def apply_an_action_again_under_the_next_number(evidence):
    log = shared_log(evidence)
    index = last_action_of_a_run(log)
    event_id, line = log[index]
    _, player, seq, action = line.split(" ", 3)
    log.insert(index + 1, (event_id, f"> {player} {int(seq) + 1} {action}"))


@plant("late")
def act_after_the_end(evidence):
    log = shared_log(evidence)
    action = log.pop(last_action_of_a_run(log))
    log.insert(find(log, "Resigned") + 1, action)


@plant("illegal")
def store_an_illegal_move(evidence):
    log = shared_log(evidence)
    event_id, line = log[index := find(log, ">")]
    player = line.split()[1]
    log[index] = event_id, f"> {player} 1 w>f"
    evidence.journal.sent.add((json.loads(log[0][1].split(" ", 1)[1])["race"], player, 1, "w>f"))


@plant("card")
def turn_another_card(evidence):
    draw = next(ack for ack in evidence.journal.acks if ack.card)
    evidence.journal.acks[draw._replace(card="AS" if draw.card != "AS" else "AH")] += 1


@plant("board")
def show_a_board_that_never_was(evidence):
    *whose, (tableau, waste, stock, home) = evidence.journal.boards[0]
    evidence.journal.boards.append((*whose, (tableau, waste, stock + 1, home)))


@plant("diverged")
def leave_a_spectator_behind(evidence):
    view = next(view for *_, view in evidence.views if "boards" in view)
    next(iter(view["boards"].values()))["seq"] -= 1


@plant("diverged")
def leave_a_racer_in_the_race(evidence):
    evidence.views[0][-1]["phase"] = "running"


@plant("stuck")
def never_close_a_race(evidence):
    log = shared_log(evidence)
    log[:] = [entry for entry in log if not entry[1].startswith("Closed")]


@plant("result")
def close_a_race_twice(evidence):
    log = shared_log(evidence)
    log.insert(find(log, "Closed"), log[find(log, "Closed")])


@plant("result")
def lose_a_record(evidence):
    evidence.records.popitem()


@plant("result")
def tell_one_client_another_result(evidence):
    _, result = evidence.journal.results[0]
    player, (place, *rest) = result.popitem()
    result[player] = (place + 1, *rest)


@plant("daily")
def lose_a_daily_entry(evidence):
    evidence.daily_entries.pop()


@plant("daily")
def enter_an_attempt_twice(evidence):
    evidence.daily_entries.append(evidence.daily_entries[0])


@plant("daily")
def allow_a_second_attempt(evidence):
    (event_id, opened), *rest = next(log for log in evidence.logs.values() if '"daily":{' in log[0][1])
    idle = [entry for entry in rest if entry[1][0] not in ">!"]
    evidence.logs["SECOND"] = [(event_id, opened.replace('"race":"', '"race":"2')), *idle]


def any_rating(evidence):
    return next(iter(evidence.ratings.values()))


@plant("rating")
def rate_a_race_twice(evidence):
    rating = any_rating(evidence)
    last = rating["changes"][-1]
    rating["changes"].append(last | {"before": last["rating"], "races": last["races"] + 1})
    rating["skill"]["races"] = rating["ladder"]["races"] = last["races"] + 1


@plant("rating")
def leave_one_racer_unrated(evidence):
    evidence.ratings.popitem()


@plant("rating")
def lose_an_update(evidence):
    any_rating(evidence)["changes"][-1]["before"] += 1


@plant("rating")
def leave_the_ladder_behind(evidence):
    any_rating(evidence)["ladder"]["mean"] += 1


@plant("match")
def match_the_same_players_twice_at_once(evidence):
    (event_id, convened), *rest = next(log for log in evidence.logs.values() if is_played_match(log))
    idle = [entry for entry in rest if entry[1][0] not in ">!"]
    evidence.logs["SECOND"] = [(event_id, convened.replace('"race":"', '"race":"2')), *idle]


@plant("match")
def send_a_racer_away_from_their_match(evidence):
    code, log = next((code, log) for code, log in evidence.logs.items() if is_played_match(log))
    evidence.journal.dismissals.append((code, next(iter(races_in(log)[0].runs)), "left"))


def is_played_match(log):
    return '"kind":"match"' in log[0][1] and any(line.startswith("Started") for _, line in log)


def is_played_round(log):
    return '"kind":"round"' in log[0][1] and {">", "Closed"} <= {line.split()[0] for _, line in log}


def a_rounds_log(evidence):
    return next(filter(is_played_round, evidence.logs.values()))


@plant("round")
def open_a_round_twice(evidence):
    (event_id, convened), *rest = a_rounds_log(evidence)
    idle = [entry for entry in rest if entry[1][0] not in ">!"]
    evidence.logs["SECOND"] = [(event_id, convened.replace('"race":"', '"race":"2')), *idle]


@plant("round")
def start_a_room_twice(evidence):
    log = a_rounds_log(evidence)
    log.insert(find(log, "Started"), log[find(log, "Started")])


@plant("points")
def count_a_round_twice(evidence):
    evidence.tournaments[0]["standings"][0]["points"] *= 2


@plant("points")
def leave_a_point_out_of_the_season(evidence):
    evidence.season[0]["points"] -= 1


@plant("traceback")
def crash_a_task(evidence):
    evidence.node_output += '{"level": "error", "traceback": "…"}\n'


async def test_the_checker_finds_planted_faults(own_redis, start_server, monkeypatch):
    monkeypatch.setitem(MATCH.defaults, "countdown", 0)
    monkeypatch.setattr("impatience.tournaments.model.absence.GRACE_MS", 0)
    server = await start_server(own_redis.url, **NODE_SETTINGS)
    with Redis.from_url(own_redis.url, decode_responses=True) as redis:
        rooms = ROOMS[0], ROOMS[-1]
        async with Field(
            [server], redis, seed=1, rooms=rooms, dailies=1, queuers=4, entrants=3, run_length=(10, 20)
        ) as field:
            await field.play(300)
            await eventually(lambda: any(map(is_played_match, read_logs(redis).values())))
            await eventually(lambda: any(map(is_played_round, read_logs(redis).values())))
            clean = await field.finish()
        assert check(clean) == []

        for kind, spoil in PLANTS:
            spoil(evidence := copy.deepcopy(clean))
            assert kind in kinds_found(evidence), spoil.__name__

        # One more is planted in Redis itself, to show that the logs are really read.
        log = shared_log(clean)
        for key in redis.keys("*:log"):
            if redis.xrange(key, count=1)[0][1]["e"] == log[0][1]:
                redis.xdel(key, log[last_action_of_a_run(log)][0])
        clean.logs = read_logs(redis)
        assert "missing" in kinds_found(clean)


def kinds_found(evidence):
    return {problem.partition(":")[0] for problem in check(evidence)}
