"""Long loops that let other requests run. Under gevent, only a sleep or I/O switches to another."""

import time
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")

_SLICE_SECONDS = 0.005
_FEW = 3
PIECE_BYTES = 64 * 1024


def yielding(items: Iterable[T]) -> Iterator[T]:
    """The same items, with a short sleep after each time slice."""
    slice_ends = time.monotonic() + _SLICE_SECONDS
    for item in items:
        yield item
        if time.monotonic() > slice_ends:
            time.sleep(0.001)
            slice_ends = time.monotonic() + _SLICE_SECONDS


def pieces(data: bytes) -> Iterator[bytes]:
    """For work on many bytes, such as compressing them."""
    return yielding(data[at : at + PIECE_BYTES] for at in range(0, len(data), PIECE_BYTES))


def yielding_if_many(items: Sequence[T]) -> Iterable[T]:
    """For a loop that is nearly always short, and then must cost nothing more."""
    return yielding(items) if len(items) > _FEW else items
