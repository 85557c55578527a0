from http.client import HTTPMessage

import pytest

from theurgy.webhooks.formats.refusals import refusal_in
from theurgy.webhooks.http_post import ReceiverResponse


@pytest.mark.parametrize(
    ("media_type", "body", "reason"),
    [
        ("application/json", b'{"message": "Unknown Webhook", "code": 10015}', "Unknown Webhook"),
        ("application/problem+json", b'{"detail": "No\\u001b\\n room", "code": "full"}', "No room"),
        ("text/plain; charset=utf-8", b"Bad token\n", "Bad token"),
        ("text/plain", b"x" * 4000, "x" * 200),
        ("text/html", b"<h1>Staff only</h1>", ""),
        ("application/json", b'{"error": {"rows": [1]}, "private": "a"}', ""),
        ("application/json", b'{"message": "\xff"}', ""),
        ("application/json", b'{"message":' + b"[" * 4000, ""),
    ],
)
def test_only_an_errors_own_words_are_read(media_type, body, reason):
    headers = HTTPMessage()
    headers["Content-Type"] = media_type
    assert refusal_in(ReceiverResponse(400, headers, body)).reason == reason
