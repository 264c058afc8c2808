"""A player's latest attempts, and the days that they played and won, as parts of their record."""

from datetime import date

from impatience.daily.model.calendar import ONE_DAY
from impatience.players.store import PlayerStore, record_script
from impatience.protocol.documents import Attempt, RaceResult
from impatience.races.model import is_ranked_win
from impatience.runtime.storage.database import Database

DAYS_PLAYED = "played"
PARTS = ("attempts", DAYS_PLAYED, "won")
"""`attempts` is a hash. For each attempt it has the room's code, and a result that is empty until the end."""

_CLAIM, _BEGIN, _RECORD = (
    record_script(__file__, f"attempt_{name}") for name in ("claim", "begin", "record")
)


class AttemptStore:
    def __init__(self, database: Database, players: PlayerStore) -> None:
        self._database, self._players = database, players

    async def claim(self, player: str, day: date, variant: str, code: str) -> str:
        """The room code of this attempt: `code`, unless another was claimed first."""
        field, oldest_kept = _field(day, variant, "code"), str(day - ONE_DAY)
        return str(await self._players.change(_CLAIM, player, PARTS, field, code, oldest_kept))

    async def begin(self, player: str, day: date, variant: str) -> None:
        """Note that the attempt's room exists, so that it is not opened anew once it has expired."""
        await self._players.change(_BEGIN, player, PARTS, _field(day, variant, "result"))

    async def record(self, player: str, day: date, result: RaceResult) -> None:
        field, won = _field(day, result.variant, "result"), int(is_ranked_win(result))
        await self._players.change(_RECORD, player, PARTS, field, result.model_dump_json(), str(day), won)

    async def latest(self, player: str) -> dict[tuple[date, str], Attempt]:
        """The attempts that have begun, by day and game."""
        stored = await self._database.call(lambda redis: redis.hgetall(self._players.key(player, "attempts")))
        attempts = {}
        for field, code in sorted(stored.items()):
            day_text, variant, part = field.split()
            day = date.fromisoformat(day_text)
            text = stored.get(_field(day, variant, "result"))
            if part == "code" and text is not None:
                result = RaceResult.model_validate_json(text) if text else None
                attempts[day, variant] = Attempt(date=day, variant=variant, code=code, result=result)
        return attempts

    async def days(self, player: str) -> tuple[list[date], list[date]]:
        """The days played, and the days won."""
        played_key, won_key = (self._players.key(player, part) for part in (DAYS_PLAYED, "won"))
        played, won = await self._database.pipeline(
            lambda steps: steps.smembers(played_key).smembers(won_key)
        )
        return sorted(map(date.fromisoformat, played)), sorted(map(date.fromisoformat, won))


def _field(day: date, variant: str, part: str) -> str:
    return f"{day} {variant} {part}"
