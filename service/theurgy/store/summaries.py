"""A cache of table summaries that all processes share. A summary is opaque bytes here."""

from collections.abc import Sequence
from typing import NamedTuple

from theurgy import __version__
from theurgy.core.problems import Problem
from theurgy.store import formats, keys
from theurgy.store.formats import binary
from theurgy.store.keys import TableKeys
from theurgy.store.rate_limits import Rate
from theurgy.store.redis.connection import Connection, ScriptCall
from theurgy.store.redis.scripts import Script
from theurgy.store.tables import newer_format, no_such_table

_READ = Script("rate_limit", "read_summary")
_PUT = Script("put_summary", needs_replicas=False)
_TTL_SECONDS = 30 * keys.DAY
_RELEASE = f"{__version__} {formats.FORMAT}"


class Lookup(NamedTuple):
    """The result for one token. Exactly one field is set."""

    summary: bytes | None = None
    wait_milliseconds: int = 0
    """The seat is over its rate limit."""
    packed_secrets: bytes | None = None
    """Nothing is cached for this token, which may not be valid."""
    needs_migration: bool = False
    """Nothing is cached, and the secrets can be read only by loading the table."""
    problem: Problem | None = None


class SummaryStore:
    """A summary is cached until the table's next write, or an upgrade, which may change a rule."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def look_up(self, wanted: Sequence[tuple[str, str, str]], rate: Rate | None) -> list[Lookup]:
        """By table id, token hash and seat id. A seat that has a summary is charged one request."""
        calls = [_read(*each, rate) for each in wanted if keys.is_table_id(each[0])]
        replies = iter(self._connection.run_all(_READ, calls))
        return [
            _lookup(*next(replies)) if keys.is_table_id(table_id) else _lookup(b"missing")
            for table_id, *_ in wanted
        ]

    def put(self, table_id: str, token_hash: str, write_id: bytes, summary: bytes) -> None:
        table = TableKeys(table_id)
        self._connection.run(
            _PUT,
            (table.head, table.summaries),
            write_id=binary(write_id),
            release=_RELEASE,
            token_hash=token_hash,
            summary=binary(summary),
            seconds=_TTL_SECONDS,
        )


def _read(table_id: str, token_hash: str, seat_id: str, rate: Rate | None) -> ScriptCall:
    table = TableKeys(table_id)
    arguments = {"format": formats.FORMAT, "release": _RELEASE, "token_hash": token_hash}
    if rate:
        interval, burst = rate
        arguments |= {"bucket": seat_id, "interval": interval, "burst": burst}
    return (table.head, table.rates, table.summaries), arguments


def _lookup(kind: bytes, value: bytes | int = 0) -> Lookup:
    match kind, value:
        case b"summary", bytes():
            return Lookup(summary=value)
        case b"secrets", bytes():
            return Lookup(packed_secrets=value)
        case b"older", _:
            return Lookup(needs_migration=True)
        case b"wait", int():
            return Lookup(wait_milliseconds=value)
    return Lookup(problem=newer_format() if kind == b"newer" else no_such_table())
