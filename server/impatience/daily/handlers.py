"""Starting or resuming a daily attempt."""

import asyncio

from impatience.daily.attempts import Attempts
from impatience.deals import pool
from impatience.gateway.handlers import handles
from impatience.gateway.session import Session
from impatience.gateway.waits import Waits
from impatience.players.model import Player
from impatience.players.store import PlayerStore
from impatience.protocol import requests
from impatience.protocol.refusals import Refusal, require
from impatience.rooms.visits import Visits


class DailyHandlers:
    def __init__(self, attempts: Attempts, players: PlayerStore, visits: Visits, waits: Waits) -> None:
        self._attempts, self._players, self._visits, self._waits = attempts, players, visits, waits

    @handles(requests.Daily)
    async def daily(self, session: Session, request: requests.Daily) -> None:
        self._waits.call_off(session, lambda waiting: waiting.type == request.type)
        player = await self._players.visit(session.player)
        if await self._enter_attempt(session, player, request):
            return
        came_from = self._visits.current(session)

        async def wait_for_the_deal() -> None:
            while True:
                await asyncio.sleep(pool.RETRY_SECONDS)
                require(self._visits.current(session) in (None, came_from), Refusal.DAILY_CALLED_OFF)
                if await self._enter_attempt(session, player, request):
                    return

        self._waits.begin(session, request, wait_for_the_deal)

    async def _enter_attempt(self, session: Session, player: Player, request: requests.Daily) -> bool:
        """False while the deal is being found."""
        code = await self._attempts.room_code(player, request.variant)
        if code is not None:
            async with self._attempts.room(code) as room:
                await self._visits.join(session, room, player, request.id)
        return code is not None
