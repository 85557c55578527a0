"""The Standard Webhooks spec: the body, the signature, and what a receiver's answer means."""

import base64
import hmac
import time
from contextlib import suppress

import msgspec
from urllib3.exceptions import InvalidHeader
from urllib3.util import Retry

from theurgy.webhooks.http_post import Answer
from theurgy.webhooks.messages import News
from theurgy.webhooks.progress import Verdict
from theurgy.webhooks.targets import Target


def addressed(target: Target) -> Target:
    return target


def body(news: News) -> bytes:
    return msgspec.json.encode(
        {
            "type": news.type,
            "timestamp": news.envelope.at,
            "game": news.game,
            "table_id": news.table_id,
            "data": msgspec.Raw(news.redacted_json()),
        }
    )


def signed(secret: str, message_id: str, body: bytes) -> dict[str, str]:
    """The headers of one attempt."""
    timestamp = str(int(time.time()))
    key = base64.b64decode(secret.removeprefix("whsec_"))
    digest = hmac.digest(key, f"{message_id}.{timestamp}.".encode() + body, "sha256")
    return {
        "webhook-id": message_id,
        "webhook-timestamp": timestamp,
        "webhook-signature": f"v1,{base64.b64encode(digest).decode()}",
    }


def verdict(answer: Answer) -> Verdict:
    status = answer.status
    if 200 <= status < 300:
        return Verdict("delivered", status)
    error = f"The receiver answered {status}."
    if status == 410:
        return Verdict("disabled", status, error)
    if 300 <= status < 400:
        error += " Redirects are not followed: add a webhook with the final URL."
    pause = 0.0
    with suppress(InvalidHeader, ValueError, OverflowError):
        pause = Retry().parse_retry_after(answer.headers.get("Retry-After", "0"))
    return Verdict("failed", status, error, pause)
