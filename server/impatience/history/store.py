"""Each player's own record: daily attempts, days played, best times, recent races and leagues.

These keys share the player's hash tag, so every write checks in the same script that the player still exists.
"""

from dataclasses import dataclass
from datetime import date
from typing import Any

from impatience.daily.calendar import ONE_DAY
from impatience.protocol.diary import Attempt, Played
from impatience.protocol.refusals import ForgottenError
from impatience.runtime.storage.database import Database, Script

_CLAIM, _BEGIN, _RECORD, _LEAGUE = map(
    Script.load, ("attempt_claim", "attempt_begin", "record", "add_membership")
)

RECENT_KEPT = 50


@dataclass(frozen=True, slots=True)
class Diary:
    played: list[date]
    won: list[date]
    best: list[Played]
    recent: list[Played]


class DiaryStore:
    def __init__(self, database: Database) -> None:
        self._database, self._key = database, database.keys.player

    async def claim(self, player: str, day: date, variant: str, code: str) -> str:
        """The room code of this attempt: `code`, unless another was claimed first."""
        keys = [self._key(player, "name"), self._key(player, "attempts")]
        claimed: str | None = await self._database.script(
            _CLAIM, keys, _field(day, variant, "code"), code, str(day - ONE_DAY)
        )
        if claimed is None:
            raise ForgottenError
        return claimed

    async def begin(self, player: str, day: date, variant: str) -> None:
        """Note that the attempt's room exists, so that it is not opened anew once it has expired."""
        fields = _field(day, variant, "code"), _field(day, variant, "result")
        await self._database.script(_BEGIN, [self._key(player, "attempts")], *fields)

    async def attempts(self, player: str) -> dict[tuple[date, str], Attempt]:
        """The latest attempts that have begun, by day and variant."""
        stored = await self._database.call(lambda redis: redis.hgetall(self._key(player, "attempts")))
        attempts = {}
        for field, code in sorted(stored.items()):
            text, variant, part = field.split()
            day = date.fromisoformat(text)
            line = stored.get(_field(day, variant, "result"))
            if part == "code" and line is not None:
                result = Played.model_validate_json(line) if line else None
                attempts[day, variant] = Attempt(date=day, variant=variant, code=code, result=result)
        return attempts

    async def record(self, player: str, played: Played) -> bool:
        """False, with nothing written, if the player no longer exists."""
        keys = [self._key(player, part) for part in ("name", "recent", "best", "attempts", "played", "won")]
        day = played.daily
        return bool(
            await self._database.script(
                _RECORD,
                keys,
                played.model_dump_json(),
                played.started_at,
                RECENT_KEPT,
                f"{played.variant} {played.kind}" if played.is_ranked_win else "",
                str(day or ""),
                _field(day, played.variant, "result") if day else "",
            )
        )

    async def read(self, player: str) -> Diary:
        async def read(redis: Any) -> Any:
            steps = redis.pipeline(transaction=False)
            steps.smembers(self._key(player, "played")).smembers(self._key(player, "won"))
            steps.hvals(self._key(player, "best")).zrange(self._key(player, "recent"), 0, -1)
            return await steps.execute()

        played, won, best, recent = await self._database.call(read)
        return Diary(
            played=sorted(map(date.fromisoformat, played)),
            won=sorted(map(date.fromisoformat, won)),
            best=[Played.model_validate_json(line) for line in sorted(best)],
            recent=[Played.model_validate_json(line) for line in reversed(recent)],
        )

    async def leagues(self, player: str) -> list[str]:
        return list(await self._database.command("SMEMBERS", self._key(player, "leagues")))

    async def add_league(self, player: str, code: str, most: int) -> bool:
        """False if the player is in `most` other leagues."""
        keys = [self._key(player, "name"), self._key(player, "leagues")]
        outcome = await self._database.script(_LEAGUE, keys, code, most)
        if outcome == "gone":
            raise ForgottenError
        return bool(outcome == "done")

    async def drop_league(self, player: str, code: str) -> None:
        await self._database.command("SREM", self._key(player, "leagues"), code)


def _field(day: date, variant: str, part: str) -> str:
    return f"{day} {variant} {part}"
