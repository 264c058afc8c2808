"""Finished races, with records of any size."""

from impatience.races.model import Play
from tests.support.races import race


async def finished_race(server, count=2, variant="big-forty", **settings):
    """The racers, who have all given up at once, and the race's id."""
    racers = await race(server, count, variant, **settings)
    for racer in racers:
        await racer.finish()
    for racer in racers:
        await racer.phase("finished")
    return racers, racers[0].room["race"]


async def lengthen(server, race_id, actions):
    """Save the race's record again, as if each racer had drawn and undone for so many actions."""
    summary = (await server.node.records.open(race_id, "")).summary
    timeline = [(1000 * seq, "undo" if seq % 2 else "draw") for seq in range(actions)]
    await server.node.stores.archive.save(summary, [Play([], timeline) for _ in summary.players], None)
