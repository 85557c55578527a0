"""Refuses an import as soon as its table holds more of one kind of thing than play allows.

State is immutable, so an event copies the list or map that it changes. With no bound on their
length, an import's time would grow with the square of its size.
"""

from collections.abc import Iterator

import msgspec

from theurgy.core.cooperative import yielding
from theurgy.core.limits import Limits
from theurgy.core.problems import OverLimit
from theurgy.core.records import Record
from theurgy.tables.model.state import LogEntry, TableState

_LEAST_EVENTS_BETWEEN_COUNTS = 250


class ItemLimit:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._events_until_count = 0

    def check(self, table: TableState, entry: LogEntry) -> None:
        """Call it before each entry. A larger table is counted less often."""
        self._events_until_count -= len(entry.events)
        if self._events_until_count > 0:
            return
        lengths = list(yielding(_lengths((table.game, table.roster, table.metadata))))
        self._events_until_count = max(len(lengths) // 20, _LEAST_EVENTS_BETWEEN_COUNTS)
        # A table at the limit can still close what is open, and be copied in one entry.
        most = self._limits.items
        if max(lengths) > most * 1.1 or len(entry.events) > most * 2:
            raise OverLimit("items", most, "things of one kind at a table", field="events")


def _lengths(value: object) -> Iterator[int]:
    if isinstance(value, Record):
        value = msgspec.structs.astuple(value)
    elif isinstance(value, dict):
        value = tuple(value.values())
    if isinstance(value, tuple):
        yield len(value)
        for each in value:
            yield from _lengths(each)
