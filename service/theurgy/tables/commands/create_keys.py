"""Create keys, which the operator gives out. One can create, import and fork, and no more."""

import secrets

from theurgy.core.clock import now
from theurgy.core.records import replace
from theurgy.core.text_matching import match_key
from theurgy.store.create_keys import CreateKey, CreateKeyStore
from theurgy.tables.model.table_secrets import hash_token

PREFIX = "create_"
"""The web table saves a key that has this prefix, and never the operator's own key."""


def add_key(store: CreateKeyStore, name: str) -> tuple[CreateKey, str]:
    """Its record, and the key itself, which is not stored."""
    key = PREFIX + secrets.token_hex(24)
    record = CreateKey(id=f"key-{secrets.token_hex(4)}", name=name, created_at=now())
    store.put({hash_token(key): record})
    return record, key


def is_valid_key(store: CreateKeyStore, typed: str) -> bool:
    key = match_key(typed)
    record = store.get(hash_token(key)) if key.startswith(PREFIX) else None
    return record is not None and record.revoked_at is None


def live_keys_called(store: CreateKeyStore, id_or_name: str) -> dict[str, CreateKey]:
    """The keys with this id or name that are not revoked, by their hashes."""
    wanted = match_key(id_or_name)
    live = {digest: key for digest, key in store.all().items() if key.revoked_at is None}
    by_id = {digest: key for digest, key in live.items() if key.id == wanted}
    return by_id or {digest: key for digest, key in live.items() if match_key(key.name) == wanted}


def revoke_key(store: CreateKeyStore, digest: str, key: CreateKey) -> None:
    store.put({digest: replace(key, revoked_at=now())})
