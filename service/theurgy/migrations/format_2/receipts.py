"""Idempotency receipts, which are arrays."""

from typing import Any

import msgspec

_DEFAULTS = [b"", 0, 0, "", "", b""]


def upgrade_receipt(receipt: list[Any]) -> list[Any]:
    """Format 1 hashed the decoded request, which cannot be turned into a hash of what was sent."""
    _fingerprint, *middle, kept = receipt + _DEFAULTS[len(receipt) :]
    if kept.startswith(b"{"):  # The webhook that the request added.
        kept = msgspec.json.encode({**msgspec.json.decode(kept), "token_ids": []})
    return [None, *middle, kept, 2]
