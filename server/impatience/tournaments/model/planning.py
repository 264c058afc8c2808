"""A new tournament, from what its organiser asks for."""

from dataclasses import replace

from impatience.protocol.refusals import Refusal, RefusedError, require
from impatience.protocol.requests import CreateTournament
from impatience.rooms.model.options import Options
from impatience.rooms.model.policy import ROUND
from impatience.tournaments.model.schedule import FURTHEST_MS, WAIT_FOR_ENTRANTS_MS
from impatience.tournaments.model.state import Tournament, Weekly


def plan(
    request: CreateTournament, organiser: str, club: str | None, now: int, codes: list[str]
) -> Tournament:
    """`codes` are its own, and next week's."""
    starts_at = None if request.starts_at is None else round(request.starts_at)
    require(
        starts_at is None or -WAIT_FOR_ENTRANTS_MS < starts_at - now < FURTHEST_MS, Refusal.WRONG_START_TIME
    )
    require(not request.weekly or (club and starts_at), Refusal.WEEKLY_NEEDS_CLUB)
    return Tournament(
        codes[0],
        request.name,
        organiser,
        _options(request),
        request.rounds,
        request.final,
        request.interval,
        starts_at,
        club,
        Weekly(request.zone, codes[1]) if request.weekly else None,
    )


def _options(request: CreateTournament) -> Options:
    """It is rated unless it says otherwise, or its settings rule that out."""
    require(request.seed is None, Refusal.TOURNAMENT_DEALS_ARE_SECRET)
    asked = replace(Options.defaults(request.variant, ROUND), **request.changes())
    options = replace(asked, listed=False, locked=False)
    conflict = options.why_not_rated()
    if conflict and request.rated:
        raise RefusedError(conflict)
    return replace(options, rated=False) if conflict else options
