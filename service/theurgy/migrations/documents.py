"""What a migration works on."""

from collections.abc import Callable, Iterator
from typing import Any

Json = dict[str, Any]


class Log:
    """A table's entries, each a dict with `version`, `at`, `action` and `events`.

    It can be iterated again, and each pass decodes fresh dicts, which a migration may change in
    place. Events keep their number and order, since clients hold their ids as cursors. In a log
    from an export, an event that its seat could not see has the type `secret`.
    """

    def __init__(self, entries: Callable[[], Iterator[Json]]) -> None:
        self._entries = entries

    def __iter__(self) -> Iterator[Json]:
        return self._entries()


LogUpgrade = Callable[[Log], Iterator[Json]]
