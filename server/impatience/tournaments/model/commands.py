"""What entrants and organisers can ask of a tournament. Who may ask is checked before."""

from dataclasses import replace

from impatience.protocol.refusals import Refusal, RefusedError, require
from impatience.protocol.terms import EntrantStatus
from impatience.tournaments.model.state import MOST_ENTRANTS, Tournament

_REMOVED_KEPT = 256


def enter(tournament: Tournament, player: str) -> Tournament:
    status = tournament.entrants.get(player)
    require(status != "removed", Refusal.REMOVED_FROM_TOURNAMENT)
    if status == "in":
        return tournament
    require(not tournament.ending, Refusal.TOURNAMENT_IS_OVER)
    if status is None:
        require(len(tournament.rounds) < tournament.planned_rounds, Refusal.NO_ROUNDS_LEFT)
        size = len(tournament.entrants) - len(tournament.with_status("removed"))
        require(size < MOST_ENTRANTS, Refusal.TOURNAMENT_FULL, most=MOST_ENTRANTS)
    return _with(tournament, player, "in")


def withdraw(tournament: Tournament, player: str) -> Tournament:
    """Someone who has had a round keeps their points, and can come back."""
    if tournament.entrants.get(player) != "in" or tournament.ending:
        return tournament
    if _has_had_a_round(tournament, player):
        return _with(tournament, player, "withdrawn")
    return replace(
        tournament, entrants={who: status for who, status in tournament.entrants.items() if who != player}
    )


def remove(tournament: Tournament, player: str) -> Tournament:
    """It bars someone who has not entered too, such as a spectator. Final standings stay as they are."""
    is_stranger = player not in tournament.entrants
    if tournament.ending or (is_stranger and len(tournament.with_status("removed")) >= _REMOVED_KEPT):
        return tournament
    return _with(tournament, player, "removed")


def ban(tournament: Tournament, player: str) -> Tournament:
    """The club keeps them out. Whoever has had no round leaves no mark, since a ban can be lifted."""
    return (
        remove(tournament, player) if _has_had_a_round(tournament, player) else withdraw(tournament, player)
    )


def check_removal(tournament: Tournament, player: str, by: str) -> None:
    round_ = tournament.round_in_play
    are_rivals = round_ and tournament.options.rated and round_.room_of(player) and round_.room_of(by)
    require(not are_rivals, Refusal.RIVAL_STAYS)


def start(tournament: Tournament, now: int) -> Tournament:
    require(not tournament.ending, Refusal.TOURNAMENT_IS_OVER)
    if tournament.started_at is not None:
        return tournament
    require(len(tournament.with_status("in")) >= 2, Refusal.TOO_FEW_ENTRANTS)
    return replace(tournament, started_at=now, next_round_at=now, paused=False)


def pause(tournament: Tournament, now: int, *, paused: bool) -> Tournament:
    """A round in play goes on. Resuming begins the interval afresh, so that people can gather."""
    require(not tournament.ending, Refusal.TOURNAMENT_IS_OVER)
    if tournament.paused == paused:
        return tournament
    next_round_at = tournament.next_round_at and now + round(1000 * tournament.interval)
    return replace(tournament, paused=paused, next_round_at=next_round_at)


def call_time(tournament: Tournament, number: int) -> Tournament:
    round_ = tournament.round_in_play
    if round_ is None or round_.number != number:
        raise RefusedError(Refusal.NO_ROUND_IN_PLAY)
    return replace(tournament, rounds=(*tournament.rounds[:-1], replace(round_, time_called=True)))


def cancel(tournament: Tournament) -> Tournament:
    return replace(tournament, ending=tournament.ending or "cancelled", next_round_at=None)


def stop_repeating(tournament: Tournament) -> Tournament:
    return replace(tournament, weekly=None)


def close(tournament: Tournament) -> Tournament:
    return replace(cancel(tournament), is_closed=True, weekly=None)


def _has_had_a_round(tournament: Tournament, player: str) -> bool:
    return any(round_.room_of(player) for round_ in tournament.rounds)


def _with(tournament: Tournament, player: str, status: EntrantStatus) -> Tournament:
    return replace(tournament, entrants=tournament.entrants | {player: status})
