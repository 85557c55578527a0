import pytest

from tests.support.playing import PureTable
from tests.support.stories import ROLL, in_session
from tests.support.wandering import export_of
from theurgy.core.limits import Limits
from theurgy.core.problems import Invalid, OverLimit
from theurgy.games.enemy_gods.game import GAME

CURSE = {"hero_id": "isa", "god_id": "ember", "doom": "Cold"}
LAID = {**CURSE, "strength": 1, "reason": "Theft"}
MOMENT = {"hero_id": "isa", "value": 6, "reason": "On paper"}


def table_with(**limits):
    return in_session(PureTable(GAME, dice={"mode": "fair"}, limits=Limits(**limits)))


def assert_closed(table, setting, action, **body):
    with pytest.raises(OverLimit) as refusal:
        table.act(action, **body)
    assert setting in refusal.value.detail
    for brief in (True, False):
        assert action not in {each["action"] for each in table.view(brief=brief)["legal_actions"]}


def test_the_dead_count_among_the_sheets_until_they_are_removed():
    table = table_with(sheets=2)
    table.act("add-npc", id="guard", name="Guard")
    table.act("record-death", hero_id="guard", reason="A fall")

    assert_closed(table, "THEURGY_MAX_SHEETS", "add-npc", name="Another")
    table.act("remove-hero", hero_id="guard")
    table.act("add-npc", name="Another")


def test_curses_are_limited_however_they_are_laid():
    table = table_with(curses=1)
    table.act("lay-curse", **LAID)

    assert_closed(table, "THEURGY_MAX_CURSES", "lay-curse", **LAID)
    assert_closed(table, "THEURGY_MAX_CURSES", "smite", **CURSE, spend=1)


def test_a_sheet_that_is_full_of_curses_cannot_be_smitten():
    table = table_with()
    for _ in range(200):
        table.act("lay-curse", **LAID)

    with pytest.raises(Invalid) as refusal:
        table.act("smite", **CURSE, spend=1)
    assert "200 curses" in refusal.value.detail


@pytest.mark.parametrize(("limit", "most"), [("unpaid_moments", 2), ("payout_dice", 10)])
def test_a_story_must_be_paid_before_it_has_more_moments(limit, most):
    table, setting = table_with(**{limit: most}), f"THEURGY_MAX_{limit.upper()}"
    roll_id = table.act("roll", **ROLL)[0]["roll"]["id"]
    table.act("add-moment", **MOMENT)
    table.act("add-moment", **MOMENT)

    assert_closed(table, setting, "add-moment", **MOMENT)
    assert_closed(table, setting, "mark-moment", roll_id=roll_id)
    table.act("end-story")
    table.run_jobs()
    table.act("mark-moment", roll_id=roll_id)


def test_moments_that_have_paid_count_towards_the_things_of_one_kind():
    table = table_with(items=2)
    for _ in range(2):
        table.act("add-moment", **MOMENT)
        table.act("end-story")
        table.run_jobs()

    assert_closed(table, "ITEMS", "add-moment", **MOMENT)


@pytest.mark.parametrize("name", ["Bram", '"🎲' * 100], ids=["plain", "longest"])
@pytest.mark.parametrize("value", [0, 6, 6000])
def test_the_room_kept_for_a_payout_holds_it(name, value):
    table = table_with()
    table.act("add-god", id="g" * 64, name=name, sphere="cold")
    table.act("add-hero", id="h" * 64, name=name, patron_id="g" * 64, flaw="Proud")
    for _ in range(3):
        table.act("add-moment", **{**MOMENT, "hero_id": "h" * 64, "value": value})
    kept = GAME.reserved_bytes(table.state)
    table.act("end-story")
    before = len(export_of(table))

    table.run_jobs()

    assert kept / 2 < len(export_of(table)) - before <= kept
    assert GAME.reserved_bytes(table.state) == 0
