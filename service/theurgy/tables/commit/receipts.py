"""What is kept under an idempotency key. The answer's events are in the log, so this is small."""

import hashlib

import msgspec

from theurgy import migrations
from theurgy.core.plain_json import normalized
from theurgy.core.records import Record
from theurgy.tables.actions.decide import Change
from theurgy.tables.model.table_secrets import hash_token


class Receipt(Record, array_like=True):
    fingerprint: bytes | None
    """`None` if a migration could not carry it over."""
    first_version: int
    last_version: int
    granted: str
    """The hash of a token that the answer held. A retry gets another, while this one is valid."""
    revoked: str
    """The hash of the caller's token, if the request itself revoked it. It can still retry."""
    kept: bytes
    """Whatever else the answer held, and the log does not."""
    format: int
    """Receipts outlive the migration of their table, so each has its own."""


class SentKey(msgspec.Struct, frozen=True):
    """A caller's `Idempotency-Key`, and a hash of the request that it came with."""

    key: str
    fingerprint: bytes


class Idempotency(msgspec.Struct, frozen=True):
    """The same, with the key as the store knows it."""

    key: bytes
    fingerprint: bytes
    name: str | None = None
    """For a request with no token: what it calls its new table or seat. Where a receipt has no
    fingerprint, this is what keeps a stranger who guesses the key from getting the token."""


def sent_key(key: str, path: str, body: object) -> SentKey:
    """The hash is of what was sent, so it does not change when a later release adds a field."""
    return SentKey(key, _digest(_sorted_json([path, normalized(body)])))


def idempotency(sent: SentKey | None, scope: str, name: str | None = None) -> Idempotency | None:
    """`scope` says whose key it is."""
    if sent is None:
        return None
    return Idempotency(_digest(f"{scope} {sent.key}".encode()), sent.fingerprint, name)


def receipt_for(change: Change, fingerprint: bytes) -> bytes:
    receipt = Receipt(
        fingerprint=fingerprint,
        first_version=change.entries[0].version if change.entries else 0,
        last_version=change.table.version,
        granted=hash_token(change.token) if change.token else "",
        revoked=change.revoked,
        kept=change.kept,
        format=migrations.FORMAT,
    )
    return msgspec.msgpack.encode(receipt)


def decode_receipt(stored: bytes) -> Receipt:
    return msgspec.convert(migrations.upgraded_receipt(msgspec.msgpack.decode(stored)), Receipt)


_sorted_json = msgspec.json.Encoder(order="sorted").encode


def _digest(data: bytes) -> bytes:
    return hashlib.blake2b(data, digest_size=16).digest()
