"""The text format: plain words, which ntfy turns into a push to a phone."""

import random
import time

from theurgy.webhooks.formats import standard
from theurgy.webhooks.formats.layout import Style, laid_out, on_one_line
from theurgy.webhooks.formats.refusals import refusal_in
from theurgy.webhooks.http_post import ReceiverResponse, Request
from theurgy.webhooks.messages import Message
from theurgy.webhooks.progress import AttemptResult
from theurgy.webhooks.targets import Target

# ntfy takes a body of 4,096 bytes or more as a file, and Apple and Google allow a push no more.
LONGEST_BODY = 3000
_STYLE = Style("utf-8", 1, on_one_line, lambda at: f"{at:%-d %b %H:%M} UTC")
_DAILY_QUOTA_REACHED = 42908
_DAY_SECONDS = 86_400


def request(target: Target, message: Message) -> Request:
    body = laid_out(message.events, _STYLE, LONGEST_BODY).encode()
    return Request(target, body, {"content-type": "text/plain; charset=utf-8"})


def result_of(response: ReceiverResponse) -> AttemptResult:
    result = standard.result_of(response)
    if response.status != 429 or refusal_in(response).code != _DAILY_QUOTA_REACHED:
        return result
    # ntfy sends no Retry-After. The jitter keeps a server's webhooks under its limit on bursts.
    pause = _DAY_SECONDS - time.time() % _DAY_SECONDS + random.uniform(60, 600)
    error = "ntfy's daily quota, which this whole server shares, is used up until midnight UTC."
    return AttemptResult("failed", 429, error, pause, is_over_quota=True)
