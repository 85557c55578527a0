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


def enemy_gods_in_play(http):
    gm, player = rivals(http)
    on_isa = {"hero_id": "isa", "reason": "From paper"}
    gm.act("add-moment", value=4, place_id="weir", **on_isa)
    gm.act("lay-curse", god_id="frost", strength=2, doom="Cold hands", **on_isa)
    gm.act("give-advantage", name="A hammer", **on_isa)
    gm.act("add-god", id="tide", name="Tide", sphere="the sea")
    gm.act("add-hero", name="Una", patron_id="ember", devotion=[{"god_id": "tide", "rank": 1}])
    player.act("build-shrine", god_id="ember", place_id="weir")
    player.act("roll", hero_id="isa", devotion_god_id="ember")
    player.act("say", text="Hold on!")
    return gm, player


def divine_right_in_play(http):
    dice = {"mode": "scripted", "faces": [11, 12]}
    gm = http.create(DIVINE_RIGHT, starter="winter-guests", dice=dice)
    player = gm.join("Jun")
    player.act("pick-part", part_id="wenna")
    gm.act("start-session")
    rolled = player.act("roll-sacrifice", character_id="wenna", size="small")["events"][0]
    player.act("narrate", sacrifice_id=rolled["sacrifice"]["id"], text="The sign falls.")
    gm.act("roll-sacrifice", character_id="aldous", size="small")
    player.act("say", text="Hold on!")
    return gm, player


@pytest.mark.parametrize("in_play", [enemy_gods_in_play, divine_right_in_play])
@pytest.mark.parametrize("nth", [0, 1], ids=["gm", "player"])
def test_every_open_action_has_a_button_and_each_on_a_card_works(group, http, in_play, nth):
    seat = in_play(http)[nth]
    open_actions = {each["action"] for each in seat.brief()["legal_actions"]}
    person = group.seated(seat)
    page = person.page

    # The Menu's list of every move has any action at all, so it does not count as a home.
    buttons = page.locator("[data-action]:not(.every-move *)")
    placed = set()
    for opener in ("2 seats", "Menu"):
        person.press(opener)
        if opener == "2 seats" and nth == 0:
            expect(person.button("Make GM")).to_be_visible()
        placed.update(buttons.evaluate_all("(all) => all.map((each) => each.dataset.action)"))
        page.keyboard.press("Escape")
    # Metadata is what programs keep at a table, and players are never shown it.
    assert open_actions - placed == {"set-metadata"}

    page.route("**/moves", lambda route: route.fulfill(status=400))
    page.evaluate("document.querySelectorAll('details.more').forEach((each) => each.open = true)")
    on_cards = page.locator("main .card button").element_handles()
    assert len(on_cards) > 2
    for button in on_cards:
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
        mara.press("Heal Wounds", mara.form)
        mara.form.get_by_label("Who or where").select_option(label="Hero 7")
        mara.form.get_by_role("checkbox", name="A cut").check()
        mara.fill({"Reason": "Rest"})
        mara.send()
        expect(mara.at("Hero 7")).not_to_contain_text("A cut")
        assert group.errors == []
