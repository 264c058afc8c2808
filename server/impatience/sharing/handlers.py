"""A QR code over the socket. It is for secrets, since a proxy would log the query string of /api/qr."""

from impatience.gateway.handlers import handles
from impatience.gateway.limits import Limits
from impatience.gateway.session import Session
from impatience.protocol import replies, requests
from impatience.sharing.qr import QrCodes


class SharingHandlers:
    def __init__(self, codes: QrCodes, limits: Limits) -> None:
        self._codes, self._limits = codes, limits

    @handles(requests.AskQr)
    async def qr(self, session: Session, request: requests.AskQr) -> replies.Qr:
        self._limits.requests.spend(session.address)
        svg = await self._codes.svg(request.text, session.address)
        return replies.Qr(svg=svg.decode())
