"""The text format: plain words, which ntfy turns into a push to a phone."""

from theurgy.webhooks.formats import standard
from theurgy.webhooks.formats.layout import Style, laid_out, on_one_line
from theurgy.webhooks.http_post import Request
from theurgy.webhooks.messages import Message
from theurgy.webhooks.targets import Target

# ntfy takes a body of 4,096 bytes or more as a file, and Apple and Google allow a push no more.
LONGEST_BODY = 3000
_STYLE = Style("utf-8", 1, on_one_line, lambda time: f"{time:%-d %b %H:%M} UTC")

result_of = standard.result_of


def request(target: Target, message: Message) -> Request:
    body = laid_out(message.events, _STYLE, LONGEST_BODY).encode()
    return Request(target, body, {"content-type": "text/plain; charset=utf-8"})
