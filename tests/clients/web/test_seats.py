import json

import pytest
from playwright.sync_api import expect

from tests.clients.web.people import Person, set_hidden

pytestmark = pytest.mark.browser


def seat_of(person, name):
    return person.page.get_by_role("dialog", name="Seats").get_by_label(name, exact=True)


def test_watching_undoing_and_handing_a_seat_back(group):
    mara = group.host("Enemy Gods")
    jun, kit = group.guest("Jun"), group.guest("Kit", to="Watch")
    jun.move("Add a God", fields={"Name": "Embre", "Sphere": "craft"})
    expect(kit.at("Embre")).to_be_visible()
    expect(kit.page.locator("main").get_by_role("button")).to_have_count(0)
    expect(mara.at("Embre")).to_be_visible()
    mara.move("Undo")
    expect(kit.at("Embre")).to_have_count(0)
    expect(kit.story.locator(".undone")).to_contain_text("Embre")

    mara.press("3 seats")
    mara.inspect("seats")
    mara.move("Hand back by link", seat_of(mara, "Jun"))
    link = mara.page.get_by_label("Seat link").input_value()
    mara.press("Close", mara.form)
    expect(jun.page.get_by_role("heading", level=1)).to_have_text("This seat is no longer yours")
    jun.page.goto(link)
    jun.press("Take the seat back")
    expect(jun.page.get_by_role("banner")).to_contain_text("You are Jun (player)")
    assert link.split("/")[-1] not in jun.page.url

    mara.move("Make GM", seat_of(mara, "Jun"))
    expect(jun.page.get_by_role("banner")).to_contain_text("You are Jun (GM)")
    mara.move("Remove", seat_of(mara, "Kit"))
    expect(kit.page.get_by_role("heading", level=1)).to_contain_text("You have been removed")
    kit.page.goto(link)
    kit.press("Take the seat back")
    expect(kit.page.get_by_role("alert")).to_contain_text("This link has been used")

    mara.move("Move to another device", seat_of(mara, "Mara"))
    jun.press("2 seats")
    jun.move("Leave the table")
    expect(jun.button("Play Enemy Gods")).to_be_visible()
    mara.reads("Jun leaves the table")


def test_downloading_deleting_and_importing_a_table(group):
    mara = group.host("Enemy Gods")
    mara.move("Add a God", fields={"Name": "Émber 🔥", "Sphere": "craft"})
    mara.press("Menu")
    assert "Émber 🔥" in mara.download("Download the transcript").read_text()
    export = mara.download("Download the export")
    assert json.loads(export.read_text())["name"] == "Friday"
    mara.form.get_by_text("Delete this table").click()
    mara.press("Delete it")
    mara.press("Yes, delete it for good")

    expect(mara.button("Import a table")).to_be_visible()
    credits = mara.page.get_by_role("contentinfo")
    for words in ("John Wick", "Zak Arntson", "unofficial"):
        expect(credits).to_contain_text(words)
    mara.inspect("lobby")
    mara.press("Import a table")
    mara.page.get_by_label("Export file").set_input_files(export.with_suffix(".md"))
    mara.press("Import")
    expect(mara.form.get_by_role("alert")).to_contain_text("This file is not an export")
    # As Notepad saves it.
    export.write_text(export.read_text(), encoding="utf-8-sig")
    mara.page.get_by_label("Export file").set_input_files(export)
    mara.press("Import")
    expect(mara.at("Émber 🔥")).to_be_visible()


def test_each_tab_of_one_browser_holds_its_own_seat(group):
    mara = group.host("Divine Right")
    mara.move(
        "Set the Theme and Dilemma", mara.turn, {"Theme": "?", "Dilemma": "!", "Dilemma Total": 9}
    )
    mara.reads("The Dilemma Total")
    set_hidden(mara.page, True)

    jun = Person("Jun", mara.page.context.new_page(), group.folder)
    jun.page.goto(group.link + ".")
    expect(jun.page.get_by_role("link", name="as Mara")).to_be_visible()
    jun.page.get_by_label("Your name").fill("Jun")
    jun.press("Take a seat")
    jun.move("Make a character", jun.turn, {"Name": "Ada", "Concept": "A ferrywoman"})
    expect(mara.page).to_have_title("Your move · Friday · Theurgy")
    set_hidden(mara.page, False)
    mara.reads("Jun plays Ada")
    mara.page.reload()
    expect(mara.page.get_by_role("banner")).to_contain_text("You are Mara")


def test_a_removed_players_link_says_that_it_was_replaced(group):
    mara = group.host("Enemy Gods")
    jun = group.guest("Jun")
    mara.press("2 seats")
    mara.move("Remove", seat_of(mara, "Jun"))
    expect(mara.form.get_by_label("Join link")).not_to_have_value(group.link)
    jun.page.goto(group.link)
    jun.page.get_by_label("Your name").fill("Jun")
    jun.press("Take a seat")
    expect(jun.page.get_by_role("alert")).to_contain_text("This invitation has been replaced")


@pytest.mark.parametrize(
    ("game", "starter", "has_form"),
    [("enemy-gods", "long-ebb", False), ("divine-right", "winter-guests", True)],
)
def test_an_app_starts_play_and_names_a_gm(group, http, game, starter, has_form):
    seat = http.create(game, host_role="app", host_name="Club", starter=starter)
    jun, app = group.seated(seat.join("Jun")), group.seated(seat)
    expect(app.page.get_by_role("banner")).to_contain_text("You are Club (app and host)")
    expect(jun.turn).to_contain_text("Your move to pick a part")
    app.page.locator("main [data-action=start-session]").first.click()
    if has_form:
        app.send()
    expect(app.page.locator("main [data-action=start-session]")).to_have_count(0)
    app.inspect("app")
    jun.inspect("player")

    app.press("2 seats")
    expect(app.button("Mark as away", seat_of(app, "Club"))).to_have_count(0)
    app.move("Make GM", seat_of(app, "Jun"))
    expect(jun.page.get_by_role("banner")).to_contain_text("You are Jun (GM)")
    app.press("Close", app.form)
    expect(app.page.locator("main [data-action]:not([data-action=rename-table])")).to_have_count(0)
