"""Reading a table's log: its latest entries from the cache, and the rest from the store."""

from collections.abc import Iterator

from theurgy.core.cooperative import yielding
from theurgy.store.tables import TableStore
from theurgy.tables.commit.cache import CachedTable
from theurgy.tables.model.state import LogEntry

_PAGE = 200


class LogReader:
    def __init__(self, store: TableStore) -> None:
        self._store = store

    def entries(
        self, cached: CachedTable, first: int, last: int | None = None
    ) -> Iterator[LogEntry]:
        """From one version to another, inclusive, read a page at a time."""
        last = min(last or cached.table.version, cached.table.version)
        while first <= last:
            if cached.recent and first >= (oldest := cached.recent[0].version):
                yield from cached.recent[first - oldest : last - oldest + 1]
                return
            page = self._store.entries(cached.table_id, first, min(last, first + _PAGE - 1))
            if rewritten := cached.rewritten:
                page = (rewritten.get(version, each) for version, each in enumerate(page, first))
            yield from yielding(map(cached.rulebook.entries.decode, page))
            first += _PAGE

    def entries_backward(self, cached: CachedTable) -> Iterator[LogEntry]:
        """The whole log, from its latest entry."""
        for last in range(cached.table.version, 0, -_PAGE):
            yield from reversed(list(self.entries(cached, max(1, last - _PAGE + 1), last)))
