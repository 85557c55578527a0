import json

import jsonpatch
import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st

from theurgy.core.records import Record
from theurgy.tables.read.json_patch import add_differences


class Item(Record):
    id: str
    tags: tuple[str, ...]
    nullable: int | None
    optional: int | None = None


class Whole(Record):
    items: tuple[Item, ...]
    counts: dict[str, int]
    one: Item | None = None


def patch_between(old, new):
    patch = []
    add_differences(patch, "", old, new)
    return plain(patch)


def plain(value):
    return json.loads(msgspec.json.encode(value))


words, numbers = st.sampled_from("abc/~"), st.none() | st.integers(0, 1)
tags = st.lists(words, max_size=12).map(tuple)
items = st.builds(Item, id=words, tags=tags, nullable=numbers, optional=numbers)
wholes = st.builds(
    Whole,
    items=st.lists(items, max_size=5).map(tuple),
    counts=st.dictionaries(words, st.integers(0, 1)),
    one=st.none() | items,
)


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(wholes, wholes)
def test_the_patch_turns_one_record_into_the_other(old, new):
    assert jsonpatch.apply_patch(plain(old), patch_between(old, new)) == plain(new)


def test_a_list_that_keeps_only_its_latest_items_costs_two_operations():
    latest = tuple(Item(id=str(n), tags=(), nullable=n) for n in range(51))

    assert patch_between(latest[:-1], latest[1:]) == [
        {"op": "remove", "path": "/0"},
        {"op": "add", "path": "/49", "value": {"id": "50", "tags": [], "nullable": 50}},
    ]
