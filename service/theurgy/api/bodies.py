"""Reads a request's body: never past its limit, and as JSON whatever its Content-Type says."""

import codecs
import json
import time
from collections.abc import Mapping
from typing import Any

from theurgy.core.limits import Limits
from theurgy.core.problems import Malformed, OverLimit, TooLarge, over_limit

_CHUNK = 64 * 1024
_PIECES_AT_A_TIME = 8
_LONGEST_NUMBER = 30


def _whole_number(digits: str) -> int | float:
    """Python takes quadratic time over a very long number. As infinity, its field refuses it."""
    return int(digits) if len(digits) <= _LONGEST_NUMBER else float("inf")


_decode = json.JSONDecoder(parse_int=_whole_number).decode


def read_bytes(environ: Mapping[str, Any], limits: Limits, limit: str) -> bytes:
    """The body as UTF-8 with no byte-order mark. `limit` names the one of `Limits` that holds."""
    most: int = getattr(limits, limit)
    declared = int(environ.get("CONTENT_LENGTH") or 0)
    pieces, size = [], 0
    try:
        while max(size, declared) <= most and (piece := environ["wsgi.input"].read(_CHUNK)):
            pieces.append(piece)
            size += len(piece)
            if size == declared:
                break
            if len(pieces) % _PIECES_AT_A_TIME == 0:
                time.sleep(0.001)  # A fast sender never makes this wait, so no one else would run.
    except OSError:
        size = -1
    if max(size, declared) > most:
        raise TooLarge("too_large", f"The body is too large. {over_limit(limit, most, 'bytes')}")
    if size < declared:
        raise Malformed("incomplete_body", "The body did not arrive whole. Send it again.")
    return _as_utf8(b"".join(pieces))


def read_json(environ: Mapping[str, Any], limits: Limits) -> object:
    """No body at all is the same as `{}`."""
    data = read_bytes(environ, limits, "body_bytes")
    if not data.strip():
        return {}
    too_deep = False
    try:
        body = _decode(data.decode())
    except UnicodeDecodeError as error:
        detail = f"The body is not UTF-8: byte {error.start} is wrong. Save or send it as UTF-8."
        raise Malformed("malformed_json", detail) from None
    except json.JSONDecodeError as error:
        detail = f"The body is not JSON. {error.msg}: line {error.lineno}, column {error.colno}."
        raise Malformed("malformed_json", detail) from None
    except RecursionError:
        too_deep = True
    may_be_deep = data.count(b"[") + data.count(b"{") > limits.json_depth
    if too_deep or (may_be_deep and _depth(body) > limits.json_depth):
        raise OverLimit("json_depth", limits.json_depth, "levels of nesting in JSON", field="body")
    return body


def _as_utf8(data: bytes) -> bytes:
    encoding = json.detect_encoding(data[:4])
    if encoding.startswith("utf-8"):
        return data.removeprefix(codecs.BOM_UTF8)
    try:
        return data.decode(encoding).encode()
    except UnicodeError:
        detail = f"The body starts as {encoding} and does not go on so. Save or send it as UTF-8."
        raise Malformed("malformed_json", detail) from None


def _depth(body: object) -> int:
    depth, level = 0, [body]
    while nested := [each for each in level if isinstance(each, list | dict)]:
        depth += 1
        level = [v for each in nested for v in (each.values() if isinstance(each, dict) else each)]
    return depth
