"""Talk, notes, house rules, corrections and absence."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.clients.web.moves.test_buttons import divine_right_in_play, enemy_gods_in_play
from tests.clients.web.people import PHONE
from tests.clients.web.test_divine_right import HTML

pytestmark = pytest.mark.browser


def say(person, text):
    person.page.get_by_label("What you say").fill(text)
    person.page.keyboard.press("Enter")


def sent(person):
    """Sends the open form, and gives the values that it sent."""
    with person.page.expect_request("**/moves") as request:
        person.send()
    return request.value.post_data_json["values"]


def test_talk_whispers_and_corrected_words(group, http):
    gm, player = divine_right_in_play(http)
    ola = gm.join("Ola")
    watcher = group.seated(gm.join("Pia", role="spectator"))
    mara, jun = group.seated(gm), group.seated(player, PHONE)
    expect(watcher.page.get_by_label("What you say")).to_have_count(0)
    jun.inspect("phone-board")
    jun.press("Story")
    talk = jun.page.get_by_label("Talk", exact=True)
    talk.get_by_text("As yourself, to everyone").click()
    talk.get_by_label("Wenna").check()
    say(jun, HTML)
    expect(watcher.story.locator("blockquote").first).to_have_text(HTML)
    watcher.reads("Wenna (Jun) says")
    expect(jun.button("Say")).to_have_attribute("aria-disabled", "false")
    talk.get_by_label("Ola").check()
    say(jun, "The key is mine.")
    expect(jun.story.locator(".whisper")).to_contain_text("WhisperThe key is mine.")
    # These dice are scripted, so the host could look as Jun. Her own story does not have it.
    expect(talk.get_by_role("note")).to_contain_text("Mara hosts this table, and can read every")
    jun.inspect("phone-talk")

    ola.act("leave")
    expect(talk).to_contain_text("someone who has left")
    say(jun, "Are you there?")
    expect(talk.get_by_role("alert")).to_be_visible()
    expect(talk.get_by_label("What you say")).to_have_value("Are you there?")

    jun.move("Correct", jun.story.locator("li", has_text="Hold on!"), {"Words": "Wait!"})
    mara.move("Withdraw", mara.story.locator("li", has_text="<img"))
    reworded = {"Narration": "The sign burns.", "Reason": "Better"}
    mara.move("Correct", mara.story.locator("li", has_text="The sign falls."), reworded)
    expect(watcher.story.get_by_text("The sign burns.")).to_have_count(1)
    watcher.reads("Wait!")
    for gone in ("Hold on!", "<img", "The sign falls.", "The key"):
        expect(watcher.story).not_to_contain_text(gone)
    expect(mara.story).not_to_contain_text("The key")
    watcher.page.reload()
    expect(watcher.story.locator(".speech")).to_have_text(
        [re.compile("saysWithdrawn$"), re.compile("saysCorrectedWait!$")]
    )
    mara.inspect("story")
    mara.move("Undo")
    watcher.reads("The sign falls.")


def test_notes_house_rules_edits_and_absence(group, http):
    gm, player = enemy_gods_in_play(http)
    mara, jun = group.seated(gm), group.seated(player, PHONE)
    mara.begin("Write notes", mara.at("Table notes"), {"GM's notes": "The ferryman lies."})
    expect(mara.form).to_contain_text("Everyone at the table can read these")
    assert sent(mara) == {"gm_notes": "The ferryman lies."}
    mara.move(
        "Write notes", mara.more(mara.at("Weir")), {"Notes": "Slippery", "GM's notes": "Haunted"}
    )
    expect(mara.at("Weir").locator(".gm-notes")).to_contain_text("Haunted")
    expect(jun.at("Weir")).to_contain_text("Slippery")
    expect(jun.page.locator("body")).not_to_contain_text("Haunted")

    mara.begin("Change the house rules", fields={"Cost of a Shrine": 4, "Play with Temples": True})
    mara.inspect("house-rules")
    assert json.loads(sent(mara)["options"]) == {"shrine_cost": "4", "temples": "true"}
    expect(jun.at("House rules")).to_contain_text("Shrine cost: 4 (usually 3)")
    jun.reads("from 3 to 4")

    mara.begin("Edit: A hammer", fields={"Effect": "It rings true"})
    expect(mara.form.get_by_label("Name", exact=True)).to_have_value("A hammer")
    assert set(sent(mara)) == {"hero_id", "advantage_id", "effect"}
    isa = mara.more(mara.at("Isa"))
    mara.move("Modify a roll", isa, {"Dice": -2, "Reason": "Darkness"})
    expect(jun.at("Isa")).to_contain_text("\N{MINUS SIGN}2 on the next roll: Darkness")
    mara.begin("Roll a fall", isa)
    assert sent(mara) == {"hero_id": "isa", "feet": "10", "session_number": "1"}
    jun.press("Story")
    jun.move("Roll any dice", fields={"Sides": 20})
    mara.reads("Jun rolls 1d20")
    jun.press("Board")

    mara.press("2 seats")
    mara.press("Mark as away", mara.form.get_by_label("Jun", exact=True))
    mara.press("Close")
    expect(mara.at("Isa")).to_contain_text("Jun (away)")
    mara.inspect("board")
    jun.inspect("phone-away")
    jun.press("I'm back")
    expect(mara.turn).not_to_contain_text("Away")
