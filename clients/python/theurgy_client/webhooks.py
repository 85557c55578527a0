"""Checking that a webhook delivery came from the service (Standard Webhooks, `v1`)."""

import base64
import hmac
import json
import re
import time
from collections.abc import Mapping
from typing import Any, TypedDict

from theurgy_client.errors import BadSignature, TheurgyError

_HEADERS = ("webhook-id", "webhook-timestamp", "webhook-signature")


class Delivered(TypedDict):
    type: str
    timestamp: str
    game: str
    table_id: str
    data: dict[str, Any]
    """The event."""


def verify_webhook(
    secret: str, body: bytes | str, headers: Mapping[str, str], *, tolerance: float = 300
) -> Delivered:
    """The delivery, or `BadSignature`. Give the body exactly as it came, before any parsing.

    A delivery may come twice, with the same `webhook-id`. `tolerance` is in seconds.
    """
    key, sent = _key(secret), {name.lower(): value.strip() for name, value in headers.items()}
    if missing := [name for name in _HEADERS if not sent.get(name)]:
        raise BadSignature(f"The delivery has no {missing[0]} header.")
    message_id, timestamp, signatures = (sent[name] for name in _HEADERS)
    if not re.fullmatch("[0-9]{1,15}", timestamp) or abs(time.time() - int(timestamp)) > tolerance:
        raise BadSignature(f"The delivery's timestamp is not within {tolerance:g} s of now.")
    body = _bytes(body) if isinstance(body, str) else body
    digest = hmac.digest(key, _bytes(f"{message_id}.{timestamp}.") + body, "sha256")
    expected = b"v1," + base64.b64encode(digest)
    if not any(hmac.compare_digest(expected, each) for each in _bytes(signatures).split()):
        raise BadSignature("The delivery's signature does not match its body and this secret.")
    delivered: Delivered = json.loads(body)
    return delivered


def _key(secret: str) -> bytes:
    encoded = secret.strip().removeprefix("whsec_").rstrip("=")
    try:
        if key := base64.b64decode(encoded + "=" * (-len(encoded) % 4), validate=True):
            return key
    except ValueError:
        pass
    raise TheurgyError("The secret must be the whsec_… text that came with the new webhook.")


def _bytes(text: str) -> bytes:
    return text.encode(errors="replace")
