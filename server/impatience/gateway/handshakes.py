"""Who may open a socket, and what the host is told when their proxy is set up wrongly."""

import logging

from impatience.gateway import proxies
from impatience.gateway.addresses import client_address, is_trusted, without_base
from impatience.gateway.callers import own_origins
from impatience.protocol.links import SOCKET_PATH
from impatience.protocol.refusals import Refusal, RefusedError
from impatience.runtime.config import Config
from impatience.runtime.occasional_log import OccasionalLog
from impatience.runtime.urls import origin_of

log = logging.getLogger(__name__)

_LONGEST_FACT = 100


class Handshakes:
    def __init__(self, config: Config) -> None:
        self._config = config
        # Strangers can cause these lines too.
        self._refusals = OccasionalLog(log, logging.WARNING)
        self._has_warned_of_proxy = False

    def admit(self, target: str, header: proxies.HeaderValues, peer: str) -> str:
        """The address that the client's limits count against. Raises `RefusedError`."""
        self._check_path(target.partition("?")[0])
        self._check_origins(header)
        if not self._has_warned_of_proxy:
            self._check_proxy(header, peer)
        return client_address(peer, proxies.hops(header), self._config)

    def _check_path(self, path: str) -> None:
        if without_base(path, self._config.base_path) != SOCKET_PATH:
            raise RefusedError(Refusal.NO_SUCH_ROUTE)

    def _check_origins(self, header: proxies.HeaderValues) -> None:
        """Pages from other sites may not open sockets. Programs send no Origin, and may."""
        for origin in header("Origin"):
            if origin_of(origin) not in {*own_origins(header, self._config), *self._config.allowed_origins}:
                self._refusals.write(
                    "A page of another origin was refused a socket. If that is this site, set "
                    "IMPATIENCE_PUBLIC_URL to it. If it is a friend, add it to IMPATIENCE_ALLOWED_ORIGINS.",
                    origin=(origin_of(origin) or origin)[:_LONGEST_FACT],
                    host="".join(proxies.hosts(header)[:1])[:_LONGEST_FACT],
                )
                raise RefusedError(Refusal.FOREIGN_ORIGIN)

    def _check_proxy(self, header: proxies.HeaderValues, peer: str) -> None:
        address, hops = proxies.parse_address(peer), proxies.hops(header)
        if not (address and self._config.rate_limits and proxies.shows_a_proxy(header)):
            return
        if is_trusted(address, self._config):
            if hops and proxies.parse_address(hops[-1]):
                return
            remedy = "Have it put each client's address in X-Forwarded-For."
        elif address.is_global:
            return  # More likely the player's own proxy than the host's.
        else:
            remedy = "Add its address to IMPATIENCE_TRUSTED_PROXIES."
        self._has_warned_of_proxy = True
        log.warning("Players come through a proxy, and share one address's limits", extra={"remedy": remedy})
