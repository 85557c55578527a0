"""Decompresses a request's body, never past its limit."""

import zlib
from collections.abc import Callable

from theurgy.core.cooperative import yielding
from theurgy.core.problems import Malformed, TooLarge, UnsupportedEncoding, over_limit

Hold = Callable[[int], None] | None

_GZIP_OR_ZLIB = zlib.MAX_WBITS | 32
# Deflate expands about a thousandfold at most, so one step takes a few milliseconds.
_STEP = 4096


def decompressed(
    data: bytes, content_encoding: str, limit: str, most: int, hold: Hold = None
) -> bytes:
    """`limit` names the field of `Limits` whose value is `most`. `hold` is told of any growth."""
    names = (name.strip() for name in content_encoding.lower().split(","))
    # Some programs name the body's charset here.
    match [name for name in names if name not in ("", "identity", "utf-8", "utf8")]:
        case ["gzip" | "x-gzip" | "deflate" as name] if data:
            return _inflated(data, name, limit, most, hold)
        case [_, *_] if data:
            detail = f"This server cannot read the Content-Encoding {content_encoding[:40]!a}."
            raise UnsupportedEncoding("unsupported_encoding", f"{detail} Send gzip, or none.")
    return data


def _inflated(data: bytes, name: str, limit: str, most: int, hold: Hold) -> bytes:
    inflater, pieces, size = zlib.decompressobj(_GZIP_OR_ZLIB), [], 0
    held = len(data)
    for start in yielding(range(0, len(data), _STEP)):
        rest = data[start : start + _STEP]
        while rest and size <= most:
            if inflater.eof:  # A gzip file can have several members.
                inflater = zlib.decompressobj(_GZIP_OR_ZLIB)
            try:
                pieces.append(inflater.decompress(rest, most + 1 - size))
            except zlib.error:
                raise _not_as_labelled(name, "is not in that format, or is damaged") from None
            size, rest = size + len(pieces[-1]), inflater.unused_data
        if size > most:
            detail = f"The body is too large once decompressed. {over_limit(limit, most, 'bytes')}"
            raise TooLarge("too_large", detail)
        if hold and size > held:
            hold(size - held)
            held = size
    if not inflater.eof:
        raise _not_as_labelled(name, "is cut short")
    return b"".join(pieces)


def _not_as_labelled(name: str, fault: str) -> Malformed:
    return Malformed("malformed_encoding", f"Content-Encoding says {name}, and the body {fault}.")
