"""Tables in Redis. State, entries and receipts are opaque bytes here."""

import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from secrets import token_hex
from typing import Any, Literal, NamedTuple, cast

import msgspec

from theurgy.core.cooperative import yielding, yielding_if_many
from theurgy.core.problems import NotFound, Unavailable
from theurgy.store import formats, keys
from theurgy.store.formats import binary
from theurgy.store.keys import TableKeys
from theurgy.store.notifications import MOST_CARRIED_BYTES, Notification
from theurgy.store.rate_limits import Rate, WriteCost
from theurgy.store.redis.connection import Connection
from theurgy.store.redis.scripts import Script
from theurgy.store.redis.subscriptions import Subscriptions

_COMMIT = Script("rate_limit", "notify_relays", "outbox", "commit")
STAGE_LOG = Script("stage_log")
_CREATE = Script("notify_relays", "outbox", "create_table")
_DELETE = Script("notify_relays", "outbox", "delete_table")
_CATCH_UP_FIELDS = (
    "format",
    "stamp",
    "log_revision",
    "game",
    "vault",
    "log_bytes",
    "snapshot_version",
)


class Position(msgspec.Struct, frozen=True, gc=False):
    """How much of a table a process has seen."""

    write_id: bytes
    """The id of the last write."""
    version: int
    entry_write_id: bytes
    """The id of the write that added the last entry."""
    log_revision: bytes = b""
    """The id of the last write that replaced earlier entries, if any has."""


NO_POSITION = Position(b"", 0, b"")


class OutboxChange(NamedTuple):
    """`add_pending` is due at once, like a payout, and `schedule` is a deadline."""

    change: Literal["add_pending", "schedule", "add_if_absent", "remove"]
    key: str
    due: float = 0


class Write(msgspec.Struct):
    write_id: bytes
    version: int
    log_bytes: int
    entries: Sequence[bytes]
    secrets: bytes | None
    snapshot: bytes | None
    receipts: dict[bytes, bytes] = {}
    outbox: Sequence[OutboxChange] = ()
    costs: Sequence[WriteCost] = ()
    rewritten: Mapping[int, bytes] | None = None
    """By version: entries that replace earlier ones. Other processes then reload the table."""
    priority_milliseconds: int = 50
    """If it loses a race: how long other processes hold back while it is decided again."""


class CatchUp(msgspec.Struct, frozen=True):
    """What the caller's copy lacks: the entries after it, or a snapshot and the entries after that.

    A table in an older format has no snapshot here, and its whole log.
    """

    format: int
    write_id: bytes
    entry_write_id: bytes
    log_revision: bytes
    game: str
    secrets: bytes
    log_bytes: int
    snapshot_version: int
    snapshot: bytes | None
    entries: Sequence[bytes]

    @property
    def needs_migration(self) -> bool:
        return self.format < formats.FORMAT


@dataclass(frozen=True, slots=True)
class CommitRejected:
    """Why nothing was written. `waits` lines up with the buckets and then the write's costs."""

    waits: Sequence[int]
    receipts: Sequence[bytes]
    catch_up: CatchUp | None


def no_such_table() -> NotFound:
    return NotFound("table_not_found", "There is no such table. Check the game and the table id.")


def newer_format() -> Unavailable:
    detail = "A newer Theurgy wrote this table. Ask the operator to upgrade this server."
    return Unavailable("newer_format", detail)


class TableStore:
    def __init__(self, connection: Connection, subscriptions: Subscriptions | None = None) -> None:
        self._connection = connection
        self._subscriptions = subscriptions or Subscriptions(connection)
        self._writer = token_hex(4)

    def commit(
        self,
        table_id: str,
        known: Position,
        rate: Rate,
        buckets: Sequence[str],
        receipt_keys: Sequence[bytes],
        write: Write | None,
    ) -> CommitRejected | None:
        """Charge the rate limits, and write if the caller's copy is current. See lua/commit.lua."""
        if not keys.is_table_id(table_id):
            raise no_such_table()
        now, notification = time.time(), write and self._notification(known, write)
        try:
            reply = self._connection.run(
                _COMMIT,
                _commit_keys(table_id, int(now // keys.DAY)),
                format=formats.FORMAT,
                known_write_id=binary(known.write_id),
                known_version=known.version,
                known_entry_write_id=binary(known.entry_write_id),
                known_log_revision=binary(known.log_revision),
                interval=rate.interval_microseconds,
                burst=rate.burst,
                buckets=buckets,
                receipt_keys=[binary(key) for key in receipt_keys],
                writer=self._writer,
                write=write and _write_argument(table_id, write, now),
                notification=binary(msgspec.msgpack.encode(notification)),
            )
        except BaseException:
            if write:
                self._subscriptions.announce_doubt(table_id)
            raise
        if reply != b"done":
            return _rejection(reply)
        if write:
            self._subscriptions.announce(table_id, Notification(write.write_id, known.write_id))
        return None

    def _notification(self, known: Position, write: Write) -> Notification:
        is_carried = (
            not (write.secrets or self._connection.may_need_replicas)
            and write.rewritten is None
            and sum(map(len, write.entries)) <= MOST_CARRIED_BYTES
        )
        return Notification(
            write.write_id,
            known.write_id,
            self._subscriptions.sender,
            self._connection.scope,
            write.log_bytes,
            write.entries if is_carried else (),
            len(write.snapshot or b""),
        )

    def stage(self, table_id: str, length: int, entries: Sequence[bytes]) -> None:
        """Add to the log of a table that is yet to be created, which has `length` entries."""
        table, write_id = TableKeys(table_id), formats.new_write_id()
        stored = [binary(formats.pack_entry(write_id, entry)) for entry in entries]
        self._connection.run(STAGE_LOG, (table.log, table.head), length=length, entries=stored)

    def unstage(self, table_id: str) -> None:
        self._connection.call("UNLINK", TableKeys(table_id).log)

    def create(
        self, table_id: str, game: str, write: Write, key: str | None, receipt: bytes
    ) -> bytes | None:
        """Create a table from its last entry. If `key` was used before, gives its receipt."""
        table = TableKeys(table_id)
        reply = self._connection.run(
            _CREATE,
            (*table.shard_keys, table.head, table.log, *([keys.creation(key)] if key else [])),
            format=formats.FORMAT,
            game=game,
            receipt=binary(receipt),
            write=_write_argument(table_id, write, time.time()),
        )
        if reply[0] not in (b"done", b"repeat"):
            raise Unavailable("store_unavailable", "The table could not be stored. Try again.")
        return reply[1] if reply[0] == b"repeat" else None

    def creation_receipt(self, key: str) -> bytes | None:
        return cast(bytes | None, self._connection.call("GET", keys.creation(key)))

    def exists(self, table_id: str) -> bool:
        return bool(self._connection.call("EXISTS", TableKeys(table_id).head))

    def entries(self, table_id: str, first: int, last: int) -> Iterable[bytes]:
        """The entries of these versions, inclusive."""
        stored = self._connection.call("LRANGE", TableKeys(table_id).log, first - 1, last - 1)
        if len(stored) != last - first + 1:
            raise no_such_table()
        return map(formats.unpack_entry, stored)

    def snapshot(self, table_id: str) -> bytes:
        stored = self._connection.call("HGET", TableKeys(table_id).head, "snapshot")
        if stored is None:
            raise no_such_table()
        return formats.unpack(stored)

    def delete(self, table_id: str, write_id: bytes, job_keys: Sequence[str]) -> bool:
        """False if the table has been written since `write_id`, unless that is empty."""
        table = TableKeys(table_id)
        creation = self._connection.call("HGET", table.head, "founding")
        deleted = self._connection.run(
            _DELETE,
            (*table.shard_keys, *table.everything(time.time()), *([creation] if creation else [])),
            table_id=table_id,
            write_id=binary(write_id),
            channel=keys.channel(table_id),
            outbox=outbox_argument(table_id, [OutboxChange("remove", key) for key in job_keys]),
        )
        return bool(deleted)

    def last_written(self, table_id: str) -> float | None:
        index = keys.index(keys.shard_of(table_id))
        return cast(float | None, self._connection.call("ZSCORE", index, table_id))

    def table_ids(self, written_before: float = float("inf")) -> Iterator[str]:
        for shard in range(keys.SHARDS):
            ids = self._connection.call("ZRANGEBYSCORE", keys.index(shard), 0, written_before)
            yield from (table_id.decode() for table_id in ids)


@lru_cache(maxsize=1024)
def _commit_keys(table_id: str, day: int) -> tuple[str, ...]:
    table = TableKeys(table_id)
    own = table.head, table.log, table.rates, table.summaries, *table.receipts(day * keys.DAY)
    return *table.shard_keys, *own


def outbox_argument(table_id: str, changes: Sequence[OutboxChange]) -> list[dict[str, Any]]:
    return [{"kind": kind, "job": keys.job(table_id, key), "due": at} for kind, key, at in changes]


def _write_argument(table_id: str, write: Write, now: float) -> dict[str, Any]:
    return {
        "id": binary(write.write_id),
        "table_id": table_id,
        "channel": keys.channel(table_id),
        "time": int(now),
        "version": write.version,
        "log_bytes": write.log_bytes,
        "entries": [
            binary(formats.pack_entry(write.write_id, each))
            for each in yielding_if_many(write.entries)
        ],
        "secrets": binary(formats.pack(write.secrets)) if write.secrets else None,
        "snapshot": binary(formats.pack(write.snapshot)) if write.snapshot else None,
        "receipts": [binary(each) for pair in write.receipts.items() for each in pair],
        "receipts_expire": keys.receipts_expire(now),
        "outbox": outbox_argument(table_id, write.outbox),
        "costs": write.costs,
        "priority_milliseconds": write.priority_milliseconds,
        "rewritten": None if write.rewritten is None else _packed_by_version(write.rewritten),
    }


def _packed_by_version(entries: Mapping[int, bytes]) -> list[tuple[int, msgspec.Raw]]:
    return [(version, binary(formats.pack(each))) for version, each in yielding(entries.items())]


def _rejection(reply: Any) -> CommitRejected:
    if reply == b"missing":
        raise no_such_table()
    if reply == b"newer":
        raise newer_format()
    waits, receipts, *missed = reply
    if not missed:
        return CommitRejected(waits, receipts, None)
    values, snapshot, entries, entry_write_id = missed
    fields = dict(zip(_CATCH_UP_FIELDS, values, strict=True), snapshot=snapshot)
    return CommitRejected(waits, receipts, decode_catch_up(fields, entries, entry_write_id))


def decode_catch_up(head: dict[str, bytes], entries: Sequence[bytes], last_id: bytes) -> CatchUp:
    return CatchUp(
        format=int(head["format"]),
        write_id=head["stamp"],
        log_revision=head.get("log_revision") or b"",
        entry_write_id=last_id,
        game=head["game"].decode(),
        secrets=formats.unpack(head["vault"]),
        log_bytes=int(head["log_bytes"]),
        snapshot_version=int(head["snapshot_version"]),
        snapshot=formats.unpack(head["snapshot"]) if head["snapshot"] else None,
        entries=[formats.unpack_entry(each) for each in yielding_if_many(entries)],
    )
