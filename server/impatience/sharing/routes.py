"""A QR code as an image."""

from fastapi import APIRouter, Response

from impatience.gateway.http import Address, api_router
from impatience.sharing.qr import QrCodes

_SVG = "image/svg+xml"


def sharing_routes(codes: QrCodes) -> APIRouter:
    router = api_router("sharing")

    @router.get("/qr", response_class=Response, responses={200: {"content": {_SVG: {}}}})
    async def qr_code(address: Address, text: str = "") -> Response:
        """The text, of up to 300 bytes, as a QR code."""
        return Response(await codes.svg(text, address), media_type=_SVG)

    return router
