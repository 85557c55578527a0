"""A bound on the memory that a process gives to imports which are arriving or waiting."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from theurgy.core.problems import Unavailable


class UploadBudget:
    """It counts bytes as they come, so an upload that stalls holds only what it has sent."""

    def __init__(self) -> None:
        self._held = 0
        self._lock = threading.Lock()

    @contextmanager
    def share(self, most: int, busy: Unavailable) -> Iterator[Callable[[int], None]]:
        """Gives a function to call with each piece's size. All shares together hold `most`."""
        taken = 0

        def take(size: int) -> None:
            nonlocal taken
            with self._lock:
                if self._held + size > most:
                    raise busy
                self._held += size
                taken += size

        try:
            yield take
        finally:
            with self._lock:
                self._held -= taken
