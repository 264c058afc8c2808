"""What a chat app shows for a link: the event's name, and never a result or a card."""

import asyncio
import contextlib
import re
from datetime import UTC, datetime

from impatience.app.web_client.pages import Preview
from impatience.engine import VARIANTS
from impatience.gateway.limits import Limits
from impatience.leagues.service import Leagues
from impatience.protocol.codes import parse_code
from impatience.protocol.refusals import Refusal, RefusedError
from impatience.races.records import Records
from impatience.rooms.registry import RoomRegistry
from impatience.runtime.errors import StoreError
from impatience.tournaments.service import Tournaments

_PATIENCE_SECONDS = 0.25
"""A player is waiting for the same page."""
_LINK = re.compile(r"/(t|l|r|w|replay|ghost)/(\w+)", re.IGNORECASE)


class Previews:
    def __init__(
        self,
        tournaments: Tournaments,
        leagues: Leagues,
        rooms: RoomRegistry,
        records: Records,
        limits: Limits,
    ) -> None:
        self._tournaments, self._leagues, self._rooms, self._records = tournaments, leagues, rooms, records
        self._limits = limits

    async def of(self, path: str, address: str) -> Preview | None:
        if link := _LINK.match(path):
            read = {"t": self._tournament, "l": self._club, "r": self._room, "w": self._room}
            with contextlib.suppress(RefusedError, StoreError, TimeoutError):
                self._limits.requests.spend(address)
                async with asyncio.timeout(_PATIENCE_SECONDS):
                    return await read.get(link[1].lower(), self._race)(link[2], address)
        return None

    async def _tournament(self, code: str, address: str) -> Preview:
        tournament = await self._tournaments.look_up(code, address)
        about = f"A tournament of {VARIANTS[tournament.options.variant].name}"
        if starts_at := tournament.started_at or tournament.starts_at:
            about += f", {datetime.fromtimestamp(starts_at / 1000, UTC):%a %d %b %Y, %H:%M} UTC"
        return Preview(tournament.name, f"{about}.")

    async def _club(self, code: str, address: str) -> Preview:
        return Preview((await self._leagues.look_up(code, address)).name, "A solitaire club on Impatience.")

    async def _room(self, code: str, address: str) -> Preview:
        self._limits.wrong_codes.check(address)
        try:
            async with self._rooms.use(await self._rooms.code_behind(parse_code(code) or "")) as room:
                game = VARIANTS[room.state.options.variant].name
        except RefusedError as refusal:
            if refusal.why is Refusal.NO_SUCH_ROOM:
                self._limits.wrong_codes.spend(address)
            raise
        return Preview(f"A race of {game}", "Everyone gets the same deal at the same moment. No sign-up.")

    async def _race(self, race: str, address: str) -> Preview:
        record = (await self._records.open(race.lower(), address)).summary
        day = datetime.fromtimestamp(record.started_at / 1000, UTC)
        return Preview(
            f"A race of {VARIANTS[record.variant].name}", f"Played on {day:%d %b %Y}. See how it went."
        )
