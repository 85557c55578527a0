"""The Discord format: a message for each event, in which whatever a player wrote stays text."""

import math
import re
from contextlib import suppress
from urllib.parse import parse_qsl, urlencode

import msgspec

from theurgy.tables.read.headline import headline
from theurgy.webhooks.formats import standard
from theurgy.webhooks.http_post import ReceiverResponse
from theurgy.webhooks.messages import Message
from theurgy.webhooks.progress import AttemptResult
from theurgy.webhooks.targets import Target

LONGEST_CONTENT = 2000
_SUPPRESS_EMBEDS = 1 << 2

# A colon with no space after it may begin an emoji's name, or be part of a link.
_MARKUP = re.compile(r"[\\*_~`|\[\]<>@#]|:(?=\S)|^[-+]")
_LIST_NUMBER = re.compile(r"^(\d+)\.")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")


def request(target: Target, message: Message) -> tuple[Target, bytes]:
    # Without `wait`, Discord reports success even for a message that it does not keep.
    others = [(name, value) for name, value in parse_qsl(target.query) if name != "wait"]
    query = urlencode([*others, ("wait", "true")])
    text = content(headline(message.event), message.event.prose())
    body = {"content": text, "allowed_mentions": {"parse": []}, "flags": _SUPPRESS_EMBEDS}
    return target._replace(query=query), msgspec.json.encode(body)


def content(summary: str, prose: str | None) -> str:
    quoted = [f"> {_as_text(line)}" for line in (prose or "").strip().splitlines()]
    # Counted in UTF-16 units, which is the stricter reading of Discord's limit.
    units = "\n".join([_as_text(summary), *quoted]).encode("utf-16-le")
    if len(units) <= 2 * LONGEST_CONTENT:
        return units.decode("utf-16-le")
    return units[: 2 * (LONGEST_CONTENT - 1)].decode("utf-16-le", "ignore").rstrip("\\") + "…"


def result_of(response: ReceiverResponse) -> AttemptResult:
    result = standard.result_of(response)
    if response.status in (401, 404):
        error = f"Discord answered {response.status}: the webhook is deleted, or its URL is wrong."
        return AttemptResult("disabled", response.status, error)
    if response.status == 400:
        # The same message would be refused again, and hold up all the later ones.
        return AttemptResult("skipped", 400, "Discord refused this message.")
    pause = result.retry_after
    if response.status == 429:
        with suppress(ValueError, TypeError, KeyError, OverflowError, RecursionError):
            pause = float(msgspec.json.decode(response.body)["retry_after"])
    elif response.headers.get("X-RateLimit-Remaining") == "0":
        with suppress(ValueError):
            pause = float(response.headers.get("X-RateLimit-Reset-After", "0"))
    return result._replace(retry_after=pause if math.isfinite(pause) else 0)


def _as_text(line: str) -> str:
    escaped = _MARKUP.sub(r"\\\g<0>", _CONTROL.sub(" ", line).strip())
    return _LIST_NUMBER.sub(r"\1\\.", escaped)
