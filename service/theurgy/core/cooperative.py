"""Long loops that let other requests run. Under gevent, only a sleep or I/O switches to another."""

import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

_SLICE_SECONDS = 0.005


def yielding(items: Iterable[T]) -> Iterator[T]:
    """The same items, with a short sleep after each time slice."""
    slice_ends = time.monotonic() + _SLICE_SECONDS
    for item in items:
        yield item
        if time.monotonic() > slice_ends:
            time.sleep(0.001)
            slice_ends = time.monotonic() + _SLICE_SECONDS
