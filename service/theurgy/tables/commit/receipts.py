"""What is kept under an idempotency key. The answer's events are in the log, so this is small."""

import hashlib
from typing import NamedTuple

import msgspec

from theurgy.core.records import Record


class Receipt(Record, array_like=True):
    fingerprint: bytes = b""
    first_version: int = 0
    last_version: int = 0
    granted: str = ""
    """The hash of a token that the answer held. A retry gets another, while this one is valid."""
    revoked: str = ""
    """The hash of the caller's token, if the request itself revoked it. It can still retry."""
    kept: bytes = b""
    """Whatever else the answer held, and the log does not."""


class Idempotency(NamedTuple):
    key: bytes
    fingerprint: bytes


def idempotency(key: str | None, scope: str, request: object) -> Idempotency | None:
    """`request` is the validated input, so two spellings of one body are the same request."""
    if key is None:
        return None
    return Idempotency(_digest(f"{scope} {key}".encode()), _digest(_canonical(request)))


_canonical = msgspec.json.Encoder(order="deterministic").encode
encode_receipt = msgspec.msgpack.Encoder().encode
decode_receipt = msgspec.msgpack.Decoder(Receipt).decode


def _digest(data: bytes) -> bytes:
    return hashlib.blake2b(data, digest_size=16).digest()
