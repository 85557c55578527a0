"""A program written against a release's spec keeps working, but for the changelog's breaks."""

import copy

import pytest

from tests.releases.breaking import breaking_changes
from tests.releases.freeze import RELEASES, load
from tests.releases.intended import BREAKS, intended
from tests.releases.intended_differences import DIFFERENCES
from tests.support.processes import ROOT
from tests.support.spec import spec


def test_there_is_a_release_to_be_held_to():
    assert RELEASES


def test_the_spec_has_only_the_intended_breaks():
    found = {each for old in RELEASES for each in breaking_changes(load(old, "openapi"), spec())}

    assert found == intended("spec")


def test_each_intended_break_is_in_the_changelog():
    changelog = " ".join((ROOT / "CHANGELOG.md").read_text().split())
    quotations = [*BREAKS, *DIFFERENCES]

    assert [words for words in quotations if words not in changelog] == []
    assert {kind for kinds in BREAKS.values() for kind in kinds} <= {"spec", "python", "typescript"}


def schema(document, name):
    return document["components"]["schemas"][name]


def field(document, name):
    return schema(document, "JoinRequest")["properties"][name]


CHANGES = {
    "get /readyz is gone": lambda d: d["paths"].pop("/readyz"),
    "get /healthz has another operationId": lambda d: d["paths"]["/healthz"]["get"].update(
        operationId="x"
    ),
    "get /healthz has another security": lambda d: d["paths"]["/healthz"]["get"].update(
        security=[{"token": []}]
    ),
    "Die.kept is gone": lambda d: schema(d, "Die")["properties"].pop("kept"),
    "Die.kept is no longer required": lambda d: schema(d, "Die")["required"].remove("kept"),
    "Die.value has another type": lambda d: schema(d, "Die")["properties"]["value"].update(
        type="string"
    ),
    "JoinRequest.role is now required": lambda d: schema(d, "JoinRequest")["required"].append(
        "role"
    ),
    "JoinRequest.role accepts less": lambda d: field(d, "role")["enum"].pop(),
    "JoinRequest.name accepts less": lambda d: field(d, "name").update(maxLength=9),
    None: lambda d: (
        schema(d, "Die")["properties"].update(new={}),
        field(d, "role")["enum"].append("x"),
    ),
}


@pytest.mark.parametrize("found", CHANGES)
def test_a_breaking_change_is_found_and_an_addition_is_not(found):
    changed = copy.deepcopy(spec())
    CHANGES[found](changed)

    assert breaking_changes(spec(), changed) == ([found] if found else [])
