"""An owner's requests about their club's webhook."""

from pydantic import HttpUrl

from impatience.gateway.handlers import handles
from impatience.gateway.session import Session
from impatience.leagues.model import League, Webhook
from impatience.leagues.service import Leagues
from impatience.leagues.store import LeagueStore
from impatience.protocol import replies, requests
from impatience.protocol.competitions import WebhookStatus
from impatience.protocol.refusals import Refusal, require
from impatience.runtime.runtime import Runtime
from impatience.runtime.urls import origin_of
from impatience.webhooks.model import Notice, format_for
from impatience.webhooks.outbox import Outbox
from impatience.webhooks.sender import FAILURE, SENT_AT

_BETWEEN_TESTS_MS = 10_000


def webhook_status(club: League) -> WebhookStatus | None:
    """Without the address, which lets anyone post."""
    if (webhook := club.webhook) is None:
        return None
    sent_at = club.settings.get(SENT_AT)
    return WebhookStatus(
        origin=origin_of(webhook.url) or "",
        format=webhook.format,
        sent_at=int(sent_at) if sent_at else None,
        failure=club.settings.get(FAILURE),
    )


class WebhookHandlers:
    def __init__(self, runtime: Runtime, leagues: Leagues, store: LeagueStore, outbox: Outbox) -> None:
        self._runtime, self._leagues, self._store, self._outbox = runtime, leagues, store, outbox

    @handles(requests.SetWebhook)
    async def set_webhook(self, session: Session, request: requests.SetWebhook) -> replies.Done:
        club, text = await self._owned(session, request.code), None
        if url := (request.url or "").strip():
            allowed, origin = self._runtime.config.webhook_origins, origin_of(url) or ""
            require(allowed, Refusal.WEBHOOKS_ARE_OFF)
            require(origin in allowed, Refusal.WEBHOOK_NOT_ALLOWED, origins=", ".join(allowed))
            # As it was understood here, so that the library that sends it cannot read another host in it.
            text = Webhook(
                url=str(HttpUrl(url)), format=request.format or format_for(origin)
            ).model_dump_json()
        for name, value in (("webhook", text), (FAILURE, None), (SENT_AT, None)):
            await self._store.set(club.code, name, value)
        return replies.Done()

    @handles(requests.TestWebhook)
    async def test_webhook(self, session: Session, request: requests.TestWebhook) -> replies.Done:
        club = await self._owned(session, request.code)
        require(club.webhook, Refusal.NO_WEBHOOK)
        event = f"test {self._runtime.clock.now() // _BETWEEN_TESTS_MS}"
        await self._outbox.post(
            club.code, event, Notice(event="test", title=club.name, path=f"/l/{club.code}")
        )
        return replies.Done()

    async def _owned(self, session: Session, code: str) -> League:
        club = await self._leagues.look_up(code, session.address)
        club.require_owner(session.player)
        return club
