"""From a URL to a client for a single Redis, a Cluster or a Sentinel's primary."""

from typing import Any
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit, urlunsplit

from redis.asyncio import BlockingConnectionPool, Redis, RedisCluster, Sentinel
from redis.asyncio.connection import parse_url
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

TIMEOUT = 3.0
"""Seconds that any one call to Redis may take."""

_SENTINEL_PORT = 26379


def _options() -> dict[str, Any]:
    # A retry inside the library could run a write twice. Callers decide what is safe to repeat.
    return {"decode_responses": True, "retry": Retry(NoBackoff(), 0), "socket_connect_timeout": TIMEOUT}


def client_for(url: str) -> Redis:
    if urlsplit(url).scheme.endswith("+sentinel"):
        return _sentinel_primary(url)
    # `Database` puts one timeout around each call, which is far cheaper than one for each read and write.
    pool = BlockingConnectionPool.from_url(
        url, max_connections=32, timeout=None, socket_timeout=None, **_options()
    )
    return Redis.from_pool(pool)


def cluster_for(url: str) -> RedisCluster:
    return RedisCluster.from_url(url, socket_timeout=TIMEOUT, **_options())


def with_address(url: str, host: str, port: int) -> str:
    """The same URL, with its password and TLS options, for another node of a cluster."""
    parts = urlsplit(url)
    login, at, _ = parts.netloc.rpartition("@")
    return urlunsplit(parts._replace(netloc=f"{login}{at}{f'[{host}]' if ':' in host else host}:{port}"))


def without_secrets(url: str) -> str:
    scheme, _, rest = url.partition("://")
    return f"{scheme}://{rest.rpartition('@')[2].partition('?')[0]}" if rest else "that address"


def _sentinel_primary(url: str) -> Redis:
    """Reads `redis[s]+sentinel://[user:password@]host[:port][,host[:port]…]/name[/db][?options]`."""
    parts = urlsplit(url)
    login, at, hosts = parts.netloc.rpartition("@")
    name, _, number = parts.path.strip("/").partition("/")
    if not name:
        raise ValueError("a Sentinel URL ends with the primary's name")
    query = dict(parse_qsl(parts.query))
    sentinel_login = {key: query.pop(f"sentinel_{key}", None) for key in ("username", "password")}
    scheme = parts.scheme.removesuffix("+sentinel")
    options: dict[str, Any] = dict(parse_url(f"{scheme}://{login}{at}primary/{number}?{urlencode(query)}"))
    del options["host"]
    if options.pop("connection_class", None):
        options["ssl"] = True
    tls = {key: value for key, value in options.items() if key.startswith("ssl")}
    addresses = [urlsplit(f"//{host}") for host in hosts.split(",")]
    sentinel = Sentinel(
        [(address.hostname or "", address.port or _SENTINEL_PORT) for address in addresses],
        sentinel_kwargs=_options()
        | tls
        | sentinel_login
        | {"socket_timeout": 0.5, "socket_connect_timeout": 0.5},
    )
    primary: Redis = sentinel.master_for(unquote(name), max_connections=2**16, **_options(), **options)
    return primary
