"""Two promises: programs written against a release keep working, and its data keeps opening."""

import copy

import pytest

from tests.releases.breaking import breaking_changes
from tests.releases.freeze import RELEASES, load, restore
from tests.releases.intended import BREAKS, intended
from tests.support.http import DIVINE_RIGHT, ENEMY_GODS, Seat, ok
from tests.support.processes import ROOT, eventually
from tests.support.spec import spec

GAMES = (ENEMY_GODS, DIVINE_RIGHT)


def test_there_is_a_release_to_be_held_to():
    assert RELEASES


def test_the_spec_has_only_the_intended_breaks():
    found = {each for old in RELEASES for each in breaking_changes(load(old, "openapi"), spec())}

    assert found == intended("spec")


@pytest.mark.parametrize("words", BREAKS)
def test_an_intended_break_is_in_the_changelog(words):
    assert words in " ".join((ROOT / "CHANGELOG.md").read_text().split())
    assert set(BREAKS[words]) <= {"spec", "python", "typescript"}


def schema(document, name):
    return document["components"]["schemas"][name]


def field(document, name):
    return schema(document, "JoinRequest")["properties"][name]


CHANGES = {
    "get /readyz is gone": lambda d: d["paths"].pop("/readyz"),
    "get /healthz has another operationId": lambda d: d["paths"]["/healthz"]["get"].update(
        operationId="x"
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


def within(old, new):
    """`new`, without the fields that it has gained since `old`."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {name: within(old[name], value) for name, value in new.items() if name in old}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(within, old, new))
    return new


def check_same(old, new, *but):
    old = {name: value for name, value in old.items() if name not in ("legal_actions", *but)}
    assert within(old, new) == old


@pytest.mark.parametrize("release", RELEASES)
def test_stored_tables_and_exports_open_whole_and_play_on(release, stack, connect):
    http, hosts = connect(stack.api()), []
    for game in GAMES:
        stored, export = load(release, f"{game}.stored"), load(release, f"{game}.export")
        with stack.redis.client() as redis:
            restore(redis, stored["keys"])
        host = Seat(http, game, stored["seated"])
        check_same(stored["view"], host.view())
        assert within(export["events"], host.events()) == export["events"]
        assert [each["current"] for each in ok(host.get("/tokens"))["tokens"]] == [True]
        (webhook,) = ok(host.get("/webhooks"))["webhooks"]
        assert host.request("DELETE", f"/webhooks/{webhook['id']}").ok

        copied = Seat(http, game, ok(http.post(f"/v1/{game}/imports", json=export), 201))
        fresh = ("table_id", "version", "cursor", "join_code", "dice")
        check_same(stored["view"], copied.view(), *fresh)
        hosts += [(seat, seat.view()["cursor"]) for seat in (host, copied)]

    stack.worker()

    for host, cursor in hosts:
        (owed, *_) = eventually(lambda host=host, cursor=cursor: host.events(cursor))
        assert "seat_id" not in owed
        host.act("reveal-seed")
