"""A player's one attempt at a daily deal, which is a solo room that starts by itself."""

import asyncio
import contextlib
from collections.abc import AsyncIterator

from impatience.app.node import Node
from impatience.daily.calendar import ONE_DAY, daily_on, day_at, options_on
from impatience.daily.deals import day_seed
from impatience.players.store import Guest
from impatience.protocol.codes import ATTEMPT_CODE_LENGTH, new_code
from impatience.protocol.diary import Attempt
from impatience.protocol.refusals import RefusedError
from impatience.rooms.live_room import LiveRoom
from impatience.runtime.errors import StoreError

_START_PAUSES = (0.001, 0.004, 0.015, 0.05, 0.2, 0.5, 1)


async def attempt_code(node: Node, guest: Guest, variant: str) -> str | None:
    """The room of the attempt that exists, or of a new one. None while today's deal is being found.

    Each step can be repeated, so the next request finishes what a crash or a second tab left half done.
    """
    context, diaries = node.context, node.context.store.diaries
    attempts, today = await diaries.attempts(guest.id), day_at(context.clock.now())
    # Someone who comes back just after midnight means the game that they are in the middle of.
    if (late := attempts.get((today - ONE_DAY, variant))) and await _is_running(node, late):
        return late.code
    if attempt := attempts.get((today, variant)):
        return attempt.code
    if await day_seed(context, variant, today) is None:
        return None
    code = await diaries.claim(guest.id, today, variant, new_code(ATTEMPT_CODE_LENGTH))
    await node.rooms.open(code, guest, options_on(today, variant), solo=True, daily=daily_on(today, variant))
    await diaries.begin(guest.id, today, variant)
    return code


@contextlib.asynccontextmanager
async def attempt_room(node: Node, code: str) -> AsyncIterator[LiveRoom]:
    """An attempt's room, once it is running or over."""
    try:
        async with node.rooms.use(code) as room:
            await _see_started(room)
            yield room
    except RefusedError as refusal:
        if refusal.code != "no_such_room":
            raise
        raise RefusedError("not_allowed", "You have played today's deal, and its room has closed.") from None


async def _is_running(node: Node, attempt: Attempt) -> bool:
    if attempt.result is None:
        with contextlib.suppress(RefusedError):
            async with attempt_room(node, attempt.code) as room:
                return room.state.race.phase == "running"
    return False


async def _see_started(room: LiveRoom) -> None:
    await room.replica.sync()
    # Redis stamps the countdown, and this node's clock can be a moment behind.
    for pause in _START_PAUSES:
        await room.keeper.settle()
        if room.state.race.phase in ("running", "finished"):
            return
        await asyncio.sleep(pause)
    raise StoreError("the attempt did not start")
