"""Dependency tracking: which parts of a state a function read, so that its result can be reused.

State is immutable, so a part that an action did not touch is the same object as before. A pure
function that read only such parts would give the same result again.

A part is named by a path. `heroes` is a whole field. In a dict of records, `heroes/` is its keys,
`heroes//wounds` is that field of any item, and `heroes/isa/wounds` that of one.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterator
from functools import cache, lru_cache
from itertools import chain, compress
from operator import is_not
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import astuple

T = TypeVar("T")

Paths = tuple[str, ...]

_MOST_ITEMS_NAMED = 2


class _Recorder:
    """Stands in for a record, and keeps each field that is read in its `__dict__`.

    What needs the real record, such as `replace` or `==`, raises `TypeError`.
    """

    __slots__ = ("__dict__", "_by_item", "_record")

    def __init__(self, record: Struct, by_item: Collection[str]) -> None:
        self._record = record
        self._by_item = by_item

    def __eq__(self, other: object) -> bool:
        raise TypeError("A comparison reads every field.")


class _RecordedField:
    """A non-data descriptor, so only the first read of a field comes here."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __get__(self, recorder: _Recorder, _: type) -> Any:
        name = self._name
        value = getattr(recorder._record, name)
        if name in recorder._by_item:
            value = {key: recorder_of(item) for key, item in value.items()}
        recorder.__dict__[name] = value
        return value


@cache
def _recorder_type(kind: type[Struct]) -> type[_Recorder]:
    """It has the record's own methods and properties, so what those read is recorded too."""
    members = {name: getattr(kind, name) for name in dir(kind) if not name.startswith("__")}
    members |= {name: _RecordedField(name) for name in kind.__struct_fields__}
    return type(kind.__name__, (_Recorder,), {**members, "__class__": kind, "__slots__": ()})


def recorder_of(record: Struct, by_item: Collection[str] = ()) -> Any:
    return _recorder_type(type(record))(record, by_item)


def tracked(
    compute: Callable[[Any], T], record: Struct, by_item: Collection[str] = ()
) -> tuple[T, Paths]:
    """The result, and what it depends on.

    The dicts that `by_item` names are tracked item by item, so the result must hold no item.
    """
    recorder = recorder_of(record, by_item)
    try:
        if (result := compute(recorder)) is not recorder:
            return result, _interned(tuple(_paths_read(recorder, by_item)))
    except TypeError:
        pass
    return compute(record), record.__struct_fields__


def changed_fields(old: Struct, new: Struct) -> list[str]:
    return list(compress(new.__struct_fields__, map(is_not, astuple(old), astuple(new))))


def changed_paths(old: Struct, new: Struct) -> set[str]:
    changed = set(names := changed_fields(old, new))
    for name in names:
        before, after = getattr(old, name), getattr(new, name)
        if type(after) is not dict or type(before) is not dict:
            continue
        if list(before) != list(after):
            changed.add(f"{name}/")
        elif isinstance(next(iter(after.values()), None), Struct):
            for key in [key for key, item in after.items() if item is not before[key]]:
                for field in changed_fields(before[key], after[key]):
                    changed.update((f"{name}//{field}", f"{name}/{key}/{field}"))
    return changed


def edited_dicts(changed: Collection[str]) -> set[str]:
    """The dicts in which an item was edited. Only those gain from being tracked by item."""
    return {path.partition("//")[0] for path in changed if "//" in path}


def _paths_read(recorder: _Recorder, by_item: Collection[str]) -> Iterator[str]:
    for name, value in vars(recorder).items():
        if name not in by_item:
            yield name
            continue
        yield f"{name}/"
        read = list(map(vars, value.values()))
        for field, count in Counter(chain.from_iterable(read)).items():
            if count > _MOST_ITEMS_NAMED:
                yield f"{name}//{field}"
            else:
                items = zip(value, read, strict=True)
                yield from [f"{name}/{key}/{field}" for key, fields in items if field in fields]


@lru_cache(maxsize=4096)
def _interned(paths: Paths) -> Paths:
    """Thousands of streams read the same paths, and share one tuple."""
    return paths
