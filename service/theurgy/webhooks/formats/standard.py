"""The Standard Webhooks spec: the body, the signature, and what a response means."""

import base64
import hmac
import time
from contextlib import suppress

import msgspec
from urllib3.exceptions import InvalidHeader
from urllib3.util import Retry

from theurgy.games.contract.events import event_type
from theurgy.tables.read.redaction import merged_json
from theurgy.webhooks.formats.refusals import refusal_in
from theurgy.webhooks.http_post import ReceiverResponse, Request
from theurgy.webhooks.messages import Message
from theurgy.webhooks.progress import AttemptResult
from theurgy.webhooks.targets import Target


def request(target: Target, message: Message) -> Request:
    (event,) = message.events
    body = {
        "type": event_type(type(event).__name__),
        "timestamp": message.envelope.at,
        "game": message.game,
        "table_id": message.table_id,
        "data": msgspec.Raw(merged_json(message.envelope, event)),
    }
    return Request(target, msgspec.json.encode(body), {})


def signature_headers(secret: str, message_id: str, body: bytes) -> dict[str, str]:
    timestamp = str(int(time.time()))
    key = base64.b64decode(secret.removeprefix("whsec_"))
    digest = hmac.digest(key, f"{message_id}.{timestamp}.".encode() + body, "sha256")
    return {
        "webhook-id": message_id,
        "webhook-timestamp": timestamp,
        "webhook-signature": f"v1,{base64.b64encode(digest).decode()}",
    }


def result_of(response: ReceiverResponse) -> AttemptResult:
    status = response.status
    if 200 <= status < 300:
        return AttemptResult("delivered", status)
    error, said = f"The receiver answered {status}.", refusal_in(response).reason
    if status == 410:
        return AttemptResult("disabled", status, error, said=said)
    if 300 <= status < 400:
        error += " Redirects are not followed: add a webhook with the final URL."
    pause = 0.0
    with suppress(InvalidHeader, ValueError, OverflowError):
        pause = Retry().parse_retry_after(response.headers.get("Retry-After", "0"))
    return AttemptResult("failed", status, error, pause, said)
