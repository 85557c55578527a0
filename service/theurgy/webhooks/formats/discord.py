"""The Discord format: a message for each action, in which whatever a player wrote stays text."""

import math
import re
from contextlib import suppress
from datetime import datetime
from urllib.parse import parse_qsl, urlencode

import msgspec

from theurgy import __version__
from theurgy.core.typed_links import split_at_links
from theurgy.webhooks.formats import standard
from theurgy.webhooks.formats.layout import Style, laid_out, on_one_line
from theurgy.webhooks.formats.refusals import refusal_in
from theurgy.webhooks.http_post import ReceiverResponse, Request
from theurgy.webhooks.messages import Message
from theurgy.webhooks.progress import AttemptResult
from theurgy.webhooks.targets import Target

LONGEST_CONTENT = 2000
LARGEST_ID = 2**63 - 1
"""Discord refuses a whole message that has a larger one."""
_MOST_MENTIONS = 64
_SUPPRESS_EMBEDS = 1 << 2
# Discord asks for this form, with a URL. The project has no site, so the name is a reserved one.
_HEADERS = {"user-agent": f"DiscordBot (https://theurgy.invalid, {__version__})"}
_MEND_THE_URL = {
    10003: "Its thread_id names no thread of this channel. Add it again with one that does.",
    220001: "This is a forum channel. Add the webhook again with ?thread_id= and a post's id.",
}
"""By Discord's error code: the refusals that every later message would get too."""

# A colon with no space after it may begin an emoji's name, or be part of a link.
_MARKUP = re.compile(r"[\\*_~`|\[\]<>@#]|:(?=\S)|^[-+]")
_LIST_NUMBER = re.compile(r"^(\d+)\.")
# A link that is cut would lead somewhere else, and a last backslash would escape the ellipsis.
_WHOLE_PIECES = re.compile(r"(?:\\.|<[^>]*>|[^\\<])*+", re.DOTALL)


def request(target: Target, message: Message) -> Request:
    # Without `wait`, Discord reports success even for a message that it does not keep.
    others = [(name, value) for name, value in parse_qsl(target.query) if name != "wait"]
    query = urlencode([*others, ("wait", "true")])
    users = [user for user in message.discord_users if int(user) <= LARGEST_ID][:_MOST_MENTIONS]
    mentions = "\nYour move: " + " ".join([f"<@{user}>" for user in users]) if users else ""
    body = {
        "content": laid_out(message.events, STYLE, LONGEST_CONTENT - len(mentions)) + mentions,
        "allowed_mentions": {"parse": [], **({"users": users} if users else {})},
        "flags": _SUPPRESS_EMBEDS,
    }
    return Request(target._replace(query=query), msgspec.json.encode(body), _HEADERS)


def result_of(response: ReceiverResponse) -> AttemptResult:
    result = standard.result_of(response)
    if response.status in (400, 401, 404):
        advice = _MEND_THE_URL.get(refusal_in(response).code)
        if response.status == 400 and not advice:
            # The same message would be refused again, and hold up all the later ones.
            return result._replace(outcome="skipped", error="Discord refused this message.")
        advice = advice or "The webhook is deleted, or its URL is wrong."
        error = f"Discord answered {response.status}. {advice}"
        return result._replace(outcome="disabled", error=error)
    pause = result.retry_after
    if response.status == 429:
        with suppress(ValueError, TypeError, KeyError, OverflowError, RecursionError):
            pause = float(msgspec.json.decode(response.body)["retry_after"])
    elif response.headers.get("X-RateLimit-Remaining") == "0":
        with suppress(ValueError):
            pause = float(response.headers.get("X-RateLimit-Reset-After", "0"))
    return result._replace(retry_after=pause if math.isfinite(pause) else 0)


def _as_text(line: str) -> str:
    """Discord reads no markup in a link between angle brackets, and does not link `www.`."""
    parts = [
        f"<{part}>" if nth % 2 and part.startswith("http") else _MARKUP.sub(r"\\\g<0>", part)
        for nth, part in enumerate(split_at_links(on_one_line(line)))
    ]
    return _LIST_NUMBER.sub(r"\1\\.", "".join(parts))


def _whole(cut: str) -> str:
    return _WHOLE_PIECES.findall(cut)[0] or ""


def _as_time(time: datetime) -> str:
    """Discord shows it in each reader's time zone, and then as "in 2 hours"."""
    seconds = int(time.timestamp())
    return f"<t:{seconds}:f> (<t:{seconds}:R>)"


# Counted in UTF-16 units, which is the stricter reading of Discord's limit.
STYLE = Style("utf-16-le", 2, _as_text, _as_time, _whole)
