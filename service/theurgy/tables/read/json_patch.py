"""The RFC 6902 patch between two records, as their JSON would differ.

It compares records and not their JSON, and so skips a part that both share without walking it.
"""

from collections.abc import Hashable, Sequence
from itertools import compress, count
from operator import ne
from typing import Any

import msgspec
from msgspec import Struct

from theurgy.tables.read.dependencies import changed_fields

Patch = list[dict[str, Any]]

_encode = msgspec.json.Encoder().encode


def add_differences(patch: Patch, path: str, old: Any, new: Any) -> None:
    """Append the operations that turn `old`, the value at `path`, into `new`, which differs."""
    if type(old) is type(new) and isinstance(new, Struct) and not new.__struct_config__.array_like:
        _records(patch, path, old, new)
    elif type(old) is type(new) is tuple:
        _lists(patch, path, old, new)
    else:
        patch.append({"op": "replace", "path": path, "value": new})


def _records(patch: Patch, path: str, old: Struct, new: Struct) -> None:
    for name in changed_fields(old, new):
        if (before := getattr(old, name)) == (after := getattr(new, name)):
            continue
        if before is None:
            patch.append({"op": "add", "path": f"{path}/{name}", "value": after})
        elif after is None and name not in msgspec.to_builtins(new):
            patch.append({"op": "remove", "path": f"{path}/{name}"})
        else:
            add_differences(patch, f"{path}/{name}", before, after)


def _lists(patch: Patch, path: str, old: Sequence[Any], new: Sequence[Any]) -> None:
    """One pass over both. Items are matched by their keys, so an insertion is one operation."""
    start = _common_start(old, new)
    old_rest, new_rest = old[start:][::-1], new[start:][::-1]
    end = _common_start(old_rest, new_rest)
    before = [(_key(item), item) for item in old_rest[end:]]
    after = [(_key(item), item) for item in new_rest[end:]]
    kept = {key for key, _ in before} & {key for key, _ in after}

    first_operation, index = len(patch), start
    while before or after:
        is_gone = bool(before) and before[-1][0] not in kept
        is_new = bool(after) and after[-1][0] not in kept
        if not after or (is_gone and not is_new):
            patch.append({"op": "remove", "path": f"{path}/{index}"})
            before.pop()
            continue
        if not before or (is_new and not is_gone):
            patch.append({"op": "add", "path": f"{path}/{index}", "value": after.pop()[1]})
        elif (item := before.pop()[1]) != (changed := after.pop()[1]):
            add_differences(patch, f"{path}/{index}", item, changed)
        index += 1
    # An operation is about as long as four ids.
    is_longer = 4 * (len(patch) - first_operation - 1) > len(new)
    if is_longer and all(type(each) is str for each in new[:1]):
        patch[first_operation:] = [{"op": "replace", "path": path, "value": new}]


def _common_start(old: Sequence[Any], new: Sequence[Any]) -> int:
    return next(compress(count(), map(ne, old, new)), min(len(old), len(new)))


def _key(item: Any) -> Hashable:
    if type(item) is str:
        return item
    return getattr(item, "id", None) or getattr(item, "action", None) or _encode(item)
