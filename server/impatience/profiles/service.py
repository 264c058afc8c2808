"""What a player is shown of their own play."""

from impatience.daily.model.calendar import ONE_DAY, day_at, streak_of
from impatience.daily.store.attempts import AttemptStore
from impatience.daily.store.leaderboards import LeaderboardStore
from impatience.history.store import HistoryStore
from impatience.leagues.service import Leagues
from impatience.players.mentions import Mentions
from impatience.players.store import PlayerStore
from impatience.protocol import replies
from impatience.ratings.store import RatingStore
from impatience.runtime.storage.clock import Clock
from impatience.tournaments.store import TournamentStore

_DAYS_OF_ENTRIES = 400
_TOURNAMENTS_SHOWN = 50


class Profiles:
    def __init__(
        self,
        players: PlayerStore,
        history: HistoryStore,
        attempts: AttemptStore,
        leaderboards: LeaderboardStore,
        ratings: RatingStore,
        leagues: Leagues,
        tournaments: TournamentStore,
        mentions: Mentions,
        clock: Clock,
    ) -> None:
        self._history, self._attempts, self._leagues, self._clock = history, attempts, leagues, clock
        self._tournaments, self._mentions = tournaments, mentions
        self._players, self._leaderboards, self._ratings = players, leaderboards, ratings

    async def of(self, player: str, *, with_entries: bool = False) -> replies.Profile:
        today = day_at(self._clock.now())
        attempts = [
            each for each in (await self._attempts.latest(player)).values() if each.date >= today - ONE_DAY
        ]
        ended, won = await self._attempts.days(player)
        # An attempt counts from its start, or a streak would look broken while one runs past midnight.
        played = sorted({*ended, *(attempt.date for attempt in attempts)})
        history = await self._history.read(player)
        return replies.Profile(
            today=today,
            attempts=attempts,
            streak=streak_of(played, today),
            played=played,
            won=won,
            best=history.best,
            recent=history.recent,
            leagues=await self._leagues.of_player(player),
            tournaments=await self._tournaments.summaries(
                (await self._mentions.codes(player))[:_TOURNAMENTS_SHOWN]
            ),
            ratings=await self._ratings.of_player(player),
            secured=await self._players.is_secured(player),
            entries=await self._leaderboards.entries_of(player, ended[-_DAYS_OF_ENTRIES:])
            if with_entries
            else None,
        )
