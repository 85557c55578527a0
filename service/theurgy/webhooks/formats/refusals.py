"""What a receiver says when it refuses a delivery."""

from contextlib import suppress
from typing import NamedTuple

import msgspec

from theurgy.webhooks.http_post import ReceiverResponse

_LONGEST_REASON = 200


class Refusal(NamedTuple):
    reason: str
    code: int


class _ErrorBody(msgspec.Struct):
    """Discord writes `message`, ntfy `error`, and RFC 9457 `detail`."""

    message: object = None
    error: object = None
    detail: object = None
    code: object = None


def refusal_in(response: ReceiverResponse) -> Refusal:
    """Only an error's own words are read. A web page, or any other document, is not repeated."""
    text, code = "", 0
    if "Content-Type" in response.headers and response.headers.get_content_type() == "text/plain":
        text = response.body.decode(errors="replace")
    with suppress(ValueError, RecursionError):
        body = msgspec.json.decode(response.body, type=_ErrorBody)
        text = next((t for t in (body.message, body.error, body.detail) if isinstance(t, str)), "")
        code = body.code if isinstance(body.code, int) else 0
    words = "".join([each if each.isprintable() else " " for each in text]).split()
    return Refusal(" ".join(words)[:_LONGEST_REASON], code)
