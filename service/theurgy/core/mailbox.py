"""A queue with one reader, who takes all that it holds."""

import threading
from contextlib import suppress
from typing import Generic, TypeVar

T = TypeVar("T")


class Mailbox(Generic[T]):
    """Every open stream has one, and a list and a lock are far smaller than a `queue.Queue`."""

    __slots__ = ("_filled", "_items")

    def __init__(self) -> None:
        self._items: list[T] = []
        self._filled = threading.Lock()
        self._filled.acquire()

    def __len__(self) -> int:
        return len(self._items)

    def put(self, item: T) -> None:
        self._items.append(item)
        with suppress(RuntimeError):  # The reader has been woken already.
            self._filled.release()

    def take(self, seconds: float) -> list[T]:
        """Waits up to `seconds` for an item. With real threads it may give none sooner."""
        self._filled.acquire(timeout=seconds)
        taken = self._items[:]
        del self._items[: len(taken)]
        return taken
