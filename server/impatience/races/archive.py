"""Finished races, for whoever may see them."""

from impatience.protocol import frames
from impatience.protocol.documents import RaceRecord, RunRecord
from impatience.protocol.refusals import RefusedError
from impatience.protocol.text import numbered
from impatience.rooms.model.visibility import seed_is_public
from impatience.runtime.context import Context


async def public_record(context: Context, race: str) -> RaceRecord:
    """The one way to a race's record: replays, ghosts and reviews all start here."""
    archived = await context.store.races.find(race)
    if archived is None:
        raise RefusedError("not_found", "There is no such race. Its record may have expired.")
    if archived.record is None:
        raise RefusedError("not_allowed", "This race is not over, so its deal is still secret.")
    if not seed_is_public(archived.daily, context.clock.now()):
        raise RefusedError("not_allowed", "This daily deal stays secret until its day has closed.")
    await _add_names(context, archived.record.players)
    return archived.record


async def _add_names(context: Context, runs: list[RunRecord]) -> None:
    """A stored record holds no person's name, so that a rename or a deletion reaches it."""
    names = await context.store.players.names(run.player for run in runs if not run.name)
    for run in runs:
        run.name = run.name or numbered(names[run.player], [other.name for other in runs])


def run_of(record: RaceRecord, player: str) -> RunRecord:
    for run in record.players:
        if run.player == player:
            return run
    raise RefusedError("not_found", "That player was not in this race.")


async def past_ack(context: Context, race: str, player: str, seq: int, action: str) -> bytes | None:
    """The `ack` that this action got in a race that is over, or None if it was never accepted."""
    try:
        record = await public_record(context, race)
        actions = [taken for _, taken in run_of(record, player).timeline[:seq]]
    except RefusedError:
        return None
    if actions[seq - 1 :] != [action]:
        return None
    standing: list[str] = []
    for taken in actions:
        if taken == "undo":
            standing.pop()
        elif taken == "restart":
            standing.clear()
        else:
            standing.append(taken)
    return frames.ack(race, seq, record.stock[standing.count("draw") - 1] if action == "draw" else None)
