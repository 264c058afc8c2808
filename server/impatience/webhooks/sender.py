"""Sends what is in the outbox. Any node may, and only to the origins that the operator allows."""

import asyncio
from collections.abc import Mapping
from typing import Any

from impatience.leagues.model import Webhook
from impatience.leagues.store import LeagueStore
from impatience.players.store import PlayerStore
from impatience.protocol.links import is_this_machine
from impatience.runtime.runtime import Runtime
from impatience.runtime.urls import origin_of
from impatience.webhooks import model
from impatience.webhooks.model import Notice
from impatience.webhooks.outbox import Outbox

POLL_SECONDS = 1
PATIENCE_SECONDS = 10
FAILURE, SENT_AT = "webhook-failure", "webhook-sent-at"
"""Among the club's settings."""
_GONE = ("404", "410")
"""Discord asks that a webhook which has answered so is not tried again."""


class WebhookSender:
    def __init__(
        self, runtime: Runtime, outbox: Outbox, leagues: LeagueStore, players: PlayerStore, site: str | None
    ) -> None:
        self._runtime, self._outbox, self._leagues, self._players = runtime, outbox, leagues, players
        self._site = site

    def start(self) -> None:
        self._runtime.tasks.repeat(self._send_due, POLL_SECONDS)

    async def _send_due(self) -> None:
        for id_, notice in (await self._outbox.claim()).items():
            self._runtime.tasks.spawn(self._send(id_, notice))

    async def _send(self, id_: str, notice: Notice) -> None:
        rest_ms, retry_ms = 0, None
        for club in await self._leagues.find(id_.split()[:1]):
            if (webhook := club.webhook) and club.settings.get(FAILURE) not in _GONE:
                rest_ms, retry_ms = await self._try(club.code, webhook, notice)
        await self._outbox.settle(id_, notice, rest_ms, retry_ms)

    async def _try(self, club: str, webhook: Webhook, notice: Notice) -> tuple[int, int | None]:
        if origin_of(webhook.url) not in self._runtime.config.webhook_origins:
            await self._leagues.set(club, FAILURE, "not_allowed")
            return 0, None
        names = await self._players.names(placing.player for placing in notice.standings)
        status, headers = await _post(webhook.url, model.payload(webhook.format, notice, names, self._site))
        is_sent = status is not None and 200 <= status < 300
        await self._leagues.set(club, FAILURE, None if is_sent else str(status or "unreachable"))
        if is_sent:
            await self._leagues.set(club, SENT_AT, str(self._runtime.clock.now()))
        notice.tries += 1
        return model.rest_ms(headers), model.backoff_ms(status, notice.tries)


async def _post(url: str, body: dict[str, Any]) -> tuple[int | None, Mapping[str, str]]:
    """The answer's status and headers. Its body is never read."""

    def new_client() -> Any:
        import httpx

        return httpx, httpx.AsyncClient(
            follow_redirects=False, trust_env=not is_this_machine(url), timeout=None
        )

    # Loading the library and the certificates would hold the event loop.
    httpx, client = await asyncio.to_thread(new_client)
    try:
        async with asyncio.timeout(PATIENCE_SECONDS), client, client.stream("POST", url, json=body) as answer:
            return answer.status_code, answer.headers
    except (httpx.HTTPError, httpx.InvalidURL, TimeoutError):
        return None, {}
