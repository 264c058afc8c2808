"""What happens to a tournament by itself, and when."""

import math
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from impatience.rooms.model.state import MAX_SEATS
from impatience.tournaments.model import commands
from impatience.tournaments.model.standings import standings
from impatience.tournaments.model.state import Round, RoundRoom, Score, Tournament, Weekly

ANNOUNCE_MS = 15 * 60_000
"""How long before its start a club's tournament is announced."""
WAIT_FOR_ENTRANTS_MS = 60 * 60_000
MOST_WEEKS_MISSED = 4
FURTHEST_MS = 366 * 86_400_000
_SEATING_MS, _SEATING_MS_EACH = 300, 8
"""A round's countdown waits this long, so that everyone is in their seat for all of it."""


def after_time_passes(tournament: Tournament, now: int) -> Tournament:
    """It starts at its time, or as soon after as it has two entrants. It ends once it has nobody to play."""
    starts_at = tournament.starts_at
    if tournament.ending or tournament.paused:
        return tournament
    if tournament.started_at is not None:
        is_played_out = not tournament.open_round and not _next_size(tournament)
        return replace(tournament, ending="played", next_round_at=None) if is_played_out else tournament
    if starts_at is None or now < starts_at:
        return tournament
    if len(tournament.with_status("in")) >= 2:
        return commands.start(tournament, now)
    return replace(tournament, ending="too_few") if now >= starts_at + WAIT_FOR_ENTRANTS_MS else tournament


def needs_announcing(tournament: Tournament, now: int) -> bool:
    is_coming = tournament.club and tournament.phase == "open" and not tournament.is_announced
    return bool(is_coming and tournament.starts_at is not None and now >= tournament.starts_at - ANNOUNCE_MS)


def needs_round(tournament: Tournament, now: int) -> bool:
    at = tournament.next_round_at
    return at is not None and at <= now and not tournament.paused and _next_size(tournament) > 0


def next_moment(tournament: Tournament, now: int) -> int | None:
    """When something may next be due, other than in a round."""
    moments = [tournament.next_round_at]
    if tournament.started_at is None and tournament.starts_at is not None:
        moments += [tournament.starts_at + ms for ms in (-ANNOUNCE_MS, 0, WAIT_FOR_ENTRANTS_MS)]
    return min((at for at in moments if at is not None and at > now), default=None)


def open_round(
    tournament: Tournament, number: int, seed: str, now: int, new_room: Callable[[], tuple[str, str]]
) -> Tournament:
    """Rooms are filled evenly, in the order of the standings. `new_room` gives a code and a race's id."""
    if len(tournament.rounds) != number - 1 or not needs_round(tournament, now):
        return tournament
    players = _next_players(tournament)
    count = math.ceil(len(players) / MAX_SEATS)
    rooms = tuple(
        RoundRoom(
            *new_room(), tuple(players[index * len(players) // count : (index + 1) * len(players) // count])
        )
        for index in range(count)
    )
    countdown_at = now + _SEATING_MS + _SEATING_MS_EACH * len(players)
    round_ = Round(number, number > tournament.planned_rounds, countdown_at, rooms, seed)
    return replace(tournament, rounds=(*tournament.rounds, round_), next_round_at=None)


def score_round(
    tournament: Tournament, number: int, scores: tuple[Score, ...], rated: dict[str, int]
) -> Tournament:
    """A cancelled round counts for nothing, or an organiser could stop it while ahead."""
    round_ = tournament.round_in_play
    if round_ is None or round_.number != number:
        return tournament
    scored = (
        replace(round_, scores=())
        if tournament.ending
        else replace(round_, scores=scores, rated_places=rated)
    )
    return replace(tournament, rounds=(*tournament.rounds[:-1], scored))


def settle_round(tournament: Tournament, number: int, now: int) -> Tournament:
    round_ = tournament.open_round
    if round_ is None or round_.number != number:
        return tournament
    settled = replace(
        tournament, rounds=(*tournament.rounds[:-1], replace(round_, seed=None, rated_places={}))
    )
    if settled.ending or not _next_size(settled):
        return replace(settled, ending=settled.ending or "played")
    return replace(settled, next_round_at=now + round(1000 * tournament.interval))


def next_week(tournament: Tournament, now: int, code_after: str) -> Tournament | None:
    """None if it does not repeat, or nobody has come for weeks."""
    weekly = tournament.weekly
    if weekly is None or tournament.starts_at is None:
        return None
    missed = weekly.missed + 1 if tournament.ending == "too_few" else 0
    if missed >= MOST_WEEKS_MISSED:
        return None
    # Adding days to a local time keeps the time of day when the clocks change.
    moment = datetime.fromtimestamp(tournament.starts_at / 1000, ZoneInfo(weekly.zone)) + timedelta(weeks=1)
    while moment.timestamp() * 1000 <= now:
        moment += timedelta(weeks=1)
    if moment.timestamp() * 1000 > now + FURTHEST_MS:
        return None
    return Tournament(
        weekly.next_code,
        tournament.name,
        tournament.organiser,
        tournament.options,
        tournament.planned_rounds,
        tournament.final,
        tournament.interval,
        starts_at=round(moment.timestamp() * 1000),
        club=tournament.club,
        weekly=Weekly(weekly.zone, code_after, missed),
    )


def _next_players(tournament: Tournament) -> list[str]:
    """In the order of the standings."""
    players = [each.player for each in standings(tournament) if tournament.entrants[each.player] == "in"]
    return players[: _next_size(tournament)]


def _next_size(tournament: Tournament) -> int:
    """How many are to play the next round: nobody, if there is to be none."""
    played, still_in = len(tournament.rounds), len(tournament.with_status("in"))
    if played < tournament.planned_rounds:
        return still_in
    has_final = played == tournament.planned_rounds and still_in >= 2
    return min(still_in, tournament.final or 0) if has_final else 0
