"""From the lobby or a join link to a first roll. A step is one click, or one field typed in."""

import re

import pytest
from playwright.sync_api import expect

from tests.clients.web.people import DESKTOP, PHONE
from tests.support.http import Seat

pytestmark = pytest.mark.browser

SPARE_LINK_STEP = 1
"""A host must also answer the offer of a spare link."""
COUNT_STEPS = """
    window.steps = 0;
    const typedIn = new Set();
    addEventListener("click", (event) => (steps += event.isTrusted), true);
    addEventListener("input", ({ target }) => {
        if (target.type !== "radio" && !typedIn.has(target)) steps += 1;
        typedIn.add(target);
    }, true);
"""


def newcomer(group, name, device, url):
    person = group.person(name, device)
    person.page.add_init_script(COUNT_STEPS)
    person.page.goto(url)
    return person


def opens_starter(group, starter, device):
    mara = newcomer(group, "Mara", device, group.url)
    expect(mara.button(starter)).to_be_visible()
    mara.inspect("lobby")
    mara.press(starter)
    expect(mara.form.get_by_label("Your name")).to_be_focused()
    mara.page.keyboard.type("Mara")
    mara.inspect("starter")
    mara.press("Open the table")
    expect(mara.turn).to_be_visible()
    group.link = mara.page.get_by_label("Join link").input_value()
    mara.inspect("opened")
    return mara


def joins_and_picks(group, part, device, shown):
    jun = newcomer(group, "Jun", device, group.link)
    jun.page.get_by_label("Your name").fill("Jun")
    jun.press("Take a seat")
    expect(jun.at("Pick your part").locator("article")).to_have_count(4)
    expect(jun.at(f"Part: {part}")).to_contain_text(shown)
    jun.inspect("parts")
    jun.press(f"Play {part}")
    expect(jun.at("Pick your part")).to_have_count(0)
    return jun


def steps(person):
    return person.page.evaluate("steps")


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_first_roll_of_enemy_gods_takes_five_steps_and_a_spare_link(group, device):
    mara = opens_starter(group, "The Long Ebb", device)
    expect(mara.at("Premise")).to_be_in_viewport()
    expect(mara.at("Invitation")).to_contain_text(f'theurgy-client bots "{group.link}"')
    mara.move("Make a first roll for Senna", mara.turn)
    mara.reads("Senna rolls")
    assert steps(mara) == 5 + SPARE_LINK_STEP

    jun = joins_and_picks(group, "Orrow and Senna", device, re.compile("Orrow rules .+Flaw"))
    expect(jun.button("Roll")).to_be_in_viewport()
    jun.inspect("picked")
    expect(mara.page.get_by_label("Join link")).to_be_visible()
    jun.move("Roll")
    expect(mara.story.get_by_text("Senna rolls")).to_have_count(2)
    assert steps(jun) == 5


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_first_roll_of_divine_right_takes_four_steps_and_a_spare_link(group, http, device):
    starter = http.get("/v1/divine-right/starters").json()["starters"][0]
    mara = opens_starter(group, starter["name"], device)
    mara.press("Roll the die")
    expect(mara.story.locator(".die")).to_have_count(1)
    assert steps(mara) == 4 + SPARE_LINK_STEP

    jun = joins_and_picks(group, starter["parts"][1]["name"], device, "At risk")
    expect(jun.button("Roll the die")).to_be_in_viewport()
    jun.inspect("picked")
    jun.press("Roll the die")
    expect(mara.story.locator(".die")).to_have_count(2)
    assert steps(jun) == 4


def test_a_host_with_no_gm_picks_a_part_and_others_see_it_go(group, http):
    starter = http.get("/v1/divine-right/starters").json()["starters"][0]
    mara = group.host("Divine Right", {starter["name"]: True, "No GM: we all play": True})
    jun = group.guest("Jun")
    expect(jun.at("Pick your part").locator("article")).to_have_count(4)
    mara.press(f"Play {starter['parts'][0]['name']}")
    expect(jun.at("Pick your part").locator("article")).to_have_count(3)
    expect(mara.button("Roll the die")).to_be_visible()


def test_a_new_table_takes_the_cast_and_rules_of_one_where_this_browser_sits(group, http):
    host = http.create(starter="long-ebb", options={"least_devotion_multiplier": 0})
    host.act("add-god", name="Ember", sphere="craft")
    source = host.brief()
    mara = group.seated(host)
    mara.page.goto(group.url)
    mara.press("Play Divine Right")
    expect(mara.form).not_to_contain_text("The cast of")
    mara.press("Close")
    cast = f"The cast of {source['name']}, as {mara.name}"
    mara.begin("Play Enemy Gods", fields={"Table name": "Sequel", "Your name": "Mara", cast: True})
    mara.inspect("cast")
    mara.press("Open the table")
    expect(mara.at("Ember")).to_be_visible()
    expect(mara.at("Game session")).to_contain_text("Before the first game session")
    table_id = mara.page.url.split("/")[-2]
    copy = Seat(http, "enemy-gods", {"seat_id": None, "table_id": table_id, "token": mara.token()})
    assert (copy.brief()["name"], copy.brief()["options"]) == ("Sequel", source["options"])
