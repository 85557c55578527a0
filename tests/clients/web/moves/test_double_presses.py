"""A double click or tap is one move, whatever has come under the pointer in between."""

import pytest
from playwright.sync_api import expect

from tests.clients.web.network.test_interruptions import in_play
from tests.clients.web.network.test_lost_answers import begin_to_inspire, taken, with_ember
from tests.clients.web.people import DESKTOP, PHONE
from tests.support.scenes import lose_ada, three_characters

pytestmark = pytest.mark.browser


def press_twice(person, button):
    """Presses again as soon as the page has changed, on whatever is then in that place.

    The page's timers stand still in between, so a slow machine does not outwait the guard.
    """
    page = person.page
    button.hover()
    box = button.bounding_box()
    spot = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    press = page.touchscreen.tap if page.evaluate("'ontouchstart' in window") else page.mouse.click
    page.evaluate(
        """() => {
            const [real, held] = [setTimeout, []];
            window.setTimeout = (call, ms) => (ms === 500 ? void held.push(call) : real(call, ms));
            window.letTimeRun = () => { window.setTimeout = real; held.forEach((call) => call()); };
        }"""
    )
    press(*spot)

    def again():
        press(*spot)
        page.evaluate("letTimeRun()")

    return again


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["mouse", "finger"])
def test_a_second_press_does_not_vote_in_the_vote_that_takes_the_firsts_place(group, http, device):
    gm, player = in_play(http)
    other = gm.join("Ola")
    other.act("add-character", name="Bo", concept="A miller")
    for question in ("Rest?", "Hide?"):
        opened = gm.act("open-vote", question=question, options=["Yes", "No"])
        other.act("cast-ballot", vote_id=opened["events"][0]["vote"]["id"], option="Yes")
    jun = group.seated(player, device)
    again = press_twice(jun, jun.button("Vote Yes").first)
    expect(jun.button("Vote Yes")).to_have_count(1)
    again()
    jun.press("Vote No")
    expect(jun.button("Vote No")).to_have_count(0)
    ballots = [each for each in gm.events() if each["type"] == "ballot_cast"]
    assert ["No" in each["summary"] for each in ballots] == [False, False, False, True]


def test_a_second_press_does_not_repeat_a_move_or_confirm_a_deletion(group, http):
    gm = with_ember(http)
    gm.act("ignite", hero_id="isa", item="Cloak", dice=1)
    mara = group.seated(gm)
    gm = gm.with_token(mara.token())
    version = gm.brief()["version"]
    mara.at("Isa").locator("[data-action=burn]").dblclick()
    again = press_twice(mara, mara.form.locator("[type=submit]"))
    expect(mara.page.locator(f"[data-version='{version + 1}']")).to_be_attached()
    again()

    begin_to_inspire(mara)
    mara.button("Raise").dblclick()
    expect(mara.form.get_by_role("spinbutton").first).to_have_value("3")
    mara.press("Not now")

    mara.press("Menu")
    mara.form.get_by_text("Delete this table").click()
    again = press_twice(mara, mara.button("Delete it"))
    expect(mara.button("Yes, delete it for good")).to_be_visible()
    again()
    mara.download("Download the transcript")
    assert taken(gm, "burn") == 1


def test_a_double_click_lends_a_character_and_does_not_take_her_back(group, http):
    gm, out, lender, _ = three_characters(http, [19])
    lose_ada(out)
    ola = group.seated(lender)
    end_loan = ola.at("Bo").locator("[data-action=end-loan]")
    submit = ola.form.locator("[type=submit]")
    # A first loan shows where the button to end one comes, so that the form can be put over it.
    lender = lender.with_token(ola.token())
    lender.act("lend-character", character_id="bo", borrower_seat_id=out.id)
    end_loan.hover()
    place, scrolled = end_loan.bounding_box(), ola.page.evaluate("scrollY")
    lender.act("end-loan", character_id="bo")

    again = press_twice(ola, ola.at("Bo").locator("[data-action=lend-character]"))
    expect(submit).to_be_visible()
    again()
    assert taken(gm, "lend-character") == 1

    submit.hover()
    now = submit.bounding_box()
    place["y"] += scrolled - ola.page.evaluate("scrollY")
    shift = f"{place['x'] - now['x']}px {place['y'] - now['y']}px"
    ola.page.locator("dialog").evaluate("(form, shift) => (form.style.translate = shift)", shift)
    again = press_twice(ola, submit)
    expect(end_loan).to_be_visible()
    expect(ola.page.locator("dialog")).to_have_count(0)
    again()
    expect(ola.page.locator("dialog")).to_have_count(0)
    ola.press("Menu")
    assert (taken(gm, "lend-character"), taken(gm, "end-loan")) == (2, 1)
