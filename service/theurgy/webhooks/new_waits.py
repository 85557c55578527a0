"""The moves that each action makes a table start to wait for, and that are still to be made."""

import threading
from collections import OrderedDict
from typing import NamedTuple

from theurgy.games.contract.game import Waiting
from theurgy.tables.commit.cache import CachedTable
from theurgy.tables.commit.room import waits_with_room
from theurgy.tables.model.evolve import evolve
from theurgy.tables.model.sight import actor_for
from theurgy.tables.model.state import LogEntry, TableState
from theurgy.tables.read.log_reader import LogReader
from theurgy.tables.read.past_versions import PastVersions

_STATES_KEPT = 500
_BYTES_KEPT = 32 * 1024 * 1024


class _Kept(NamedTuple):
    entry: LogEntry
    table: TableState
    size: int


class NewWaits:
    """A worker replays the log for this, so that a write does no work for it.

    Recent states are cached, since a table's webhooks all want the same ones, one after another.
    """

    def __init__(self, log: LogReader, past: PastVersions) -> None:
        self._log = log
        self._past = past
        self._states: OrderedDict[tuple[str, int], _Kept] = OrderedDict()
        self._lock = threading.Lock()

    def begun_by(
        self, cached: CachedTable, entry: LogEntry, viewer: str | None, by_id: str | None = None
    ) -> tuple[Waiting, ...]:
        """The waits that began with the entry, and have gone on unbroken since.

        They are as the viewer may know them, or with none as a spectator may.
        """

        def waits(table: TableState) -> dict[tuple[str, str, str | None], Waiting]:
            actor = actor_for(table, cached.limits, viewer, by_id)
            listed = cached.rulebook.game.waiting(table.game, actor)
            return {(each.seat_id, each.action, each.subject_id): each for each in listed}

        (earlier,) = self._log.entries(cached, entry.version - 1, entry.version - 1)
        before = self._kept(cached, earlier) or self._past.state_at(cached, earlier.version)
        after = self._kept(cached, entry) or evolve(cached.rulebook.game, before, entry)
        size = cached.held_bytes
        with self._lock:
            self._states[cached.table_id, earlier.version] = _Kept(earlier, before, size)
            self._states[cached.table_id, entry.version] = _Kept(entry, after, size)
            total = sum([kept.size for kept in self._states.values()])
            while len(self._states) > (2 if total > _BYTES_KEPT else _STATES_KEPT):
                total -= self._states.popitem(last=False)[1].size
        old, present = waits(before), waits(cached.table)
        begun = {key: w for key, w in waits(after).items() if key in present and key not in old}
        # A wait that ended and began again is told once, by the entry that began it last.
        later = self._log.entries(cached, entry.version + 1)
        while begun and (following := next(later, None)):
            after = evolve(cached.rulebook.game, after, following)
            begun = {key: wait for key, wait in waits(after).items() if key in begun}
        return waits_with_room(cached, tuple(begun.values()))

    def _kept(self, cached: CachedTable, entry: LogEntry) -> TableState | None:
        """A version can recur with other events, after a failover or a restore has lost writes."""
        kept = self._states.get((cached.table_id, entry.version))
        return kept.table if kept and kept.entry == entry else None
