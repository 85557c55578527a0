"""Each game, from a starter to its end, on two phones. `inspect` leaves a picture of each step."""

import pytest
from playwright.sync_api import expect

from tests.clients.web.people import PHONE

pytestmark = pytest.mark.browser


def opened(group, game, starter, faces):
    fields = {starter: True, "Scripted": True, "Faces": faces}
    mara = group.host(game, fields, device=PHONE)
    mara.inspect("01-opened")
    jun = group.guest("Jun", PHONE)
    expect(jun.at("Pick your part")).to_be_visible()
    jun.inspect("02-joined")
    jun.at("Pick your part").get_by_role("button").first.click()
    expect(jun.at("Pick your part")).to_have_count(0)
    return mara, jun


def move(person, name, label, within=None, fields=None):
    person.begin(label, within, fields)
    expect(person.form.locator("[type=submit]")).to_be_in_viewport(ratio=1)
    person.inspect(name)
    person.send()


def test_enemy_gods(group):
    mara, jun = opened(group, "Enemy Gods", "The Long Ebb", "2 4 5 " * 20)
    jun.inspect("03-picked")
    move(jun, "04-inspire", "Inspire", jun.at("Senna"))
    move(jun, "05-roll", "Make a first roll for Senna", jun.turn, {"Target number": 2})
    move(mara, "06-mark", "Mark a Moment", mara.at("Senna"))
    move(jun, "07-intervene", "Intervene", jun.at("Orrow"), {"Small": True})
    jun.press("Story")
    jun.page.get_by_label("What you say").fill("The tide turns, and we turn with it. " * 8)
    jun.press("Say")
    jun.begin("Correct", jun.story)
    expect(jun.form.get_by_role("heading")).not_to_contain_text("The tide turns")
    expect(jun.form.locator("[type=submit]")).to_have_text("Correct")
    jun.inspect("08-correct")
    jun.press("Not now")
    jun.inspect("09-story")
    move(mara, "10-end-story", "End the story")
    expect(mara.at("Payout")).to_contain_text("Orrow earns")
    mara.at("Payout").scroll_into_view_if_needed()
    mara.inspect("11-paid")
    move(mara, "12-end-session", "End the game session")
    expect(jun.turn).to_contain_text("Devotion")


def test_divine_right(group, http):
    starter = http.get("/v1/divine-right/starters").json()["starters"][0]
    mara, jun = opened(group, "Divine Right", starter["name"], "1" + " 10" * 9)
    jun.inspect("03-picked")
    label = f"Try a sacrifice as {starter['parts'][1]['name']}"
    move(mara, "04-first", label, mara.turn, {"Small (1)": True})
    move(mara, "05-threat", "Announce a threat", fields={"Points": 1})
    mara.inspect("06-threatened")
    for total in (19, 14, 9, 4, -1):
        jun.at("Sacrifice").get_by_role("radio").last.check()
        jun.press("Roll the die")
        expect(jun.page.locator("[data-total]")).to_have_text(str(total))
        jun.inspect("07-rolled")
        move(jun, "08-narrate", "Narrate", jun.turn, {"Narration": "The door holds."})
    jun.inspect("09-final-scene")
    mara.move("Narrate", mara.turn)
    move(mara, "10-resolve", "Resolve the Dilemma", mara.turn, {"How it ends": "They stay."})
    expect(jun.turn).to_contain_text("The end")
    jun.inspect("11-end")
