"""A passkey in software, which answers WebAuthn's two exchanges as a device would."""

import hashlib
import json
import secrets
from typing import Any

import cbor2
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from webauthn.helpers import bytes_to_base64url as encoded

_PRESENT_AND_VERIFIED, _HAS_KEY = 0x05, 0x40
_COSE_ES256 = {1: 2, 3: -7, -1: 1}


class Passkey:
    def __init__(self, origin: str) -> None:
        self._origin, self._id = origin, secrets.token_bytes(32)
        self._key = ec.generate_private_key(ec.SECP256R1())
        self.id, self._user = encoded(self._id), ""

    def create(self, options: dict[str, Any]) -> dict[str, Any]:
        self._user, point = options["user"]["id"], self._key.public_key().public_numbers()
        key = cbor2.dumps(_COSE_ES256 | {-2: point.x.to_bytes(32), -3: point.y.to_bytes(32)})
        data = _device_data(options["rp"]["id"], _PRESENT_AND_VERIFIED | _HAS_KEY)
        data += bytes(16) + len(self._id).to_bytes(2) + self._id + key
        attestation = cbor2.dumps({"fmt": "none", "attStmt": {}, "authData": data})
        return self._credential(self._page_data("create", options), attestationObject=encoded(attestation))

    def use(self, options: dict[str, Any]) -> dict[str, Any]:
        data, page = _device_data(options["rpId"], _PRESENT_AND_VERIFIED), self._page_data("get", options)
        signature = self._key.sign(data + hashlib.sha256(page).digest(), ec.ECDSA(hashes.SHA256()))
        return self._credential(
            page, authenticatorData=encoded(data), signature=encoded(signature), userHandle=self._user
        )

    def _page_data(self, exchange: str, options: dict[str, Any]) -> bytes:
        said = {"type": f"webauthn.{exchange}", "challenge": options["challenge"], "origin": self._origin}
        return json.dumps(said).encode()

    def _credential(self, page: bytes, **response: str) -> dict[str, Any]:
        response["clientDataJSON"] = encoded(page)
        return {"id": self.id, "rawId": self.id, "type": "public-key", "response": response}


def _device_data(site: str, flags: int) -> bytes:
    return hashlib.sha256(site.encode()).digest() + bytes([flags]) + bytes(4)
