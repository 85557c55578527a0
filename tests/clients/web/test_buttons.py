"""Buttons come from the brief view, and each leads to a form whose inputs are fetched."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.clients.web.people import Group
from tests.support.http import DIVINE_RIGHT

pytestmark = pytest.mark.browser


def rivals(http):
    gm = http.create()
    player = gm.join("Jun")
    for seat, god, hero in ((player, "Ember", "Isa"), (gm, "Frost", "Tor")):
        god_id, devotion = god.lower(), [{"god_id": god.lower(), "rank": 5}]
        seat.act("add-god", id=god_id, name=god, sphere="craft")
        seat.act("add-hero", id=hero.lower(), name=hero, patron_id=god_id, devotion=devotion)
    gm.act("add-place", id="weir", name="Weir")
    gm.act("start-session")
    return gm, player


@pytest.mark.parametrize("nth", [0, 1], ids=["gm", "player"])
def test_every_button_on_a_card_opens_a_form_or_makes_its_move(group, http, nth):
    person = group.seated(rivals(http)[nth])
    page = person.page
    page.route("**/actions/*", lambda route: route.fulfill(status=400))
    page.evaluate("document.querySelectorAll('details.more').forEach((each) => each.open = true)")
    buttons = page.locator("main .card button").element_handles()
    assert len(buttons) > 10
    for button in buttons:
        button.dispatch_event("click")
        expect(person.form).to_be_visible()
        assert person.form.locator("[type=submit]").count() == 1, button.inner_text()
        page.keyboard.press("Escape")
        expect(person.form).to_have_count(0)


def test_a_contest_started_on_a_rivals_sheet_is_against_them(group, http):
    gm, player = rivals(http)
    jun = group.seated(player)
    jun.move("Start a contest", jun.more(jun.at("Tor")))
    assert [side["hero_id"] for side in gm.brief()["contests"][0]["sides"]] == ["isa", "tor"]
    expect(jun.button("Commit a pool", jun.turn)).to_be_visible()


def test_an_open_form_gets_new_choices_and_keeps_what_was_typed(group, http):
    gm, player = rivals(http)
    jun = group.seated(player)
    jun.page.route("**/legal-actions*", lambda route: route.fulfill(status=400))
    jun.press("Add a Hero")
    expect(jun.form.get_by_role("alert")).to_be_visible()
    jun.page.unroute_all()
    jun.press("Try again")
    jun.fill({"Name": "Una"})
    gm.act("add-god", id="tide", name="Tide", sphere="the sea")
    jun.form.get_by_role("radio", name="Tide").check()
    jun.send()
    una = gm.brief()["heroes"][-1]
    assert (una["name"], una["patron_id"]) == ("Una", "tide")


def test_only_the_options_that_tied_can_be_decided(group, http):
    gm = http.create(DIVINE_RIGHT)
    jun, ola = gm.join("Jun"), gm.join("Ola")
    gm.act("open-vote", question="Where?", options=["north", "south", "east"])
    vote_id = gm.brief()["votes"][0]["id"]
    jun.act("cast-ballot", vote_id=vote_id, option="north")
    ola.act("cast-ballot", vote_id=vote_id, option="south")
    if gm.legal("close-vote"):
        gm.act("close-vote", vote_id=vote_id)
    mara = group.seated(gm)
    decisions = mara.at("Vote: Where?").get_by_role("button")
    expect(decisions).to_have_text(["Decide north", "Decide south"])


def test_a_move_with_too_many_entries_asks_for_its_subject_first(browser, stack, connect, tmp_path):
    api = stack.api(THEURGY_MAX_LEGAL_ACTIONS_BYTES=8000)
    gm, _ = rivals(connect(api))
    for nth in range(30):
        gm.act("add-hero", id=f"h{nth}", name=f"Hero {nth}", patron_id="frost")
        gm.act("wound", hero_id=f"h{nth}", reason="A cut")
    with closing(Group(browser, api.url, tmp_path)) as group:
        mara = group.seated(gm)
        mara.press("Menu")
        mara.form.get_by_text("Every move open to you").click()
        mara.press("Heal", mara.form)
        mara.form.get_by_label("Who or where").select_option(label="Hero 7")
        mara.form.get_by_role("checkbox", name="A cut").check()
        mara.fill({"Reason": "Rest"})
        mara.send()
        expect(mara.at("Hero 7")).not_to_contain_text("A cut")
        assert group.errors == []
