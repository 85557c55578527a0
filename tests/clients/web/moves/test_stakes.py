"""The price and the outcome are shown."""

import pytest
from playwright.sync_api import expect

from tests.clients.web.people import PHONE
from tests.support.scenes import REASON, lose_ada, roll_for_isa, three_characters, two_gods

pytestmark = pytest.mark.browser


def test_a_fee_is_told_first_and_a_shrines_ban_says_why(group, http):
    gm, player, rival = two_gods(http)
    gm.act("add-moment", hero_id="isa", value=2, place_id="weir", **REASON)
    gm.act("correct-god", god_id="frost", session_dice=0, **REASON)
    gm.act("correct-hero", hero_id="tor", devotion=[{"god_id": "ember", "rank": 1}], **REASON)
    jun = group.seated(player, PHONE)
    jun.begin("Try to kill a Hero", jun.more(jun.at("Tor")), {"Divinity Dice to spend": 2})
    expect(jun.form).to_contain_text("Costs 5 Divinity Dice on top of those that you spend")
    expect(jun.form).to_contain_text("Spending 2 costs 7 in all.")
    expect(jun.form.locator(".chance")).to_be_in_viewport(ratio=1)
    jun.inspect("kill")
    jun.press("Not now")

    jun.begin("Build a Shrine", jun.at("Weir"))
    expect(jun.form).to_contain_text("Costs 3 Divinity Dice. Ember has 9.")
    assert gm.brief()["shrines"] == []
    jun.send()
    ola = group.seated(rival)
    for card in ("Weir", "Tor"):
        expect(ola.at(card)).to_contain_text("Only a God with a Shrine at Weir can work a miracle")

    gm.act("record-death", hero_id="tor", reason="A fall")
    expect(ola.turn).to_contain_text("add a Hero in place of Tor")
    expect(ola.button("Add a Hero", ola.turn)).to_be_visible()
    expect(ola.at("Weir")).to_contain_text("Isa")
    expect(ola.at("Weir")).not_to_contain_text("Tor")
    expect(ola.at("Tor")).not_to_contain_text("at Weir")
    ola.inspect("ban")


def test_a_help_form_shows_the_miracle_and_the_story_its_pool(group, http):
    _, caster, helper = two_gods(http)
    miracle = {"god_id": "ember", "hero_id": "isa", "size": "small", "spend": 1, "in_sphere": True}
    caster.act("intervene", text="The bars knit.", deadline_seconds=600, **miracle)
    ola = group.seated(helper, PHONE)
    ola.begin("Help", ola.at("Open window"))
    # 5 or more evens on 9 dice is one half.
    for words in ("Ember works a small miracle on Isa", "The bars knit.", "50% to", "Closes in"):
        expect(ola.form).to_contain_text(words)
    ola.inspect("help")
    ola.send()
    ola.reads("+1 Helped by Frost")


def test_a_sheet_and_a_payout_show_the_services_sums(group, http):
    gm, player, _ = two_gods(http, options={"dice_per_payout_success": 2})
    gm.act("poison", hero_id="isa", name="Venom", amount=24, unit="hours")
    rolls = roll_for_isa(player, 7)
    gm.act("advance-time", amount=7, unit="hours")
    mara = group.seated(gm)
    gm = gm.with_token(mara.token())
    expect(mara.at("Isa")).to_contain_text("17 h left")
    marks = mara.button("Mark a Moment", mara.story)
    expect(marks).to_have_count(7)
    for end in (mara.story.locator(".rolled").first, mara.story.locator(".rolled").last):
        expect(end).to_contain_text("+2 Hubris")
        mara.move("Mark a Moment", end)
    expect(mara.at("Isa")).to_contain_text("2 of 30 Defining Moments: 28 more to Apotheosis")
    moments = {each["roll_id"]: each["id"] for each in gm.brief()["heroes"][0]["moments"]}
    assert set(moments) == {rolls[0], rolls[-1]}
    gm.act("correct-moment", moment_id=moments[rolls[0]], strike_out=True, **REASON)
    expect(mara.at("Isa")).to_contain_text("1 of 30")
    expect(marks).to_have_count(5)

    mara.begin("End the story")
    expect(mara.form).to_contain_text("will roll 4 dice, and earn 4 on average")
    mara.send()
    expect(mara.at("Payout")).to_contain_text("earns 8 dice")
    mara.inspect("sums")
    mara.begin("End the game session")
    expect(mara.form).to_contain_text("This cannot be undone.")


def test_the_bar_says_what_is_next_and_a_vote_shows_its_case_and_tally(group, http):
    gm, out, lender, third = three_characters(http, [19])
    lose_ada(out)
    jun = group.seated(out, PHONE)
    out = out.with_token(jun.token())
    expect(jun.turn).to_contain_text("Ada is out of play. Their player can make a new character")
    jun.inspect("out")
    jun.begin("Propose From Beyond", jun.turn)
    jun.press("Not now")
    out.act("propose-from-beyond", points=2, text="They share her boats.", deadline_seconds=600)
    third.act("cast-ballot", vote_id=gm.brief()["votes"][0]["id"], option="yes")

    ola = group.seated(lender, PHONE)
    lender = lender.with_token(ola.token())
    ola.begin("Vote", ola.turn, {"yes": True})
    for words in ("They share her boats.", "Closes in", "yes 1"):
        expect(ola.form).to_contain_text(words)
    ola.inspect("vote")
    ola.send()
    ola.reads("(2 to 0)")
    expect(ola.story.get_by_label("Tally").locator("li")).to_have_text(["yes 2", "no 0"])

    lender.act("lend-character", character_id="bo", borrower_seat_id=out.id)
    expect(jun.turn).to_contain_text("to make a sacrifice with Bo")
    lender.act("end-loan", character_id="bo")
    gm.act("announce-threat", points=2)
    expect(ola.turn).to_contain_text("to answer the threat with a sacrifice")


def test_a_blocked_threat_says_why_and_make_gm_warns(group, http):
    gm, jun, *_ = three_characters(http)
    gm.act("announce-threat", points=2)
    jun.act("offer-sacrifice", character_id="ada", size="small")
    mara = group.seated(gm)
    expect(mara.at("Threat")).to_contain_text("A sacrifice is on offer")
    mara.inspect("threat")
    mara.press("4 seats")
    mara.begin("Make GM", mara.form.get_by_label("Jun", exact=True))
    expect(mara.form).to_contain_text("Ada becomes an NPC")
    expect(mara.form).to_contain_text("This cannot be undone.")


def test_a_partial_export_warns_and_a_gm_imports_into_her_own_seat(group, http):
    host, gm, _ = two_gods(http)
    host.act("hand-over", role="gm", seat_id=gm.id)
    gm.act("roll", hero_id="isa", devotion_god_id="ember", secret=True)
    mara = group.seated(host)
    mara.press("Menu")
    mara.press("Download the export")
    expect(mara.form.get_by_role("alert")).to_contain_text("it cannot be imported")
    mara.inspect("export")
    assert '"is_partial":true' in mara.download("Download it anyway").read_text()

    jun = group.seated(gm)
    jun.press("Menu")
    export = jun.download("Download the export")
    jun.page.goto(group.url)
    jun.press("Import a table")
    jun.page.get_by_label("Export file").set_input_files(export)
    jun.press("Import")
    expect(jun.page.get_by_role("banner")).to_contain_text("You are Jun (GM and host)")
