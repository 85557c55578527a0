"""Dependency tracking: which fields of a state a function read, so that its result can be reused.

State is immutable, so a field that an action did not touch is the same object as before. A pure
function that read only such fields would give the same result again.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import astuple

T = TypeVar("T")

Fields = frozenset[str]


class Recorder:
    """Stands in for a record. Its methods and properties run against the recorder too."""

    __slots__ = ("__dict__", "_record")

    def __init__(self, record: Struct) -> None:
        self._record = record

    def __getattr__(self, name: str) -> Any:
        record = self._record
        if name in record.__struct_fields__:
            value = self.__dict__[name] = getattr(record, name)
            return value
        member = getattr(type(record), name)
        return member.__get__(self) if hasattr(member, "__get__") else member


def tracked(compute: Callable[[Any], T], record: Struct) -> tuple[T, Fields]:
    """The result, and the fields that it depends on."""
    recorder = Recorder(record)
    try:
        if (result := compute(recorder)) is not recorder:
            return result, _interned(tuple(vars(recorder)))
    except TypeError:
        pass  # It gave the whole record to something such as `replace`, which needs the real one.
    return compute(record), _interned(record.__struct_fields__)


def changed_fields(old: Struct, new: Struct) -> list[str]:
    if old is new:
        return []
    pairs = zip(new.__struct_fields__, astuple(old), astuple(new), strict=True)
    return [name for name, before, after in pairs if before is not after]


_interned: Callable[[tuple[str, ...]], Fields] = lru_cache(maxsize=4096)(frozenset)
