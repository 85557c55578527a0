"""A queue with one reader, who takes all that it holds."""

import threading
from typing import Generic, TypeVar

T = TypeVar("T")


class Mailbox(Generic[T]):
    """Every open stream has one, and a list and a lock are far smaller than a `queue.Queue`."""

    __slots__ = ("_filled", "items")

    def __init__(self) -> None:
        self.items: list[T] = []
        self._filled = threading.Lock()
        self._filled.acquire()

    def put(self, item: T) -> None:
        self.items.append(item)
        try:  # noqa: SIM105, since `suppress` would double the cost.
            self._filled.release()
        except RuntimeError:
            pass  # The reader has been woken already.

    def take(self, seconds: float = -1) -> list[T]:
        """Waits for an item: for up to `seconds`, if those are given."""
        while self._filled.acquire(timeout=seconds) and not self.items:
            pass  # With real threads, an item can be taken before its writer wakes the reader.
        taken = self.items[:]
        del self.items[: len(taken)]
        return taken
