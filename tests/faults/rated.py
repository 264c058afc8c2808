"""The checker's part on matches and ratings. Like the ledger, it reads Redis and uses none of the server."""

import json
from collections import Counter, defaultdict
from itertools import pairwise

from tests.faults.ledger import races_in
from tests.faults.rounds import rated_places_in_rounds

FIRST_RATING = 1500
CROSSING_MS = 1000
"""A player's return conflicts with no write, so it can be stored just before their seat is given up."""


def read_ratings(redis):
    """By player and game: their `changes` in order, their `skill`, and the one on the `ladder`."""
    ratings = {}
    for key in redis.scan_iter("*{player:*}:ratings", count=1000):
        prefix, player = key.partition(":")[0], key.partition("{player:")[2].partition("}")[0]
        stored = redis.hgetall(key.replace(":ratings", ":rating-changes"))
        for variant, skill in redis.hgetall(key).items():
            changes = [json.loads(text) for name, text in stored.items() if name.startswith(f"{variant} ")]
            ratings[player, variant] = {
                "changes": sorted(changes, key=lambda change: change["races"]),
                "skill": json.loads(skill),
                "ladder": json.loads(redis.hget(f"{prefix}:{{ladder:{variant}}}:skills", player) or "null"),
            }
    return ratings


def wrong_ratings(races, ratings):
    due = Counter(
        (race.id, player, place) for race in races.values() for player, place in race.rated_places.items()
    )
    due.update(rated_places_in_rounds(races))
    made = Counter(
        (change["race"], player, change["place"])
        for (player, _), rating in ratings.items()
        for change in rating["changes"]
    )
    yield from (f"rating: {what} moved nothing" for what in due - made)
    yield from (f"rating: {what} moved a rating once too often" for what in made - due)
    for (player, _), rating in ratings.items():
        changes, skill = rating["changes"], rating["skill"]
        afters = [FIRST_RATING, *(change["rating"] for change in changes)]
        if [*(change["before"] for change in changes), round(skill["mean"])] != afters:
            yield f"rating: the changes of {player} do not lead to their rating"
        if skill["races"] != len(changes) or rating["ladder"] != skill:
            yield f"rating: the ladder, the count of races and the changes of {player} disagree"


def wrong_matches(races):
    runs = defaultdict(list)
    for race in races.values():
        if race.kind == "match" and race.runs:
            if not (2 <= len(race.runs) <= 4 and race.rated):
                yield f"match: race {race.id} has {len(race.runs)} racers, or is not rated"
            for player, run in race.runs.items():
                runs[player].append((race.counted_down_at, run.ended_at))
    for player, spans in runs.items():
        if any(later[0] < earlier[1] for earlier, later in pairwise(sorted(spans))):
            yield f"match: {player} was in two at once"


def wrong_dismissals(logs, dismissals):
    """A queuer is sent away only from a match that is called off, or whose log has them absent."""
    for code, player, reason in dismissals:
        race = races_in(logs[code])[0] if code in logs else None
        was_absent = race and race.unseated.get(player, CROSSING_MS) < CROSSING_MS
        if not {"called_off": race and race.phase == "called off", "left": was_absent}.get(reason):
            yield f"match: {player} was sent away from {code} as {reason}, and its log gives no cause"
