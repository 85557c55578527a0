import pytest
from playwright.sync_api import expect

from tests.clients.web.people import PHONE
from tests.support.scenes import three_characters

pytestmark = pytest.mark.browser

HTML = '<img src=x onerror="document.title=1"><script>document.title=2</script> <b>&amp;</b>'


def test_a_gm_and_two_players_play_to_the_end(group):
    mara = group.host("Divine Right", {"Scripted": True, "Faces": "14, 7, 20"})
    mara.inspect("new-table")
    jun, ola = group.guest("Jun"), group.guest("Ola", PHONE)
    expect(jun.turn).to_contain_text("Waiting for Mara to set the Theme and Dilemma")
    opening = {
        "Theme": "What do we owe the dead?",
        "Dilemma": "The flood is rising.",
        "Dilemma Total": 9,
    }
    mara.move("Set the Theme and Dilemma", mara.turn, opening)
    ada = {"Name": "Ada", "Concept": "The last ferrywoman", "Risks": "Her boat\n\nHer brother\n"}
    jun.move("Make a character", jun.turn, ada)
    ola.move("Make a character", ola.turn, {"Name": "Bram", "Concept": "A gravedigger"})
    expect(ola.at("Ada").get_by_role("listitem")).to_have_text(["Her boat", "Her brother"])
    mara.move("Start play", mara.turn)

    eventful = jun.at("Sacrifice").locator("label", has_text="\N{MINUS SIGN}3")
    expect(eventful).to_contain_text("Small 35%")
    expect(eventful).to_contain_text("No loss 5%")
    eventful.click()
    jun.press("Roll the die")
    expect(ola.at("Ada's sacrifice").get_by_role("img")).to_have_accessible_name("Dice: 14")
    expect(mara.turn).to_contain_text("Waiting for Jun to narrate Ada's sacrifice")
    expect(jun.page).to_have_title("Your move · Friday · Theurgy")
    jun.move("Narrate", jun.turn, {"Narration": HTML})
    prose = [HTML, opening["Dilemma"], opening["Theme"]]
    expect(mara.story.locator("blockquote")).to_have_text(prose)
    expect(mara.at("Ada")).to_contain_text("<img src=x")
    expect(mara.page.locator("#app img, #app script")).to_have_count(0)

    mara.move("Announce a threat", fields={"Points": 2, "What looms": "The dyke groans."})
    expect(ola.at("Threat")).to_contain_text("The dyke groans.")
    mara.move("Carry out the threat", mara.turn)
    ola.page.reload()
    expect(ola.page.locator("[data-total]")).to_have_text("8")
    ola.at("Sacrifice").locator("label", has_text="\N{MINUS SIGN}5").tap()
    ola.inspect("phone")
    ola.press("Roll the die")
    expect(jun.at("Bram's sacrifice")).to_contain_text("Bram suffers a Mortal loss")
    jun.inspect("in-play")
    mara.move("Narrate", mara.turn, {"Narration": "Bram holds the gate until it takes him."})
    expect(jun.at("Bram")).to_contain_text("Out of play")

    ola.move(
        "Propose From Beyond", ola.turn, {"Points": 1, "Why it follows the Theme": "He waits."}
    )
    jun.press("Vote yes")
    expect(jun.page.locator("[data-total]")).to_have_text("2")
    eventful.click()
    jun.press("Roll the die")
    expect(mara.at("Dilemma")).to_contain_text("The Final Scene")
    jun.move("Narrate", jun.turn)
    ola.move("Resolve the Dilemma", ola.turn, {"How it ends": "The water gives them back."})

    for person in (mara, jun, ola):
        expect(person.turn).to_contain_text("The end")
        expect(person.at("Dilemma")).to_contain_text("The water gives them back.")
        chart = person.at("Dilemma").get_by_role("img")
        expect(chart).to_have_accessible_name("The Total over time: 9, 6, 8, 3, 2, -1")
    ola.press("Story")
    expect(ola.story.get_by_text("Bram holds the gate until it takes him.")).to_be_visible()
    ola.inspect("phone-story")


def test_one_player_with_no_gm_a_variant_and_real_dice(group):
    choices = {"No GM: we all play": True, "We roll real dice": True, "Nothing comes easy": True}
    mara = group.host("Divine Right", choices, unfold="Variants")
    mara.move(
        "Set the Theme and Dilemma", mara.turn, {"Theme": "?", "Dilemma": "!", "Dilemma Total": 9}
    )
    mara.move("Make a character", mara.turn, {"Name": "Ada", "Concept": "A ferrywoman"})
    mara.move("Start play", mara.turn)
    expect(mara.at("Sacrifice").get_by_role("radio")).to_have_count(2)

    mara.press("Roll the die")
    expect(mara.form).to_contain_text("Ada's sacrifice: 1d20")
    mara.fill({"Ada's sacrifice": 21})
    mara.page.keyboard.press("Enter")
    expect(mara.form.locator("input:invalid")).to_be_focused()
    mara.fill({"Ada's sacrifice": 12})
    mara.send()
    expect(mara.at("Ada's sacrifice").get_by_role("img")).to_have_accessible_name("Dice: 12")


def test_the_table_says_why_it_waits_and_the_gm_takes_back_an_offer(group, http):
    gm, jun, ola, _ = three_characters(http, faces=[13])
    mara, watching = group.sharing(gm), group.seated(ola)
    gm.act("announce-threat", points=2)
    jun.act("offer-sacrifice", character_id="ada", size="small")
    mara.press("Take back", mara.at("Ada"))
    expect(mara.turn).to_contain_text("to carry out or withdraw the threat")
    jun.act("roll-sacrifice", character_id="ada", size="small", secret=True)
    expect(watching.turn).to_contain_text("Jun and Mara to narrate Ada's secret sacrifice")
    gm.act("open-vote", question="Which way?", deadline_seconds=60)
    gm.act("advance-clock", seconds=60)
    expect(mara.turn).to_contain_text("Undo cannot cross a deadline that has passed")


def test_the_gm_breaks_a_tie_among_its_leaders(group, http):
    gm, jun, ola, _ = three_characters(http)
    mara = group.sharing(gm)
    gm.act("open-vote", id="way", question="Which way?", options=["North", "South", "Home"])
    jun.act("cast-ballot", vote_id="way", option="North")
    ola.act("cast-ballot", vote_id="way", option="South")
    gm.act("close-vote", vote_id="way")
    expect(mara.turn).to_contain_text("Your move to break a tie: Which way?")
    vote = mara.at("Vote: Which way?")
    expect(vote.get_by_role("button")).to_have_text(["Decide North", "Decide South"])
    mara.press("Decide South")
    mara.reads("The GM says 'South' (1 to 1): Which way?")
    expect(vote).to_have_count(0)
