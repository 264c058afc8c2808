"""WebAuthn's two exchanges, as JSON. A passkey is bound to the host name of the page that made it."""

import contextlib
import json
from collections.abc import Iterable, Iterator
from typing import Any
from urllib.parse import urlsplit

import webauthn
from webauthn.helpers import base64url_to_bytes, bytes_to_base64url, structs

from impatience.players.model import Player
from impatience.protocol.refusals import Refusal, RefusedError

Json = dict[str, Any]


def creation_options(origin: str, challenge: bytes, player: Player, known: Iterable[str]) -> Json:
    options = webauthn.generate_registration_options(
        rp_id=_site(origin),
        rp_name="Impatience",
        user_id=player.id.encode(),
        user_name=player.name,
        challenge=challenge,
        # The passkey itself then says whose it is, so signing in needs no name.
        authenticator_selection=structs.AuthenticatorSelectionCriteria(
            resident_key=structs.ResidentKeyRequirement.REQUIRED
        ),
        exclude_credentials=[
            structs.PublicKeyCredentialDescriptor(base64url_to_bytes(each)) for each in known
        ],
    )
    return dict(json.loads(webauthn.options_to_json(options)))


def request_options(origin: str, challenge: bytes) -> Json:
    options = webauthn.generate_authentication_options(rp_id=_site(origin), challenge=challenge)
    return dict(json.loads(webauthn.options_to_json(options)))


def verify_creation(origin: str, challenge: bytes, credential: Json) -> tuple[str, str, int]:
    """The passkey's id, its public key and its count of uses."""
    with _refusing():
        made = webauthn.verify_registration_response(
            credential=credential,
            expected_challenge=challenge,
            expected_rp_id=_site(origin),
            expected_origin=origin,
        )
    return (
        bytes_to_base64url(made.credential_id),
        bytes_to_base64url(made.credential_public_key),
        made.sign_count,
    )


def claim_of(credential: Json) -> tuple[str, str]:
    """Whose passkey this says it is, and its id."""
    with _refusing():
        parsed = webauthn.helpers.parse_authentication_credential_json(credential)
        return (parsed.response.user_handle or b"").decode(), bytes_to_base64url(parsed.raw_id)


def verify_use(origin: str, challenge: bytes, credential: Json, public_key: str, sign_count: int) -> int:
    """The passkey's new count of uses."""
    with _refusing():
        return webauthn.verify_authentication_response(
            credential=credential,
            expected_challenge=challenge,
            expected_rp_id=_site(origin),
            expected_origin=origin,
            credential_public_key=base64url_to_bytes(public_key),
            credential_current_sign_count=sign_count,
        ).new_sign_count


def _site(origin: str) -> str:
    return urlsplit(origin).hostname or ""


@contextlib.contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except Exception:  # Besides its own errors, the library lets through those of its many parsers.
        raise RefusedError(Refusal.PASSKEY_INVALID) from None
