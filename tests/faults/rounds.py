"""The checker's part on tournaments. It works their points out from the rooms' logs alone."""

from collections import Counter, defaultdict


def rounds_in(races):
    """The races of each round, by its tournament and its number."""
    rounds = defaultdict(list)
    for race in races.values():
        if race.round:
            rounds[race.round].append(race)
    return rounds


def merits(races):
    """Lower is better. Whoever made no move is last."""
    runs = {player: run for race in races for player, run in race.runs.items()}
    return {player: (not run.actions, -run.best[0], run.best[1]) for player, run in runs.items()}


def rated_places_in_rounds(races):
    """(the round's id, a player, their place among those who made a move)"""
    for rooms in rounds_in(races).values():
        moved = {player: merit for player, merit in merits(rooms).items() if not merit[0]}
        for player, merit in moved.items() if len(moved) > 1 else ():
            yield rooms[0].rated_as, player, 1 + sum(other < merit for other in moved.values())


def wrong_tournaments(races, tournaments, season):
    rounds, in_season = rounds_in(races), Counter()
    for tournament in tournaments:
        code, planned, points = tournament["code"], tournament["planned_rounds"], Counter()
        entrants = [line["player"] for line in tournament["standings"]]
        if sorted(number for each, number in rounds if each == code) != list(range(1, planned + 2)):
            yield f"round: {code} did not play each of its rounds and its final"
        for listed in tournament["rounds"]:
            rooms, name = rounds.get((code, listed["number"]), []), f"round {listed['number']} of {code}"
            racers = sorted(player for race in rooms for player in race.runs)
            if sorted(race.id for race in rooms) != sorted(listed["races"]) or {r.starts for r in rooms} != {
                1
            }:
                yield f"round: {name} did not start exactly once"
            if len({race.seed for race in rooms}) != 1:
                yield f"round: {name} did not have one deal"
            if racers != sorted(entrants[: tournament["final"]] if listed["final"] else entrants):
                yield f"round: {name} did not seat each of its players once"
            merit = merits(rooms)
            earned = {who: sum(other > own for other in merit.values()) for who, own in merit.items()}
            in_season.update(earned)
            points.update({} if listed["final"] else earned)
        if points != Counter({line["player"]: line["points"] for line in tournament["standings"]}):
            yield f"points: the standings of {code} are not what was played"
    if in_season != Counter({line["player"]: line["points"] for line in season}):
        yield "points: the season's table is not what was played"
