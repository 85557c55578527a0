"""Create keys in Redis, by their hashes. No process caches one, so revoking it acts at once."""

from collections.abc import Mapping
from datetime import datetime

import msgspec

from theurgy.core.records import Record
from theurgy.store import keys
from theurgy.store.formats import binary
from theurgy.store.redis.connection import Connection
from theurgy.store.redis.scripts import Script

_PUT = Script("put_create_keys")


class CreateKey(Record):
    id: str
    name: str
    created_at: datetime
    revoked_at: datetime | None = None


class CreateKeyStore:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def get(self, digest: str) -> CreateKey | None:
        stored = self._connection.call("HGET", keys.CREATE_KEYS, digest)
        return msgspec.json.decode(stored, type=CreateKey) if stored else None

    def all(self) -> dict[str, CreateKey]:
        stored = self._connection.call("HGETALL", keys.CREATE_KEYS)
        return {d.decode(): msgspec.json.decode(each, type=CreateKey) for d, each in stored.items()}

    def put(self, by_digest: Mapping[str, CreateKey]) -> None:
        """A stored record is overwritten only by a revoked one."""
        live: dict[str, msgspec.Raw] = {}
        revoked: dict[str, msgspec.Raw] = {}
        for digest, key in by_digest.items():
            (revoked if key.revoked_at else live)[digest] = binary(msgspec.json.encode(key))
        self._connection.run(_PUT, (keys.CREATE_KEYS,), live=live, revoked=revoked)
