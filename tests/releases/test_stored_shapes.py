"""An older release drops the fields that it does not know, unless the format makes it refuse."""

from typing import Literal

import msgspec
import pytest

from tests.releases.freeze import RELEASES, load
from tests.releases.stored_shapes import lines_of, stored_shapes

KINDS = ("store", "export", "backup")


def unguarded_changes(released, today):
    if today["format"] > released["format"]:
        return []
    before, now = set(released["lines"]), set(today["lines"])
    return sorted(
        [*(f"- {line}" for line in before - now), *(f"+ {line}" for line in now - before)]
    )


@pytest.fixture(scope="module")
def shapes():
    return load(RELEASES[-1], "shapes"), stored_shapes()


@pytest.mark.parametrize("kind", KINDS)
def test_a_shape_differs_from_the_last_release_only_under_a_higher_format(shapes, kind):
    released, today = shapes

    assert unguarded_changes(released[kind], today[kind]) == [], "Raise it, and add a migration."


@pytest.mark.parametrize(
    ("kind", "line"),
    [
        ("store", "secrets.webhooks[].url: Str"),
        ("store", "receipt[1]: Int"),
        ("store", "webhook progress.failures = 0"),
        ("store", "enemy-gods entry.events[](type=hero_rolled).roll.dice[].kept: Bool"),
        ("store", "divine-right snapshot.roster: Record"),
        ("export", "divine-right event(type=sacrifice_rolled).sacrifice.id: Str"),
        ("backup", "part(type=head).log_length: Int"),
    ],
)
def test_a_field_that_the_last_release_lacked_fails_until_the_format_rises(shapes, kind, line):
    today = shapes[1][kind]
    released = {**today, "lines": [each for each in today["lines"] if each != line]}

    assert unguarded_changes(released, today) == [f"+ {line}"]
    assert unguarded_changes(released, {**today, "format": today["format"] + 1}) == []


SIZE, COUNT = ("size", Literal["small"]), ("count", int, 0)


def shape(*fields, name="Inner", **options):
    return lines_of("x", list[msgspec.defstruct(name, fields, kw_only=True, **options)])


@pytest.mark.parametrize(
    "changed",
    [
        shape(SIZE),
        shape(SIZE, COUNT, ("note", str, "")),
        shape(SIZE, ("number", int, 0)),
        shape(SIZE, ("count", int, 1)),
        shape(SIZE, ("count", int)),
        shape(SIZE, ("count", int | None, 0)),
        shape(("size", Literal["small", "vast"]), COUNT),
        shape(SIZE, COUNT, tag="inner"),
        shape(SIZE, COUNT, array_like=True),
    ],
)
def test_each_kind_of_change_is_seen(changed):
    assert changed != shape(SIZE, COUNT)


def test_a_class_name_is_no_part_of_a_shape_and_only_an_array_has_an_order():
    assert shape(COUNT, SIZE, name="Renamed") == shape(SIZE, COUNT)
    assert shape(COUNT, SIZE, array_like=True) != shape(SIZE, COUNT, array_like=True)
