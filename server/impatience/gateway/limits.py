"""Rates and counts, for each connection and each address. Each node counts for itself."""

import contextlib
import math
import time
from collections import Counter, OrderedDict
from collections.abc import Iterator

from impatience.protocol.refusals import Refusal, RefusedError, require
from impatience.runtime.config import Config

BYTES_PER_TOKEN = 4096
"""A large answer takes long to make, so it counts as one more request for each so many bytes."""
MOST_FOR_AN_ANSWER = 16
"""Past this many tokens an answer is a race's record, which is made once for a whole room to fetch."""

_KEYS_REMEMBERED = 50_000
_LOOP_BURST_SECONDS = 0.01
_LOOP_SHARE = 0.02
_LONGEST_LOOP_BURST_SECONDS = 0.02
_LARGEST_LOOP_SHARE = 0.1
_CHAT_BURST = 8
_EXPORTS_PER_HOUR = 10
_SPECTATOR_CHATS_PER_SECOND = 3


class TokenBucket:
    """Allows `burst` at once, and `per_second` from then on."""

    __slots__ = ("_at", "_burst", "_per_second", "_tokens")

    def __init__(self, burst: float, per_second: float) -> None:
        self._burst, self._per_second = burst, per_second
        self._tokens, self._at = burst, time.monotonic()

    def has(self) -> bool:
        return self._level() >= 1

    def is_full(self) -> bool:
        return self._level() >= self._burst

    def take(self) -> bool:
        allowed = self.has()
        self._tokens -= allowed
        return allowed

    def charge(self, tokens: float) -> None:
        """Unlike `take`, this can run into debt."""
        self._tokens = self._level() - tokens

    def book(self, tokens: float) -> float:
        """Charge, and give the seconds until the debt is paid off."""
        self._tokens = level = self._level() - tokens
        return -level / self._per_second if level < 0 else 0

    def seconds_in_debt(self) -> float:
        """How long until the debt is paid off, or 0 if there is none."""
        return max(-self._level(), 0) / self._per_second

    def _level(self) -> float:
        now = time.monotonic()
        self._tokens, self._at = min(self._tokens + (now - self._at) * self._per_second, self._burst), now
        return self._tokens


class Allowance:
    """A bucket for each key, such as an address."""

    def __init__(self, burst: float, per_second: float, refusal: Refusal) -> None:
        self._burst, self._per_second, self._refusal = burst, per_second, refusal
        self._buckets: OrderedDict[str, TokenBucket] = OrderedDict()

    def spend(self, key: str) -> None:
        if not self._bucket(key).take():
            raise self.refusal()

    def charge(self, key: str, tokens: float) -> None:
        self._bucket(key).charge(tokens)

    def surcharge(self, key: str, tokens: int) -> None:
        """For a request that was let in, and turns out to be heavy. Call it before the heavy part.

        Requests that came together were all let in before any had paid, so one that finds a debt is refused.
        """
        if tokens:
            if self.is_in_debt(key):
                raise self.refusal()
            self.charge(key, tokens)

    def is_in_debt(self, key: str) -> bool:
        return self.seconds_in_debt(key) > 0

    def seconds_in_debt(self, key: str) -> float:
        return self._buckets[key].seconds_in_debt() if key in self._buckets else 0

    def is_spent(self, key: str) -> bool:
        return key in self._buckets and not self._buckets[key].has()

    @contextlib.contextmanager
    def guessing(self, key: str) -> Iterator[None]:
        """A refusal in the block costs one. Whoever has guessed too much is refused, right or wrong."""
        self.check(key)
        try:
            yield
        except RefusedError:
            self.spend(key)
            raise

    def check(self, key: str) -> None:
        """Refuse if the allowance is spent, and take nothing from it."""
        if self.is_spent(key):
            raise self.refusal()

    def refusal(self) -> RefusedError:
        return RefusedError(self._refusal)

    def forget_idle(self) -> None:
        """Drop the buckets that have filled up again."""
        while self._buckets and next(iter(self._buckets.values())).is_full():
            self._buckets.popitem(last=False)

    def _bucket(self, key: str) -> TokenBucket:
        bucket = self._buckets.pop(key, None) or TokenBucket(self._burst, self._per_second)
        self._buckets[key] = bucket
        if len(self._buckets) > _KEYS_REMEMBERED:
            self._buckets.popitem(last=False)
        return bucket


def tokens_for_answer(size: int) -> int:
    return min(size // BYTES_PER_TOKEN, MOST_FOR_AN_ANSWER)


class Limits:
    def __init__(self, config: Config) -> None:
        self._config, self.are_on = config, config.rate_limits
        self._connections: Counter[str] = Counter()
        self._total = 0
        self._allowances: list[Allowance] = []
        self.identities = self._hourly(config.identities_per_hour, Refusal.TOO_MANY_PLAYERS)
        self.rooms = self._hourly(config.rooms_per_hour, Refusal.TOO_MANY_ROOMS)
        self.leagues = self._hourly(config.leagues_per_hour, Refusal.TOO_MANY_LEAGUES)
        self.tournaments = self._hourly(config.tournaments_per_hour, Refusal.TOO_MANY_TOURNAMENTS)
        self.wrong_codes = self._hourly(config.wrong_codes_per_hour, Refusal.TOO_MANY_WRONG_CODES)
        self.exports = self._hourly(_EXPORTS_PER_HOUR, Refusal.TOO_MANY_EXPORTS)
        """For each player. An export reads every room that they have been in."""
        self.requests = self._allowance(
            config.requests_per_minute, config.requests_per_minute / 60, Refusal.TOO_MANY_REQUESTS
        )
        self.loop_seconds = self._allowance(_LOOP_BURST_SECONDS, _LOOP_SHARE, Refusal.TOO_MANY_REQUESTS)
        """The event loop's time that an address has without waiting for others. See `Pacer`."""
        self.loop_share = self._allowance(
            _LONGEST_LOOP_BURST_SECONDS, _LARGEST_LOOP_SHARE, Refusal.TOO_MANY_REQUESTS
        )
        """The most of it that an address has, unless it is alone."""
        self.chat = self._allowance(_CHAT_BURST, config.chats_per_minute / 60, Refusal.CHATTING_TOO_FAST)
        self.spectator_chat = self._allowance(
            4 * _CHAT_BURST, _SPECTATOR_CHATS_PER_SECOND, Refusal.SPECTATOR_CHAT_BUSY
        )

    def message_allowance(self) -> TokenBucket | None:
        """A new connection's allowance, or None if there is no limit."""
        config = self._config
        return TokenBucket(config.message_burst, config.messages_per_second) if config.rate_limits else None

    def connect(self, address: str) -> None:
        config = self._config
        require(self._total < config.max_connections, Refusal.SERVER_FULL)
        if config.rate_limits:
            require(self._connections[address] < config.connections_per_address, Refusal.TOO_MANY_CONNECTIONS)
        self._connections[address] += 1
        self._total += 1

    def disconnect(self, address: str) -> None:
        self._total -= 1
        self._connections[address] -= 1
        if not self._connections[address]:
            del self._connections[address]

    def is_alone(self, address: str) -> bool:
        """Whether no other address has a socket."""
        return self._connections[address] == self._total

    async def forget_idle(self) -> None:
        for allowance in self._allowances:
            allowance.forget_idle()

    def _hourly(self, count: int, refusal: Refusal) -> Allowance:
        return self._allowance(count, count / 3600, refusal)

    def _allowance(self, burst: float, per_second: float, refusal: Refusal) -> Allowance:
        self._allowances.append(
            Allowance(burst if self._config.rate_limits else math.inf, per_second, refusal)
        )
        return self._allowances[-1]
