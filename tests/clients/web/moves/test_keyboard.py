import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

MOST_STOPS = 30


def tab_to(person, target):
    expect(target).to_be_visible()
    for _ in range(MOST_STOPS):
        if target.evaluate("(element) => element === document.activeElement"):
            return
        person.page.keyboard.press("Tab")
    pytest.fail(f"Tab never reached {target}")


def test_from_the_lobby_to_a_roll_with_no_pointer(group):
    mara = group.person("Mara")
    keys = mara.page.keyboard

    def choose(label, within=None):
        tab_to(mara, mara.button(label, within))
        keys.press("Enter")

    def write(*answers):
        """Into the form's fields in turn, from the one that it starts on."""
        expect(mara.form.locator(":focus")).to_be_visible()
        for answer in answers:
            keys.type(answer)
            keys.press("Tab")

    mara.page.goto(group.url)
    choose("Play Divine Right")
    write("Friday", "Mara")
    keys.press("ArrowRight")
    choose("Open the table")
    choose("Not now")

    choose("Set the Theme and Dilemma", mara.turn)
    expect(mara.form).to_be_visible()
    keys.press("Escape")
    expect(mara.button("Set the Theme and Dilemma", mara.turn)).to_be_focused()
    keys.press("Enter")
    write("Why?", "The flood", "9")
    keys.press("Enter")
    # The button is gone now, so the focus goes to where the next move is.
    expect(mara.turn).to_be_focused()

    choose("Make a character", mara.turn)
    write("Ada", "A ferrywoman", "Her boat")
    keys.press("Enter")
    expect(mara.form).to_have_count(0)
    choose("Start play", mara.turn)
    write("")
    keys.press("Enter")
    expect(mara.form).to_have_count(0)
    tab_to(mara, mara.at("Sacrifice").get_by_role("radio").first)
    keys.press("ArrowRight")
    choose("Roll the die")
    mara.reads("Ada makes an Eventful sacrifice (Total 6)")
