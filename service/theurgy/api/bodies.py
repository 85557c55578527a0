"""Reads a request's body: never past its limit, and as JSON whatever its Content-Type says."""

import json
import time
from collections.abc import Callable
from wsgiref.types import WSGIEnvironment

from werkzeug.exceptions import ClientDisconnected
from werkzeug.wsgi import get_input_stream

from theurgy.api.content_encoding import decompressed
from theurgy.core.limits import Limits
from theurgy.core.problems import Malformed, OverLimit, TooLarge, over_limit

_CHUNK = 64 * 1024
_CHUNKS_AT_A_TIME = 8
_LONGEST_NUMBER = 30


def whole_number(digits: str) -> int | float:
    """Python takes quadratic time over a very long number. As infinity, its field refuses it."""
    return int(digits) if len(digits) <= _LONGEST_NUMBER else float("inf")


def read_bytes(
    environ: WSGIEnvironment, limits: Limits, limit: str, hold: Callable[[int], None] | None = None
) -> bytes:
    """`limit` names the field of `Limits` that applies. `hold` is told each piece's size."""
    most: int = limits.largest_export if limit == "import_bytes" else getattr(limits, limit)
    declared = int(environ.get("CONTENT_LENGTH") or 0)
    stream, step = get_input_stream(environ), min(declared or _CHUNK, _CHUNK)
    chunks, size = [], 0
    try:
        while max(size, declared) <= most and (chunk := stream.read(step)):
            if hold:
                hold(len(chunk))
            chunks.append(chunk)
            size += len(chunk)
            if size == declared:
                break
            if len(chunks) % _CHUNKS_AT_A_TIME == 0:
                time.sleep(0.001)  # Let other requests run: reads from a fast sender never block.
    except TimeoutError:
        detail = "The body came too slowly (THEURGY_STALL_BYTES in THEURGY_STALL_SECONDS)."
        raise Malformed("incomplete_body", f"{detail} Send it again.") from None
    except (OSError, ClientDisconnected):
        size = -1
    if max(size, declared) > most:
        raise TooLarge("too_large", f"The body is too large. {over_limit(limit, most, 'bytes')}")
    if size < declared:
        raise Malformed("incomplete_body", "The body did not arrive whole. Send it again.")
    if encoding := environ.get("HTTP_CONTENT_ENCODING"):
        return decompressed(b"".join(chunks), encoding, limit, most, hold)
    return b"".join(chunks)


def read_json(environ: WSGIEnvironment, limits: Limits) -> object:
    """No body at all is the same as `{}`."""
    data = read_bytes(environ, limits, "body_bytes")
    try:
        body = json.loads(data, parse_int=whole_number)
    except UnicodeDecodeError as error:
        detail = f"The body is not {error.encoding.upper()}: byte {error.start} is wrong."
        raise Malformed("malformed_json", f"{detail} Save or send it as UTF-8.") from None
    except json.JSONDecodeError as error:
        if not error.doc.strip():
            return {}
        detail = f"The body is not JSON. {error.msg}: line {error.lineno}, column {error.colno}."
        raise Malformed("malformed_json", detail) from None
    except RecursionError:
        pass
    else:
        brackets = data.count(b"[") + data.count(b"{")
        if brackets <= limits.json_depth or _depth(body) <= limits.json_depth:
            return body
    raise OverLimit("json_depth", limits.json_depth, "levels of nesting in JSON", field="body")


def _depth(body: object) -> int:
    depth, level = 0, [body]
    while nested := [each for each in level if isinstance(each, list | dict)]:
        depth += 1
        level = [v for each in nested for v in (each.values() if isinstance(each, dict) else each)]
    return depth
