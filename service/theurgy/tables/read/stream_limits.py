"""How many streams and waiting requests a process holds, in all and for each seat."""

import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from theurgy.core.problems import Throttled, Unavailable
from theurgy.tables.commands.caller import Caller

RETRY_SECONDS = 5


class ProcessFull(Unavailable):
    def __init__(self) -> None:
        detail = "Too many requests are waiting for a move. Try again, or leave out wait."
        super().__init__("too_many_waiting", detail)


class StreamLimits:
    def __init__(self, most: int, most_for_a_seat: int) -> None:
        self._most, self._most_for_a_seat = most, most_for_a_seat
        self._open = 0
        self._by_seat = Counter[str]()
        self._lock = threading.Lock()

    @contextmanager
    def counting(self, caller: Caller) -> Iterator[None]:
        """For an authenticated caller. A host's streams for another seat are counted apart."""
        seat = f"{caller.table_id} {caller.key_scope}"
        with self._lock:
            if self._open >= self._most:
                raise ProcessFull
            if self._by_seat[seat] >= self._most_for_a_seat:
                detail = (
                    f"This seat has {self._most_for_a_seat} streams and waiting requests open, "
                    "which is the limit (THEURGY_MAX_SEAT_STREAMS). Close one."
                )
                raise Throttled("too_many_streams", detail, RETRY_SECONDS)
            self._open += 1
            self._by_seat[seat] += 1
        try:
            yield
        finally:
            with self._lock:
                self._open -= 1
                self._by_seat[seat] -= 1
                if not self._by_seat[seat]:
                    del self._by_seat[seat]
