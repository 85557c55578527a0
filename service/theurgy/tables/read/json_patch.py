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
    before, after = old_rest[end:][::-1], new_rest[end:][::-1]
    if len(before) == len(after) == 1:
        add_differences(patch, f"{path}/{start}", before[0], after[0])
        return
    is_of_ids = bool(new) and type(new[0]) is str
    key = str if is_of_ids else _key
    old_keys, new_keys = list(map(key, before)), list(map(key, after))
    kept = set(old_keys).intersection(new_keys)

    # `passed` is an index into the old items, and `done` into the new ones.
    first_operation, passed, done = len(patch), 0, 0
    while passed < len(before) and done < len(after):
        is_gone, is_new = old_keys[passed] not in kept, new_keys[done] not in kept
        if is_gone == is_new:
            if before[passed] != after[done]:
                add_differences(patch, f"{path}/{start + done}", before[passed], after[done])
            passed, done = passed + 1, done + 1
        elif is_gone:
            patch.append({"op": "remove", "path": f"{path}/{start + done}"})
            passed += 1
        else:
            patch.append({"op": "add", "path": f"{path}/{start + done}", "value": after[done]})
            done += 1
    patch += [{"op": "remove", "path": f"{path}/{start + done}"}] * (len(before) - passed)
    for index, item in enumerate(after[done:], start + done):
        patch.append({"op": "add", "path": f"{path}/{index}", "value": item})
    # An operation is about as long as four ids.
    if (is_of_ids or not new) and 4 * (len(patch) - first_operation - 1) > len(new):
        patch[first_operation:] = [{"op": "replace", "path": path, "value": new}]


def _common_start(old: Sequence[Any], new: Sequence[Any]) -> int:
    return next(compress(count(), map(ne, old, new)), min(len(old), len(new)))


def _key(item: Any) -> Hashable:
    return getattr(item, "id", None) or getattr(item, "action", None) or _encode(item)
