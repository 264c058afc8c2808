"""Compares what clients were told with what Redis holds. Each problem starts with its kind and a colon."""

import re
from collections import Counter
from dataclasses import dataclass

from impatience.engine import IllegalMoveError
from tests.faults.ledger import face_of, races_in, result_of
from tests.faults.rated import wrong_dismissals, wrong_matches, wrong_ratings
from tests.faults.rounds import wrong_tournaments
from tests.faults.visitors import Journal

_TRACEBACK = re.compile(r"^Traceback.*(?:\n .*)*\n?.*|^.*traceback.*", re.MULTILINE | re.IGNORECASE)
"""All of one that Python printed, or a line of the log that holds one."""


@dataclass
class Evidence:
    """Gathered once every race has been played out."""

    journal: Journal
    logs: dict
    views: list
    """(client's name, its player, its room's code, the room as it believes it to be)"""
    records: dict
    """What /api/races gives for each race that is not a daily attempt, or None."""
    daily_entries: list
    """Those of every day's leaderboard, each with its `date`."""
    ratings: dict
    """See `read_ratings`."""
    tournaments: list
    season: list
    """The table of the club whose tournaments they are."""
    node_output: str
    now: int


def check(evidence):
    races = races_by_id(evidence.logs)
    broken = list(_broken_runs(races, evidence.journal))
    # Nothing else can be judged by a log that cannot be played.
    return broken or [
        *_wrong_answers(races, evidence.journal),
        *disagreements(evidence.logs, evidence.views, evidence.now),
        *_wrong_results(races, evidence),
        *_wrong_dailies(races, evidence.daily_entries),
        *wrong_ratings(races, evidence.ratings),
        *wrong_matches(races),
        *wrong_dismissals(evidence.logs, evidence.journal.dismissals),
        *wrong_tournaments(races, evidence.tournaments, evidence.season),
        *(f"surprise: {what}" for what in evidence.journal.surprises),
        *(f"traceback: {text}" for text in _TRACEBACK.findall(evidence.node_output)),
    ]


def check_actions(journal, logs):
    """The first part of `check`, which holds in the middle of play too."""
    races = races_by_id(logs)
    return list(_broken_runs(races, journal)) or list(_wrong_answers(races, journal))


def races_by_id(logs):
    return {race.id: race for log in logs.values() for race in races_in(log)}


def disagreements(logs, views, now):
    """How the clients' views differ from the logs, and what the server still owes."""
    latest = {code: races_in(logs[code])[-1] for _, _, code, view in views if view}
    for name, player, code, view in views:
        if view is None:
            yield f"stuck: {name} is still waiting"
        elif (shown := _shown(view, player)) != (stored := _stored(latest[code], view, player)):
            yield f"diverged: {name} sees {shown}, and the log says {stored}"
    for race in latest.values():
        over = now > race.ends_at or all(run.ended for run in race.runs.values())
        if race.phase == "countdown" or (race.phase == "running" and over):
            yield f"stuck: race {race.id} is overdue in its {race.phase} phase"


def _broken_runs(races, journal):
    people = {player for _, player, _, _ in journal.sent}
    for race in races.values():
        if race.late_actions:
            yield f"late: race {race.id} took an action after its run had ended"
        for player, run in race.runs.items():
            seqs = [seq for seq, _, _ in run.actions]
            if len(set(seqs)) < len(seqs):
                yield f"doubled: {player} has action {Counter(seqs).most_common(1)[0][0]} twice in {race.id}"
            elif seqs != list(range(1, len(seqs) + 1)):
                yield f"missing: {player} has a gap in {race.id}"
            elif player in people and any(
                (race.id, player, *step[:2]) not in journal.sent for step in run.actions
            ):
                yield f"invented: {player} has an action in {race.id} that was never sent"
            else:
                try:
                    run.faces  # noqa: B018
                except (IllegalMoveError, IndexError) as error:
                    yield f"illegal: the run of {player} in {race.id} cannot be played: {error}"


def _wrong_answers(races, journal):
    def run_of(race, player):
        return races[race].runs.get(player) if race in races else None

    for ack in journal.acks:
        run = run_of(ack.race, ack.player)
        if run is None or ack.seq > len(run.actions) or run.actions[ack.seq - 1][1] != ack.action:
            yield f"missing: {ack} is not in the log"
        elif ack.card != (" ".join(run.cards_shown(ack.seq)) or None):
            yield f"card: {ack} names the wrong card"
    for race, player, seq, face in journal.boards:
        run = run_of(race, player)
        if run is None or seq > len(run.actions) or face != run.faces[seq]:
            yield f"board: {player} was shown at action {seq} of {race} as the log never had it"


def _wrong_results(races, evidence):
    for race in races.values():
        if race.phase == "called off":
            continue
        if race.closings != 1:
            yield f"result: race {race.id} was closed {race.closings} times"
        elif not race.daily:
            record = evidence.records.get(race.id) or {"players": []}
            timelines = {line["player"]: line["timeline"] for line in record["players"]}
            played = {who: [[ms, action] for _, action, ms in run.actions] for who, run in race.runs.items()}
            if result_of(record) != race.result or timelines != played:
                yield f"result: the record of race {race.id} is not what was played"
    for race, result in evidence.journal.results:
        if race not in races or result != races[race].result:
            yield f"result: a client was told another result for race {race}"


def _wrong_dailies(races, entries):
    attempts = [
        (race.daily, who, *run.best)
        for race in races.values()
        if race.daily
        for who, run in race.runs.items()
    ]
    for (date, player), count in Counter(attempt[:2] for attempt in attempts).items():
        if count > 1:
            yield f"daily: {player} had {count} attempts on {date}"
    listed = Counter((entry["date"], entry["player"], entry["home"], entry["time_ms"]) for entry in entries)
    yield from (f"daily: the attempt {attempt} has no entry" for attempt in Counter(attempts) - listed)
    yield from (f"daily: the entry {entry} has no attempt of its own" for entry in listed - Counter(attempts))


def _shown(view, me):
    shown = {"race": view["race"], "phase": view["phase"]}
    shown["away"] = [line["name"] for line in view["players"] if not line["connected"]]
    if view["phase"] == "running":
        # A racer is sent no progress of their own.
        others = [line for line in view["players"] if line["player"] != me]
        shown["counts"] = {line["player"]: (line["stock"], line["home"]) for line in others}
        shown["playing"] = {line["player"] for line in view["players"] if line["status"] == "playing"}
    if view["phase"] == "finished":
        shown["result"] = result_of(view)
    return shown | {
        "boards": {who: (board["seq"], face_of(board)) for who, board in _boards(view, me).items()}
    }


def _stored(race, view, me):
    stored = {"race": race.id, "phase": race.phase, "away": [], "boards": {}}
    if race.phase == "running":
        stored["counts"] = {player: run.faces[-1][2:] for player, run in race.runs.items() if player != me}
        stored["playing"] = {player for player, run in race.runs.items() if not run.ended}
    if race.phase == "finished":
        stored["result"] = race.result
    if race.phase in ("running", "finished"):
        runs = race.runs if "boards" in view else {me: race.runs[me]}
        stored["boards"] = {player: (len(run.actions), run.faces[-1]) for player, run in runs.items()}
    return stored


def _boards(view, me):
    return view.get("boards") or ({me: view["board"]} if view.get("board") else {})
