"""A move has one state and one set of values, wherever it is drawn."""

import pytest
from playwright.sync_api import expect

from tests.clients.web.moves.test_buttons import rivals
from tests.clients.web.network.test_interruptions import in_play
from tests.clients.web.network.test_lost_answers import lose_answers, taken
from tests.clients.web.people import PHONE

pytestmark = pytest.mark.browser


def test_a_line_that_the_notice_sends_leaves_the_talk_box(group, http):
    gm, player = in_play(http)
    jun = group.sharing(player)
    box = jun.page.get_by_label("What you say")
    lose_answers(jun.page, "**/moves", arrives=False)
    box.fill("Hold on!")
    # Safari's order: the composition has ended by the time that its Enter arrives.
    box.evaluate(
        """(box) => box.dispatchEvent(
            new KeyboardEvent("keydown", { key: "Enter", keyCode: 229, bubbles: true }))"""
    )
    expect(jun.button("Say")).to_have_attribute("aria-disabled", "false")
    expect(box).to_have_value("Hold on!")
    box.press("Enter")
    expect(jun.connection).to_contain_text("may or may not have landed")
    jun.page.unroute_all()
    jun.page.reload()
    expect(box).to_have_value("Hold on!")
    jun.press("Send it again")
    jun.reads("Hold on!")
    expect(box).to_have_value("")
    expect(jun.page.get_by_role("alert")).to_have_count(0)
    assert taken(gm, "say") == 1


def test_a_join_that_never_arrived_counts_as_it_was_corrected(group, http):
    gm = http.create()
    jun = group.person("Jun")
    jun.page.goto(f"{group.url}/#/join/{gm.game}/{gm.table_id}/{gm.brief()['join_code']}")
    lose_answers(jun.page, "**/seats", arrives=False)
    for name, role in (("Jnu", "Watch"), ("Jun", "Play")):
        jun.page.get_by_label("Your name").fill(name)
        jun.page.get_by_label(role, exact=True).check()
        jun.press("Take a seat")
        if name == "Jnu":
            expect(jun.page.get_by_role("alert")).to_contain_text("cannot be reached")
            jun.page.unroute_all()
    expect(jun.page.get_by_role("banner")).to_contain_text("You are Jun (player)")
    assert len(gm.brief()["seats"]) == 2


def test_the_board_and_the_bar_roll_one_sacrifice_and_a_lapse_says_what_changed(group, http):
    gm, player = in_play(http)
    gm.act("announce-threat", points=1)
    jun = group.sharing(player, PHONE)
    board = jun.at("Sacrifice")
    board.get_by_label("Keep it secret").check()
    board.get_by_role("radio").first.check()
    jun.turn.locator("[data-action=roll-sacrifice]").click()
    expect(jun.form.get_by_label("Keep it secret")).to_be_checked()
    jun.fill({"Small (1)": True})

    changed = gm.act("set-options", options={"nothing_comes_easy": True})["events"][0]
    expect(jun.form.get_by_label("What changed")).to_have_text(changed["headline"])
    jun.inspect("lapsed")
    jun.press("Not now")
    expect(board.get_by_role("status")).to_contain_text("no longer allow")
    board.get_by_role("radio").last.check()
    jun.press("Roll the die")
    expect(jun.at("Ada's sacrifice")).to_be_visible()
    assert [each["secret"] for each in gm.brief()["owed_narrations"]] == [True]


def test_a_former_gms_form_shows_none_of_the_gms_notes(group, http):
    gm, player = rivals(http)
    gm.act("write-notes", gm_notes="The ferryman lies.")
    mara = group.sharing(gm)
    mara.press("Write notes", mara.at("Table notes"))
    expect(mara.form.get_by_label("GM's notes")).to_have_value("The ferryman lies.")
    gm.act("hand-over", role="gm", seat_id=player.id)
    for _ in ("live", "reloaded"):
        expect(mara.form).to_contain_text("You are no longer the GM")
        expect(mara.form.locator("textarea")).to_have_count(0)
        assert "ferryman" not in mara.page.evaluate("JSON.stringify(sessionStorage)")
        mara.page.reload()


def test_a_move_that_was_not_sent_stays_in_its_game_session(group, http):
    gm, player = in_play(http)
    character_id = gm.brief()["characters"][0]["id"]
    jun = group.sharing(player)
    lose_answers(jun.page, "**/moves", arrives=False)
    jun.press("Roll the die")
    jun.press("Not now")
    gm.act("abandon-dilemma", reason="Too grim")
    if gm.legal("set-up-again"):
        gm.act("set-up-again")
    gm.act("set-dilemma", theme="Who?", dilemma="The drought", total=30)
    gm.act("start-session")
    assert character_id in player.legal("roll-sacrifice")[0]["key"]
    jun.page.unroute_all()
    jun.press("Send it again")
    expect(jun.connection).to_contain_text("was refused")
    assert taken(gm, "roll-sacrifice") == 0
