"""What a phone must keep in view."""

import re

import pytest
from playwright.sync_api import expect

from tests.clients.web.people import PHONE
from tests.support.http import DIVINE_RIGHT

pytestmark = pytest.mark.browser


def scroll_to_the_end(person):
    person.page.evaluate("scrollTo(0, document.documentElement.scrollHeight)")
    assert person.page.evaluate("scrollY") > 0


def latest(person, words):
    return person.page.get_by_label("Latest move").get_by_text(words)


def test_the_invitation_two_votes_the_total_and_the_story(group, http):
    host = http.create(DIVINE_RIGHT, faces=[14])
    jun, ola = host.join("Jun"), host.join("Ola")
    host.act("set-dilemma", theme="What do we owe?", dilemma="The flood is rising.", total=9)
    for seat, name in ((jun, "Ada"), (ola, "Bram")):
        seat.act("add-character", id=name, name=name, concept="A ferryman")
    phone = group.seated(host, PHONE)
    expect(phone.page.get_by_label("Join link")).to_be_in_viewport()
    phone.inspect("invitation")
    phone.press("3 seats")
    expect(phone.form.get_by_role("heading").first).to_be_in_viewport()
    phone.press("Close")
    phone.move("Start play", phone.turn)
    expect(phone.at("Invitation")).to_be_visible()

    for question in ("Does the old ferry count as a Risk?", "Is the dyke still standing?"):
        jun.act("open-vote", question=question)
    phone = group.seated(ola, PHONE)
    votes = phone.page.locator("main .vote")
    expect(votes.get_by_role("button", name="Vote yes")).to_have_count(2)
    expect(phone.turn.get_by_role("button")).to_have_count(2)
    votes.last.scroll_into_view_if_needed()
    phone.inspect("votes")
    assert phone.turn.bounding_box()["height"] < 700 * 0.2
    assert sum(vote.bounding_box()["height"] for vote in votes.all()) < 700 * 0.4

    scroll_to_the_end(phone)
    jun.act("roll-sacrifice", character_id="Ada", size="eventful")
    expect(latest(phone, re.compile("^Total 6$"))).to_be_in_viewport(ratio=1)
    phone.inspect("total")

    for line in range(15):
        jun.act("say", text=f"Line {line}")
    phone.reads("Line 14")
    left_at = phone.page.evaluate("scrollY")
    phone.press("Story")
    expect(phone.story.get_by_text("Line 14")).to_be_in_viewport()
    scroll_to_the_end(phone)
    expect(phone.turn).to_be_in_viewport()
    phone.inspect("story")
    phone.press("Board")
    assert phone.page.evaluate("scrollY") == left_at


def test_who_wins_and_who_dies(group, http):
    host = http.create(faces=[2, 4, 1, 1] + [2] * 60)
    host.act("add-god", id="ember", name="Ember", sphere="craft")
    for name in ("Isa", "Tor", "Ulf"):
        host.act("add-hero", id=name, name=name, patron_id="ember", hubris=2)
    host.act("start-session")
    phone = group.seated(host.join("Jun"), PHONE)
    scroll_to_the_end(phone)
    host.act("start-contest", hero_id="Isa", opponent_id="Tor")
    for name in ("Isa", "Tor"):
        host.act("commit-pool", hero_id=name, base="hubris")
    expect(latest(phone, "Isa wins")).to_be_in_viewport(ratio=1)
    phone.inspect("wins")
    host.act("correct-god", god_id="ember", session_dice=0, reason="Spent")
    host.act("record-death", hero_id="Tor", reason="A fall")
    expect(latest(phone, "Tor dies")).to_be_in_viewport(ratio=1)
    phone.inspect("dies")
