"""With real dice, a form has one labelled row for each roll."""

import pytest
from playwright.sync_api import expect

from tests.clients.web.people import PHONE
from tests.support.http import DIVINE_RIGHT
from tests.support.stories import in_session

pytestmark = pytest.mark.browser

ENTERED = {"mode": "entered"}


def enter(person, rows, faces):
    """Presses the button, and types these faces into the rows that it brings."""
    person.form.locator("[type=submit]").click()
    expect(person.form.locator(".real-dice legend")).to_have_text(rows)
    person.page.keyboard.type(faces)


def test_each_side_of_a_contest_gets_its_own_dice(group, http):
    gm = in_session(http.create(dice=ENTERED))
    gm.act("add-npc", id="wolf", name="Wolf")
    gm.act("start-contest", hero_id="wolf", opponent_id="isa", pool={"base_dice": 1})
    mara = group.sharing(gm, PHONE)
    mara.press("Commit a pool", mara.turn)
    enter(mara, ["Wolf in round 1: 1d6", "Isa in round 1: 3d6"], "2111")

    gm.act("set-modifier", hero_id="isa", dice=-1, reason="Mud")
    gm.act("set-modifier", hero_id="wolf", dice=1, reason="Its own ground")
    first = ["Wolf in round 1: 2d6", "Isa in round 1: 2d6"]
    enter(mara, first, "2146")
    enter(mara, [*first, "Wolf in round 2: 1d6", "Isa in round 2: 2d6"], "345")
    mara.inspect("contest")
    mara.page.reload()
    mara.send()
    assert gm.events()[-1]["winner_id"] == "isa"


def test_a_roll_off_names_each_seat_and_those_who_tie(group, http):
    gm = http.create(DIVINE_RIGHT, dice=ENTERED)
    gm.join("Jun")
    mara = group.sharing(gm)
    mara.page.locator("[data-action=roll-off]").first.click()
    mara.fill({"Mara in the roll-off": 12, "Jun in the roll-off": 12})
    mara.form.locator("[type=submit]").click()
    mara.fill({"Mara to break a tie": 2, "Jun to break a tie": 20})
    mara.send()
    mara.reads("Jun writes the Theme and Mara the Dilemma")
