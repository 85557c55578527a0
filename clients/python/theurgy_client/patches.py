"""Applies an RFC 6902 patch without changing the view that it starts from."""

from collections.abc import Iterable
from typing import Any

import jsonpatch
from jsonpointer import JsonPointer


def patched(view: Any, patch: Iterable[dict[str, Any]]) -> Any:
    """Copies only the containers on each operation's path, and shares the rest with `view`.

    The service sends `add`, `remove` and `replace`, which change nothing outside that path.
    """
    view = view.copy()
    # Holding each copy keeps its id from being reused.
    copies: dict[int, object] = {}
    for operation in patch:
        parent = view
        for part in JsonPointer(operation["path"]).parts[:-1]:
            key = int(part) if isinstance(parent, list) else part
            if id(parent[key]) not in copies:
                parent[key] = parent[key].copy()
                copies[id(parent[key])] = parent[key]
            parent = parent[key]
        view = jsonpatch.apply_patch(view, [operation], in_place=True)
    return view
