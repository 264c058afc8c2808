"""What is kept of a race whose runs have all ended."""

from collections.abc import Iterator
from dataclasses import asdict
from datetime import date

from impatience.engine import commitment, deal
from impatience.protocol.documents import GhostRecord, RaceRecord, RaceResult, RunRecord
from impatience.protocol.terms import GradeChoice, RaceKind
from impatience.races.model import Play, RaceFinished
from impatience.races.pace import too_fast
from impatience.races.run import Run
from impatience.rooms.model import rated, standings
from impatience.rooms.model.state import Race, Room

_PLAYED_BY_A_PROGRAM = "A program's results go on no leaderboard."


def summary(room: Room) -> RaceRecord:
    """The record but for its `plays`. It holds the seed. Hand it out only if `seed_is_public`."""
    race, seed = room.race, room.seed
    assert seed is not None
    dealt, place_of = deal(room.options.variant, seed), standings.places(room)
    winners, ghost = standings.winners(room), None
    if room.ghost and room.ghost_result:
        ghost = GhostRecord(**asdict(room.ghost), **asdict(room.ghost_result))
    players = [
        RunRecord(
            player=player,
            name=run.name,
            bot=run.bot,
            program=run.program,
            status=run.status,
            place=place_of[player],
            home=run.best_home,
            time_ms=run.best_ms,
            ended_ms=run.ended_ms or 0,
            moves=[],
            timeline=[],
            removed=player in race.removed,
            cut_short=player in race.cut_short,
            winner=player in winners,
        )
        for player, run in race.runs.items()
    ]
    return RaceRecord(
        race=race.id,
        variant=room.options.variant,
        seed=seed,
        commitment=commitment(seed),
        deal=room.deal_state,
        grade=_grade(room),
        undo=room.options.undo,
        daily=room.daily.date if room.daily else None,
        started_at=race.starts_at or 0,
        duration_ms=max((player.ended_ms for player in players), default=0),
        paused_ms=race.paused_ms,
        tableau=[list(pile) for pile in dealt.tableau],
        stock=list(dealt.stock),
        players=players,
        ghost=ghost,
        practice=room.practice.origin if room.practice else None,
        rated=rated.is_rated(room),
        rated_as=race.rated_as,
    )


def plays(race: Race) -> Iterator[Play]:
    for run in race.runs.values():
        yield Play([move.text for move in run.game.history], run.timeline())


def race_finished(room: Room, fastest_action_ms: int) -> RaceFinished:
    race, kind, place_of = room.race, _counts_as(room), standings.places(room)
    results = {
        player: RaceResult(
            race=race.id,
            variant=room.options.variant,
            kind=kind,
            daily=date.fromisoformat(room.daily.date) if room.daily else None,
            started_at=race.starts_at or 0,
            status=run.status,
            place=place_of[player],
            racers=len(place_of),
            home=run.best_home,
            time_ms=run.best_ms,
            paused=race.paused_ms > 0,
            left_off=_why_left_off(run, kind, fastest_action_ms),
            program=run.program,
        )
        for player, run in race.runs.items()
        if not run.bot and not room.practice
    }
    return RaceFinished(
        race.id,
        results,
        grade=_grade(room),
        aided=room.policy.allows("hint") or room.options.undo == "free",
        idle=[player for player in results if not race.runs[player].seq],
        removed=list(race.removed),
        rated_places=rated.rated_places(
            [race],
            {who: place for who, place in place_of.items() if who not in race.removed},
            fastest_action_ms,
        )
        if rated.is_rated(room) and not race.rated_as
        else {},
        club=room.patron.code if room.patron and room.patron.kind == "club" else None,
        deal=commitment(room.seed or "")[:16],
    )


def left_off(finished: RaceFinished) -> str | None:
    """Why a daily attempt is on no leaderboard."""
    return next((result.left_off for result in finished.results.values() if result.daily), None)


def _why_left_off(run: Run, kind: RaceKind, fastest_action_ms: int) -> str | None:
    if kind == "daily" and run.program:
        return _PLAYED_BY_A_PROGRAM
    return None if kind == "known" else too_fast(run, fastest_action_ms)


def _grade(room: Room) -> GradeChoice | None:
    return None if room.deal_state == "known" else room.options.grade


def _counts_as(room: Room) -> RaceKind:
    if room.policy.counts_as:
        return room.policy.counts_as
    if room.deal_state == "known":
        return "known"
    return "race" if len(room.race.runs) > 1 else "solo"
