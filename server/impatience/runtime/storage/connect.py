"""From a URL to a client for a single Redis, a Cluster or a Sentinel's primary."""

import asyncio
import re
from typing import Any
from urllib.parse import parse_qsl, quote, unquote, urlencode, urlsplit, urlunsplit

from redis.asyncio import BlockingConnectionPool, Redis, RedisCluster
from redis.asyncio.connection import AbstractConnection
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import RedisError

from impatience.runtime.errors import StartupError, StoreError
from impatience.runtime.storage.failures import FAILURES, cause_of

TIMEOUT = 3.0
"""Seconds that any one call to Redis may take."""

_PART_TIMEOUT = 2.0
"""For one shard or one Sentinel, so that there is time left to notice which of them failed."""
_SENTINEL_PORT = 26379
_SENTINEL_URL = re.compile(
    r"(?P<scheme>rediss?)\+sentinel://(?P<login>.*@)?(?P<hosts>[^/?]+)"
    r"/(?P<name>[^/?]+)(?P<database>/[^?]*)?(\?(?P<query>.*))?",
    re.IGNORECASE,
)
_SEEDS_URL = re.compile(
    r"(?P<start>rediss?://([^/?]*@)?)(?P<hosts>[^/?@]*,[^/?@]*)(?P<end>[/?].*)?", re.IGNORECASE
)


def check(url: str) -> None:
    """Raises `StartupError` for a bad URL. It quotes none of it, since any part could be a password."""
    if re.search(r"://[^/?#]*[/?#].*@", url) and not url.startswith("unix:///"):
        raise StartupError(
            "the Redis URL is not valid. In a password, write / as %2F, ? as %3F, # as %23 and @ as %40."
        )
    try:
        if names_sentinels(url):
            others, _, primary = _sentinel_urls(url)
        else:
            primary, *others = seed_urls(url)
        for one in (*others, primary):
            settings_of(one)
        # The library takes any other path for database 0, or "/1/2" for 12.
        if not (primary.lower().startswith("unix:") or re.fullmatch(r"(/[0-9]*)?/?", urlsplit(primary).path)):
            raise StartupError(
                "the Redis URL is not valid. Its database must be a number, such as /0. "
                "To keep sites apart by name, set IMPATIENCE_KEY_PREFIX."
            )
    except (TypeError, RedisError):
        raise StartupError("the Redis URL is not valid. An option after its ? is unknown or wrong.") from None
    except ValueError:
        form = (
            "redis[s]+sentinel://[user:password@]host[:port][,host[:port]…]/name[/db]"
            if names_sentinels(url)
            else "redis[s]://[user:password@]host[:port][,host[:port]…][/db] or unix:///path"
        )
        raise StartupError(f"the Redis URL is not valid. Write it as {form}.") from None


def names_sentinels(url: str) -> bool:
    return "+sentinel://" in url.lower()


def seed_urls(url: str) -> list[str]:
    """A URL for each server that this one names, with the login and the options that they share."""
    parts = _SEEDS_URL.fullmatch(url)
    if parts is None:
        return [url]
    hosts = filter(None, map(str.strip, parts["hosts"].split(",")))
    return [f"{parts['start']}{host}{parts['end'] or ''}" for host in hosts]


def address_of(url: str) -> str:
    return urlsplit(url).netloc.rpartition("@")[2]


def without_secrets(url: str) -> str:
    scheme, _, rest = url.partition("://")
    return f"{scheme}://{rest.partition('?')[0].rpartition('@')[2]}"


def with_address(url: str, host: str, port: int | str) -> str:
    """The same URL, with its password and TLS options, for another server."""
    parts = urlsplit(url)
    login, at, _ = parts.netloc.rpartition("@")
    return urlunsplit(parts._replace(netloc=f"{login}{at}{f'[{host}]' if ':' in host else host}:{port}"))


def client_for(url: str) -> Redis:
    # `Database` puts one timeout around each call, which is far cheaper than one for each read and write.
    pool = BlockingConnectionPool.from_url(
        url, max_connections=32, timeout=None, socket_timeout=None, **_options(TIMEOUT)
    )
    return Redis.from_pool(pool)


def settings_of(url: str) -> AbstractConnection:
    """The URL as the library reads it. This checks its options, and opens nothing."""
    pool = client_for(url).connection_pool
    return pool.connection_class(**pool.connection_kwargs)


def cluster_for(url: str) -> RedisCluster:
    return RedisCluster.from_url(
        url,
        # The library looks for a shard's successor only if its own timeout is the one that fires.
        socket_timeout=_PART_TIMEOUT,
        # It cannot wait for a free connection, and each bucket of a sweep may need several.
        max_connections=2048,
        require_full_coverage=False,
        **_options(_PART_TIMEOUT),
    )


class Sentinels:
    """Knows where the primary is."""

    def __init__(self, url: str) -> None:
        urls, self._name, self._template = _sentinel_urls(url)
        self._clients = [client_for(one) for one in urls]

    async def primary_url(self) -> str:
        # A Sentinel that is cut off still names the old primary, so all are asked and the latest word wins.
        answers = await asyncio.gather(*map(self._ask, self._clients))
        known = [answer for answer in answers if not isinstance(answer, str)]
        if not known:
            raise StoreError(f"no Sentinel names a primary: {answers[0]}")
        return max(known)[1]

    async def aclose(self) -> None:
        await asyncio.gather(*(client.aclose() for client in self._clients), return_exceptions=True)

    async def _ask(self, sentinel: Any) -> tuple[int, str] | str:
        """The number of the latest failover and the primary's URL, or why the Sentinel did not say."""
        try:
            async with asyncio.timeout(_PART_TIMEOUT):
                state = await sentinel.execute_command("SENTINEL MASTER", self._name)
                # The state keeps the old address until every replica has followed.
                host, port = await sentinel.execute_command("SENTINEL GET-MASTER-ADDR-BY-NAME", self._name)
        except FAILURES as error:
            return cause_of(error)
        return int(state["config-epoch"]), with_address(self._template, host, port)


def _options(connect_timeout: float) -> dict[str, Any]:
    # A retry inside the library could run a write twice. Callers decide what is safe to repeat.
    return {
        "decode_responses": True,
        "retry": Retry(NoBackoff(), 0),
        "socket_connect_timeout": connect_timeout,
    }


def _sentinel_urls(url: str) -> tuple[list[str], str, str]:
    """Each Sentinel's own URL, the primary's name, and the primary's URL but for its address."""
    parts = _SENTINEL_URL.fullmatch(url)
    if parts is None:
        raise ValueError
    scheme, options = parts["scheme"].lower(), dict(parse_qsl(parts["query"] or ""))
    user, password = (quote(options.pop(f"sentinel_{key}", ""), safe="") for key in ("username", "password"))
    tls = urlencode({key: value for key, value in options.items() if key.startswith("ssl_")})
    sentinels = [
        with_address(f"{scheme}://{user}:{password}@?{tls}", host.hostname or "", host.port or _SENTINEL_PORT)
        for host in (urlsplit(f"//{host.strip()}") for host in parts["hosts"].split(",") if host.strip())
    ]
    if not sentinels:
        raise ValueError
    template = f"{scheme}://{parts['login'] or ''}primary{parts['database'] or ''}?{urlencode(options)}"
    return sentinels, unquote(parts["name"]), template
