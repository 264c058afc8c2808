"""Rates and counts, for each connection and each address. They are kept by each node for itself."""

import math
import time
from collections import Counter, OrderedDict

from impatience.protocol.refusals import RefusedError
from impatience.runtime.config import Config

BYTES_PER_TOKEN = 4096
"""A large answer takes long to make, so it counts as one more request for each so many bytes."""

_KEYS_REMEMBERED = 50_000
_CHAT_BURST = 8
_CROWD_CHATS_PER_SECOND = 3


class Bucket:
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
        """For work that is done already, and so can run into debt."""
        self._tokens -= tokens

    def _level(self) -> float:
        now = time.monotonic()
        self._tokens, self._at = min(self._tokens + (now - self._at) * self._per_second, self._burst), now
        return self._tokens


class Allowance:
    """A bucket for each key, such as an address."""

    def __init__(self, burst: float, per_second: float, refusal: str) -> None:
        self._burst, self._per_second, self._refusal = burst, per_second, refusal
        self._buckets: OrderedDict[str, Bucket] = OrderedDict()

    def spend(self, key: str) -> None:
        if not self._bucket(key).take():
            raise self.refusal()

    def charge(self, key: str, tokens: float) -> None:
        self._bucket(key).charge(tokens)

    def is_spent(self, key: str) -> bool:
        return key in self._buckets and not self._buckets[key].has()

    def refusal(self) -> RefusedError:
        return RefusedError("rate_limited", self._refusal)

    def forget_idle(self) -> None:
        """Drop the buckets that have filled up again."""
        while self._buckets and next(iter(self._buckets.values())).is_full():
            self._buckets.popitem(last=False)

    def _bucket(self, key: str) -> Bucket:
        bucket = self._buckets.pop(key, None) or Bucket(self._burst, self._per_second)
        self._buckets[key] = bucket
        if len(self._buckets) > _KEYS_REMEMBERED:
            self._buckets.popitem(last=False)
        return bucket


class Limits:
    def __init__(self, config: Config) -> None:
        self._config = config
        self._connections: Counter[str] = Counter()
        self._total = 0
        self._allowances: list[Allowance] = []
        hourly = self._hourly
        self.identities = hourly(
            config.identities_per_hour, "Too many new players have come from your address."
        )
        self.rooms = hourly(config.rooms_per_hour, "Too many rooms have been opened from your address.")
        self.leagues = hourly(config.leagues_per_hour, "Too many leagues have been made from your address.")
        self.wrong_codes = hourly(
            config.wrong_codes_per_hour, "Too many wrong codes have come from your address."
        )
        self.requests = self._allowance(
            config.requests_per_minute,
            config.requests_per_minute / 60,
            "Too many requests. Try again shortly.",
        )
        self.chat = self._allowance(_CHAT_BURST, config.chats_per_minute / 60, "You are chatting too fast.")
        self.crowd_chat = self._allowance(
            4 * _CHAT_BURST, _CROWD_CHATS_PER_SECOND, "The spectators' chat is busy. Try again in a moment."
        )

    def messages(self) -> Bucket | None:
        """A new connection's allowance, or None if there is no limit."""
        config = self._config
        return Bucket(config.message_burst, config.messages_per_second) if config.rate_limits else None

    def connect(self, address: str) -> None:
        config = self._config
        if self._total >= config.max_connections:
            raise RefusedError("unavailable", "The server is full. Try again shortly.")
        if config.rate_limits and self._connections[address] >= config.connections_per_address:
            raise RefusedError("rate_limited", "There are too many connections from your address.")
        self._connections[address] += 1
        self._total += 1

    def disconnect(self, address: str) -> None:
        self._total -= 1
        self._connections[address] -= 1
        if not self._connections[address]:
            del self._connections[address]

    async def forget_idle(self) -> None:
        for allowance in self._allowances:
            allowance.forget_idle()

    def _hourly(self, count: int, refusal: str) -> Allowance:
        return self._allowance(count, count / 3600, f"{refusal} Try again in a few minutes.")

    def _allowance(self, burst: int, per_second: float, refusal: str) -> Allowance:
        self._allowances.append(
            Allowance(burst if self._config.rate_limits else math.inf, per_second, refusal)
        )
        return self._allowances[-1]
