"""Tables in Redis. State, entries and receipts are opaque bytes here."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from secrets import token_hex
from typing import Any, Literal, NamedTuple

from theurgy.core.problems import NotFound, Unavailable
from theurgy.store import formats, keys
from theurgy.store.connection import Argument, Connection, Script
from theurgy.store.keys import TableKeys
from theurgy.store.rate_limits import Rate

_COMMIT = Script("rates", "commit")
_STAGE = Script("stage")
_CREATE = Script("create_table")
_DELETE = Script("delete")


class Position(NamedTuple):
    """How much of a table a process has seen."""

    write_id: bytes
    """That of the last write."""
    version: int
    entry_write_id: bytes
    """The stamp of the write that added the last entry."""


NO_POSITION = Position(b"", 0, b"")


class OutboxChange(NamedTuple):
    """`owe` is due at once, `schedule` is a deadline, and `nudge` leaves an entry that exists."""

    change: Literal["owe", "schedule", "nudge", "clear"]
    key: str
    due: float = 0


@dataclass(slots=True)
class Write:
    write_id: bytes
    version: int
    log_bytes: int
    entries: Sequence[bytes]
    secrets: bytes | None
    snapshot: bytes | None
    receipts: dict[bytes, bytes] = field(default_factory=dict)
    outbox: Sequence[OutboxChange] = ()
    turn_milliseconds: int = 50
    """If it loses a race: how long other processes hold back while it is decided again."""


@dataclass(frozen=True, slots=True)
class CatchUp:
    """The snapshot, if the caller's copy is of no use, and the entries that follow either."""

    write_id: bytes
    entry_write_id: bytes
    game: str
    secrets: bytes
    log_bytes: int
    snapshot_version: int
    snapshot: bytes | None
    entries: Sequence[bytes]


@dataclass(frozen=True, slots=True)
class CommitRejected:
    """Why nothing was written. `waits` and `receipts` line up with what was asked."""

    waits: Sequence[int]
    receipts: Sequence[bytes]
    catch_up: CatchUp | None


def no_such_table() -> NotFound:
    return NotFound("table_not_found", "There is no such table. Check the game and the table id.")


class TableStore:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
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
        """Charge the buckets, and write if the caller's copy is current. See lua/commit.lua."""
        if not keys.is_table_id(table_id):
            raise no_such_table()
        now = time.time()
        table = TableKeys(table_id)
        write_id, turn = (write.write_id, write.turn_milliseconds) if write else (b"", 0)
        arguments: list[Argument] = [formats.FORMAT, *known, write_id, self._writer, turn, *rate]
        arguments += [len(buckets), *buckets, len(receipt_keys), *receipt_keys]
        if write:
            arguments += (table_id, keys.channel(table_id), int(now), write.log_bytes)
            arguments += (_packed(write.secrets), _packed(write.snapshot), write.version)
            arguments += (keys.receipts_expire(now), len(write.entries))
            arguments += [formats.pack_entry(write.write_id, entry) for entry in write.entries]
            arguments.append(len(write.receipts))
            for pair in write.receipts.items():
                arguments += pair
            arguments += _outbox_arguments(table_id, write)
        shard = table.shard
        used = (table.head, table.log, table.rates, *table.receipts(now))
        shared = (keys.outbox(shard), keys.owed(shard), keys.index(shard))
        return _setback(self._connection.run(_COMMIT, used + shared, arguments))

    def stage(self, table_id: str, length: int, entries: Sequence[bytes]) -> None:
        """Add to the log of a table that is yet to be founded, which has `length` entries."""
        table, write_id = TableKeys(table_id), formats.new_write_id()
        stored = [formats.pack_entry(write_id, entry) for entry in entries]
        self._connection.run(_STAGE, (table.log, table.head), (length, *stored))

    def unstage(self, table_id: str) -> None:
        self._connection.call("UNLINK", TableKeys(table_id).log)

    def create(
        self, table_id: str, game: str, write: Write, key: str | None, receipt: bytes
    ) -> bytes | None:
        """Create a table from its last entry. If `key` was used before, gives its receipt."""
        table = TableKeys(table_id)
        shard = table.shard
        (last,) = write.entries
        reply = self._connection.run(
            _CREATE,
            (
                *(table.head, table.log, keys.outbox(shard), keys.owed(shard), keys.index(shard)),
                *([keys.founding(key)] if key else []),
            ),
            (
                *(table_id, int(time.time()), write.write_id, receipt),
                *(formats.pack_entry(write.write_id, last), write.version, formats.FORMAT, game),
                *(write.log_bytes, _packed(write.secrets), _packed(write.snapshot)),
                *_outbox_arguments(table_id, write),
            ),
        )
        if reply[0] not in (b"done", b"repeat"):
            raise Unavailable("store_unavailable", "The table could not be stored. Try again.")
        return reply[1] if reply[0] == b"repeat" else None

    def creation_receipt(self, key: str) -> bytes | None:
        receipt: bytes | None = self._connection.call("GET", keys.founding(key))
        return receipt

    def exists(self, table_id: str) -> bool:
        return bool(self._connection.call("EXISTS", TableKeys(table_id).head))

    def entries(self, table_id: str, first: int, last: int) -> list[bytes]:
        """The entries of these versions, inclusive."""
        stored = self._connection.call("LRANGE", TableKeys(table_id).log, first - 1, last - 1)
        if len(stored) != last - first + 1:
            raise no_such_table()
        return [formats.unpack_entry(each) for each in stored]

    def delete(self, table_id: str, write_id: bytes, job_keys: Sequence[str]) -> bool:
        """False if the table has been written since `stamp`."""
        table = TableKeys(table_id)
        shard = table.shard
        founding = self._connection.call("HGET", table.head, "founding")
        used = [keys.outbox(shard), keys.owed(shard), keys.index(shard)]
        used += (*table.everything(time.time()), *([founding.decode()] if founding else []))
        scheduled_jobs = [keys.job(table_id, key) for key in job_keys]
        arguments: list[Argument] = [write_id, table_id, keys.channel(table_id), *scheduled_jobs]
        return bool(self._connection.run(_DELETE, used, arguments))

    def last_written(self, table_id: str) -> float | None:
        written: float | None = self._connection.call(
            "ZSCORE", keys.index(keys.shard_of(table_id)), table_id
        )
        return written

    def table_ids(self, written_before: float = float("inf")) -> Iterator[str]:
        for shard in range(keys.SHARDS):
            found = self._connection.call("ZRANGEBYSCORE", keys.index(shard), 0, written_before)
            yield from (table_id.decode() for table_id in found)


def _packed(data: bytes | None) -> bytes:
    return formats.pack(data) if data else b""


def _outbox_arguments(table_id: str, write: Write) -> list[Argument]:
    arguments: list[Argument] = [len(write.outbox)]
    for change, key, due in write.outbox:
        arguments += (change, keys.job(table_id, key), due)
    return arguments


def _setback(reply: list[Any]) -> CommitRejected | None:
    match reply:
        case [b"done"]:
            return None
        case [b"missing"]:
            raise no_such_table()
        case [b"newer"]:
            detail = "A newer Theurgy wrote this table. Ask the operator to upgrade this server."
            raise Unavailable("newer_format", detail)
        case [b"current", waits, receipts]:
            return CommitRejected(waits, receipts, None)
    (
        _,
        waits,
        receipts,
        write_id,
        entry_write_id,
        game,
        secrets,
        size,
        snapshot_version,
        snapshot,
        tail,
    ) = reply
    catch_up = CatchUp(
        write_id=write_id,
        entry_write_id=entry_write_id,
        game=game.decode(),
        secrets=formats.unpack(secrets),
        log_bytes=int(size),
        snapshot_version=int(snapshot_version),
        snapshot=formats.unpack(snapshot) if snapshot else None,
        entries=[formats.unpack_entry(each) for each in tail],
    )
    return CommitRejected(waits, receipts, catch_up)
