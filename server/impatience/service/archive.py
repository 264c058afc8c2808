"""Finished races, for whoever may see them."""

from impatience.protocol.documents import RaceRecord, RunRecord
from impatience.race.refusal import RefusedError
from impatience.race.visibility import seed_is_public
from impatience.service.context import Context


async def public_record(context: Context, race: str) -> RaceRecord:
    """The one way to a race's record: replays, ghosts and reviews all start here."""
    archived = await context.store.races.find(race)
    if archived is None:
        raise RefusedError("not_found", "There is no such race. Its record may have expired.")
    if archived.record is None:
        raise RefusedError("not_allowed", "This race is not over, so its deal is still secret.")
    if not seed_is_public(archived.daily, context.clock.now()):
        raise RefusedError("not_allowed", "This daily deal stays secret until its day has closed.")
    return archived.record


def run_of(record: RaceRecord, player: str) -> RunRecord:
    for run in record.players:
        if run.player == player:
            return run
    raise RefusedError("not_found", "That player was not in this race.")
