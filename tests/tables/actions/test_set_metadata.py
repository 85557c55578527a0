import json

import pytest

from tests.support.http import DIVINE_RIGHT, ENEMY_GODS, Seat, ok, refused
from tests.support.playing import PureTable
from tests.support.processes import ROOT
from tests.support.random_play import check_replay
from tests.support.receivers import Hook, Receiver
from theurgy.core.limits import Limits
from theurgy.core.problems import Problem
from theurgy.game_registry import rulebooks

FACE = {"portrait": "https://example.com/é.png"}


def pantheon(table):
    table.act("add-god", id="ember", name="Ember", sphere="craft")
    table.act("add-hero", id="isa", name="Isa", patron_id="ember")
    table.act("add-place", id="gate", name="The Gate")
    return table


def pure(**limits):
    return pantheon(PureTable(rulebooks()[ENEMY_GODS].game, limits=Limits(**limits)))


def on(table, listed):
    return [each.get("metadata") for each in table.view()[listed]]


def test_every_kind_shows_it_in_views_patches_and_an_import(http):
    host = pantheon(http.create())
    jun = host.join("Jun")
    host.act("add-npc", id="orm", name="Orm")
    with jun.live() as live, host.live() as other:
        for id_ in (host.table_id, jun.id, "ember", "isa", "orm", "gate"):
            version = host.act("set-metadata", id=id_, metadata={"of": id_})["version"]
            assert live.until(version) == jun.brief()
        view = jun.view()
        version = host.act("set-metadata", id="ember", metadata={})["version"]
        assert other.until(version) == host.brief()

    assert view["metadata"] == {"of": host.table_id}
    for thing in (view["you"], view["seats"][1], *view["gods"], *view["heroes"], *view["npcs"]):
        assert thing["metadata"] == {"of": thing["id"]}
    assert view["places"][0]["metadata"] == {"of": "gate"}
    assert "metadata" not in view["seats"][0]
    assert "metadata" not in host.brief()["gods"][0]
    assert host.brief(at=version - 1)["gods"] == view["gods"]

    imported = http.post(f"/v1/{ENEMY_GODS}/imports", data=host.get("/export").content)
    copy = Seat(http, ENEMY_GODS, ok(imported, 201)).brief()
    for part in ("metadata", "seats", "heroes", "npcs", "places"):
        assert copy[part] == view[part]


def test_a_character_keeps_it_in_a_copied_cast(http):
    host = http.create(DIVINE_RIGHT)
    jun = host.join("Jun")
    jun.act("add-character", id="ada", name="Ada", concept="A ferrywoman", risks=["Her boat"])
    jun.act("set-metadata", id="ada", metadata=FACE)
    host.act("set-metadata", metadata={"world": "7"})

    copy = http.create(DIVINE_RIGHT, cast_from={"table_id": host.table_id, "token": jun.token})

    assert on(host, "characters") == on(copy, "characters") == [FACE]
    assert (host.view()["metadata"], copy.view().get("metadata")) == ({"world": "7"}, None)


def test_it_is_no_line_of_the_transcript_or_of_discord_and_programs_are_told(http):
    host = pantheon(http.create())
    before = host.get("/transcript").text
    with Receiver() as chat, Receiver() as program:
        hooks = [Hook(host, chat.url, format="discord"), Hook(host, program.url)]
        for number in range(3):
            host.act("set-metadata", id="isa", metadata={"n": str(number)})
        assert host.get("/transcript").text == before
        host.act("say", text="Hello")
        for hook in hooks:
            hook.caught_up()

    assert ["Hello" in post.json["content"] for post in chat.posts] == [True]
    assert [post.json["data"].get("silent") for post in program.posts] == [True, True, True, None]


def test_it_replaces_unless_told_to_merge():
    table = pure()
    example = (
        (ROOT / "docs/integrating/api.md").read_text().partition("## Metadata")[2].split("```")[1]
    )
    table.act("set-metadata", id="isa", metadata={"a": "1", "b": "2", "c": "3"})
    table.act("set-metadata", id="isa", metadata={"a": "", "b": None, "d": "4"}, merge=True)
    assert on(table, "heroes") == [{"c": "3", "d": "4"}]
    table.act("set-metadata", id="isa", metadata={"e": "5"})
    table.send("set-metadata", json.loads(example.removeprefix("json")))
    assert on(table, "heroes") == [{"e": "5", "myapp.portrait": "https://example.com/isa.png"}]


def test_undo_passes_over_it_however_often_it_is_set():
    table = pure()
    for number in range(25):
        table.act("set-metadata", id="isa", metadata={"n": str(number)})
    table.act("undo")
    assert (on(table, "places"), on(table, "heroes")) == ([], [{"n": "24"}])


def test_it_goes_with_its_thing_and_returns_when_that_is_undone():
    table = pure()
    table.act("set-metadata", id="gate", metadata=FACE)
    table.act("remove-place", place_id="gate")
    table.act("add-place", id="gate", name="Another gate")
    assert on(table, "places") == [None]
    table.act("set-metadata", id="gate", metadata={"second": "yes"})
    check_replay(table)

    table.act("undo")
    table.act("undo")
    assert on(table, "places") == [FACE]
    table.act("undo")
    table.act("add-place", id="gate", name="A third gate")
    assert on(table, "places") == [None]
    check_replay(table)


def test_what_is_gone_for_good_is_not_kept():
    table = pure()
    jun = table.join("Jun")
    for id_ in ("gate", jun):
        table.act("set-metadata", id=id_, metadata=FACE)
    table.act("remove-place", place_id="gate")
    table.act("leave", jun)
    assert (table.table.metadata, table.table.removed_metadata) == ({}, ())


def test_a_seat_writes_on_itself_and_what_it_holds_and_stays_away():
    table = pure()
    jun, watcher = table.join("Jun"), table.join("Wu", "spectator")
    table.act("add-hero", id="kit", name="Kit", patron_id="ember", seat_id=jun)
    table.act("set-away", jun, away=True)
    for seat, own in ((jun, [jun, "kit"]), (watcher, [watcher])):
        (offer,) = (e for e in table.view(seat)["legal_actions"] if e["action"] == "set-metadata")
        assert [choice["value"] for choice in offer["inputs"][0]["choices"]] == own
        for id_ in own:
            table.act("set-metadata", seat, id=id_, metadata=FACE)
        for id_ in {None, table.host, jun, watcher, "kit", "isa", "ember", "gate"} - set(own):
            with pytest.raises(Problem, match="not yours"):
                table.act("set-metadata", seat, id=id_, metadata=FACE)
    assert table.view(jun)["you"]["away"]


def test_a_shared_id_needs_its_kind():
    table = pure()
    table.act("add-place", id="isa", name="Isa's house")
    with pytest.raises(Problem, match="kind: 'isa' is the id of a hero and of a place"):
        table.act("set-metadata", id="isa", metadata=FACE)
    table.act("set-metadata", id="isa", kind=" Place", metadata=FACE)
    assert (on(table, "heroes"), on(table, "places")) == ([None], [None, FACE])


def test_each_limit_is_named_and_a_full_table_can_be_trimmed():
    table = pure(metadata_keys=2, metadata_bytes=10, table_metadata_bytes=15)
    table.act("set-metadata", id="isa", metadata={"a": "éé", "b": "1234"})
    for id_, metadata, setting in (
        ("isa", {"c": "1"}, "THEURGY_MAX_METADATA_KEYS"),
        ("isa", {"a": "ééx"}, "THEURGY_MAX_METADATA_BYTES"),
        ("gate", {"a": "12345"}, "THEURGY_MAX_TABLE_METADATA_BYTES"),
    ):
        with pytest.raises(Problem, match=setting):
            table.act("set-metadata", id=id_, metadata=metadata, merge=True)
    table.limits = Limits(table_metadata_bytes=1)
    table.act("set-metadata", id="isa", metadata={"b": ""}, merge=True)
    assert on(table, "heroes") == [{"a": "éé"}]


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({}, "metadata"),
        ({"metadata": ["a"]}, "metadata"),
        ({"metadata": {"size": 3}}, "metadata.size"),
        ({"metadata": {"a": {"b": "c"}}}, "metadata.a"),
        ({"metadata": {"a": "\x00"}}, "metadata.a"),
        ({"metadata": {"\ud800": "a"}}, "metadata"),
        ({"metadata": {" ": "a"}}, "metadata"),
        ({"metadata": {}, "id": "nobody"}, "id"),
        ({"metadata": {}, "kind": "hero"}, "id"),
        ({"metadata": {}, "id": "seat-1", "kind": "shrine"}, "kind"),
    ],
)
def test_bad_input_names_its_field(http, body, field):
    problem = refused(http.create().attempt("set-metadata", **body), 422)
    assert [error["field"] for error in problem["errors"]] == [field]
