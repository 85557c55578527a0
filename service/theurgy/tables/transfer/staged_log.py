"""The log of a table that is yet to be created, as an import or a fork copies it into the store."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

import msgspec

from theurgy.core.limits import Limits
from theurgy.core.problems import OverLimit, Problem, Unavailable
from theurgy.core.records import replace
from theurgy.store.tables import TableStore
from theurgy.tables.actions.base import TableAction
from theurgy.tables.actions.fork import Fork
from theurgy.tables.commands.create_table import Seated, blank_start, store_table
from theurgy.tables.commands.take_actions import decide_as_service
from theurgy.tables.commit.receipts import Idempotency
from theurgy.tables.commit.repository import TableRepository
from theurgy.tables.commit.sizes import exported_size
from theurgy.tables.model.evolve import evolve
from theurgy.tables.model.state import LogEntry
from theurgy.tables.rulebook import Rulebook

_ENTRIES_AT_A_TIME = 40
_BYTES_AT_A_TIME = 256 * 1024


class StagedLog:
    """The latest entry is held back, since the write that creates a table brings one entry."""

    def __init__(
        self, store: TableStore, rulebook: Rulebook, limits: Limits, once: Idempotency | None
    ) -> None:
        self._store = store
        self._once = once
        self.start = blank_start(rulebook, limits, once)
        self.table = self._before_last = rulebook.blank
        self._last: LogEntry | None = None
        self._piece: list[bytes] = []
        self._staged = self._size = self._staged_size = 0

    @property
    def last(self) -> LogEntry:
        assert self._last is not None
        return self._last

    def replay(self, entry: LogEntry) -> None:
        """Add an entry. It raises whatever an event that does not follow raises."""
        after = evolve(self.start.rulebook.game, self.table, entry)
        if self._last:
            self._queue(self._last)
        self._before_last, self.table, self._last = self.table, after, entry

    def store_if_due(self) -> None:
        waiting = self._size - self._staged_size
        if len(self._piece) >= _ENTRIES_AT_A_TIME or waiting >= _BYTES_AT_A_TIME:
            self._store_piece()

    def create(
        self,
        repository: TableRepository,
        action: TableAction,
        external_ids: Mapping[str, str],
        *,
        seat_tokens: bool,
    ) -> Seated:
        """Create the table, with what this action does as the end of its log."""
        start = replace(self.start, table=self.table)
        change = decide_as_service(start, action)
        if isinstance(action, Fork) and change.table.dice_mode != "fair":
            # Ids are made from versions, so a repeatable game's fork must not add a version.
            last = replace(self.last, events=(*self.last.events, *change.entries[0].events))
            table = evolve(start.rulebook.game, self._before_last, last)
            change = replace(change, table=table, entries=(last,))
        else:
            self._queue(self.last)
        if (roster := change.table.roster).app:
            users = {seat: user for seat, user in external_ids.items() if roster.find(seat)}
            users.pop(roster.host_id, None)
            change = replace(change, secrets=replace(change.secrets, external_ids=users))
        self._check_limits()
        self._store_piece()
        start = replace(start, log_bytes=self._size)
        return store_table(repository, start, change, self._once, seat_tokens=seat_tokens)

    @contextmanager
    def discarded_if_refused(self) -> Iterator[None]:
        try:
            yield
        except Unavailable:
            raise  # The table may have been created. If it was not, its log expires.
        except Problem:
            if not self._store.exists(self.start.table_id):
                self._store.unstage(self.start.table_id)
            raise

    def _queue(self, entry: LogEntry) -> None:
        self._piece.append(stored := msgspec.json.encode(entry))
        self._size += exported_size(entry, stored)

    def _store_piece(self) -> None:
        if self._piece:
            self._store.stage(self.start.table_id, self._staged, self._piece)
        self._staged += len(self._piece)
        self._piece, self._staged_size = [], self._size

    def _check_limits(self) -> None:
        limits = self.start.limits
        if len(self.table.roster.seats) > limits.seats:
            raise OverLimit("seats", limits.seats, "seats at a table")
