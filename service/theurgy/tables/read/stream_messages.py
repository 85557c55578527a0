"""A stream's messages, as Server-Sent Events."""

import msgspec

from theurgy.tables.read.event_feed import Page
from theurgy.tables.read.json_patch import Patch

HEARTBEAT = b": heartbeat\n\n"

_encode = msgspec.json.Encoder().encode


def table_message(view: bytes) -> bytes:
    return _escape_line_breaks(b"event: table\ndata: %s\n\n" % view)


def event_messages(page: Page) -> bytes:
    framed = [b"id: %s\ndata: %s\n\n" % (str(at).encode(), event) for at, event in page.events]
    return _escape_line_breaks(b"".join(framed))


def patch_message(version: int, patch: Patch) -> bytes:
    data = _encode({"version": version, "patch": patch})
    return _escape_line_breaks(b"event: patch\ndata: %s\n\n" % data)


def _escape_line_breaks(messages: bytes) -> bytes:
    """JSON may hold these three as they are, and requests and httpx split lines at them."""
    if not messages.isascii():
        for each in "\x85\u2028\u2029":
            messages = messages.replace(each.encode(), b"\\u%04x" % ord(each))
    return messages
