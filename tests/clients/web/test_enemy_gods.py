import pytest
from playwright.sync_api import expect

from tests.clients.web.people import PHONE
from tests.support.scenes import REASON, two_gods

pytestmark = pytest.mark.browser

ISAS_ROLL, MIRACLE, PAYOUT = "2 3 4 1 1 5", "2 5", "2 2 4 6 1 3"


def add_hero(person, name, patron, rank):
    sheet = {"Name": name, "Flaw": "Cannot refuse a dare", f"Devotion to {patron}": rank}
    person.begin("Add a Hero", fields=sheet)
    person.form.get_by_role("radio", name=patron).check()
    person.send()


def pool(person, god):
    return person.at(god).locator("[data-total]")


def test_a_gm_and_two_players_play_a_story_to_its_payout(group):
    table = {"Scripted": True, "Faces": f"{ISAS_ROLL} {MIRACLE} {PAYOUT}", "Starting hubris": 3}
    mara = group.host("Enemy Gods", table, unfold="House rules")
    jun, ola = group.guest("Jun"), group.guest("Ola", PHONE)
    jun.move("Add a God", fields={"Name": "Ember", "Sphere": "craft"})
    ola.move("Add a God", fields={"Name": "Frost", "Sphere": "winter"})
    expect(jun.at("Frost")).to_be_visible()
    add_hero(jun, "Isa", "Ember", 3)
    add_hero(ola, "Tor", "Frost", 4)
    expect(mara.at("Tor").get_by_role("definition")).to_have_text(["4", "3"])
    mara.press("Start a game session", mara.at("Game session"))
    expect(pool(ola, "Ember")).to_have_text("3")

    jun.move("Inspire", jun.at("Isa"), {"As Ember, in sphere": True, "Divinity Dice to spend": 1})
    expect(mara.at("Isa")).to_contain_text("Inspired by Ember: +3 dice")
    jun.begin("Roll", jun.at("Isa"), {"Target number": 2})
    expect(jun.form).to_contain_text("89% to reach 2 successes")
    expect(jun.form.get_by_label("Dice", exact=True)).to_have_count(0)
    jun.inspect("roll")
    jun.send()
    rolled = ola.at("Isa").get_by_role("img")
    expect(rolled).to_have_accessible_name("Dice: 2 (success), 3, 4 (success), 1, 1, 5")
    expect(rolled.locator(".success")).to_have_count(2)
    mara.move("Mark a Moment", mara.at("Isa"), {"What made it great": "Reforged the gate"})

    jun.begin(
        "Intervene", jun.at("Ember"), {"As Ember, in sphere, with no target": True, "Small": True}
    )
    jun.send()
    expect(mara.turn).to_contain_text("Waiting for Ola to answer or pass for Frost")
    ola.page.reload()
    expect(ola.at("Open window")).to_contain_text("Ember works a small miracle")
    ola.inspect("phone")
    mara.inspect("window")
    ola.move("Help", ola.at("Open window"))
    expect(jun.at("Open window")).to_have_count(0)
    expect(jun.story.get_by_role("img").first).to_have_accessible_name("Dice: 2 (success), 5")

    mara.begin("End the story")
    expect(mara.form).to_contain_text("Ember will roll 6 dice")
    mara.send()
    for person in (mara, jun, ola):
        expect(person.at("Payout")).to_contain_text("Ember earns 4 dice from Isa")
        expect(pool(person, "Ember")).to_have_text("5")
    jun.inspect("payout")

    mara.move("End the game session")
    jun.move("Give Devotion", jun.at("Isa"), {"Frost": True})
    expect(ola.at("Isa").get_by_role("definition")).to_have_text(["3", "1", "3"])
    expect(ola.at("Game session")).to_contain_text("After game session 1 · 1 story told")


def test_a_shrines_die_leaves_and_a_killing_is_called_off(group, http):
    gm, player, rival = two_gods(http)
    gm.act("add-moment", hero_id="tor", value=0, place_id="weir", **REASON)
    gm.act("add-god", id="gale", name="Gale", sphere="wind")
    gm.act("correct-god", god_id="gale", session_dice=1, **REASON)
    gm.act("correct-god", god_id="frost", session_dice=3, **REASON)
    gm.act("correct-hero", hero_id="tor", devotion=[{"god_id": "ember", "rank": 1}], **REASON)
    rival.act("build-shrine", god_id="frost", place_id="weir")
    jun = group.sharing(player)
    expect(jun.at("Frost")).to_contain_text("1 for the session (1 from Shrines)")
    for hero_id in ("isa", "tor"):
        gm.act("move-hero", hero_id=hero_id)
    expect(jun.at("Weir")).to_contain_text("1 die for when a Hero returns")
    player.act("kill", god_id="ember", hero_id="tor", spend=2, in_sphere=True)
    gm.act("move-hero", hero_id="isa", place_id="weir")
    expect(jun.at("Open window")).to_contain_text("will be called off and repaid: Tor is protected")
    jun.inspect("called-off")
    gm.act("close-intervention")
    expect(jun.story).to_contain_text("Ember's killing is called off and repaid")
    expect(pool(jun, "Ember")).to_have_text("9")
