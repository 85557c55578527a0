"""Edits that 0.1.0 had are logged with what changed, as the newer ones are."""

import json

import pytest

from tests.support.playing import PureTable
from tests.support.stories import EMBER, ISA
from theurgy.game_registry import rulebooks


@pytest.fixture
def table():
    table = PureTable(rulebooks()["enemy-gods"].game)
    table.act("add-god", **EMBER)
    table.act("add-hero", **ISA)
    return table


def test_reassigning_logs_the_old_and_new_seat(table):
    jun, pia = table.join("Jun"), table.join("Pia")
    table.act("reassign", hero_id="isa", seat_id=jun)

    (event,) = table.act("reassign", god_id="ember", hero_id="isa", seat_id=pia)

    assert event["changed"] == [
        {"field": "god_seat_id", "new": pia},
        {"field": "hero_seat_id", "old": jun, "new": pia},
    ]


def test_a_removed_npc_is_logged_with_its_sheet_but_not_the_gms_notes(table):
    table.act("add-npc", id="warden", name="Warden", notes="Keeps the gate")
    table.act("write-notes", hero_id="warden", gm_notes="A traitor")

    (event,) = table.act("remove-npc", hero_id="warden")

    (change,) = event["changed"]
    assert json.loads(change["old"])["notes"] == "Keeps the gate"
    assert "new" not in change
    assert "traitor" not in json.dumps(event)


def test_a_removed_advantage_is_logged_in_full(table):
    table.act("give-advantage", hero_id="isa", id="axe", name="Axe", effect="Sharp")

    (event,) = table.act("remove-advantage", hero_id="isa", advantage_id="axe")

    (change,) = event["changed"]
    assert (change["field"], json.loads(change["old"])["effect"]) == ("advantage", "Sharp")


def test_a_renamed_seat_is_logged_with_both_names(table):
    (event,) = table.act("rename-seat", name="Marah")

    assert event["changed"] == [{"field": "name", "old": "Mara", "new": "Marah"}]
