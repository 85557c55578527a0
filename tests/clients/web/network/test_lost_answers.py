"""A move whose answer is lost counts once, however the player tries again."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.clients.web.people import PHONE, Person, set_hidden

pytestmark = pytest.mark.browser

LANDED = "had landed, and counts once"


def with_ember(http):
    """Ember has 3 dice."""
    gm = http.create()
    gm.act("add-god", id="ember", name="Ember", sphere="craft")
    devotion = [{"god_id": "ember", "rank": 3}]
    gm.act("add-hero", id="isa", name="Isa", patron_id="ember", hubris=2, devotion=devotion)
    gm.act("start-session")
    return gm


def taken(seat, action):
    return len({event["version"] for event in seat.events() if event.get("action") == action})


def lose_answers(page, pattern, *, status=None, arrives=True):
    def lose(route):
        if arrives:
            route.fetch()
        route.fulfill(status=status, body="Bad Gateway") if status else route.abort()

    page.route(pattern, lose)


def begin_to_inspire(person):
    person.press("Inspire", person.at("Ember"))
    expect(person.form.locator("[type=submit]")).to_be_visible()


def fail_to_send(person):
    person.form.locator("[type=submit]").click()
    expect(person.form.get_by_role("alert")).to_contain_text("cannot be reached")


def test_a_move_counts_once_after_a_502_not_now_a_reload_and_in_another_tab(group, http):
    gm = with_ember(http)
    mara = group.seated(gm, PHONE)
    gm = gm.with_token(mara.token())

    def lose_one(person, **how):
        lose_answers(person.page, "**/moves", **how)
        begin_to_inspire(person)
        fail_to_send(person)
        expect(person.connection).to_contain_text("may or may not have landed")

    # A hidden page checks nothing, so here it is the retry that finds out.
    set_hidden(mara.page, True)
    lose_one(mara, status=502)
    mara.inspect("unconfirmed")
    mara.page.unroute_all()
    mara.send()
    expect(mara.connection).to_contain_text(LANDED)
    assert taken(gm, "inspire") == 1
    mara.press("OK")

    lose_one(mara)
    mara.press("Not now")
    mara.page.reload()
    expect(mara.connection).to_contain_text("may or may not have landed")
    mara.press("Menu")  # The notice does not cover it.
    other = Person("Mara", mara.page.context.new_page(), group.folder)
    other.page.goto(mara.page.url)
    expect(other.connection).to_contain_text(LANDED)
    other.inspect("landed")
    assert taken(gm, "inspire") == 2

    # She has been told that it landed, so the same move is now a second one.
    begin_to_inspire(other)
    other.send()
    assert taken(gm, "inspire") == 3
    expect(other.connection).to_be_empty()


def test_a_move_that_never_arrived_is_made_only_when_the_player_says(group, http):
    gm = with_ember(http)
    mara = group.seated(gm)
    gm = gm.with_token(mara.token())
    lose_answers(mara.page, "**/moves", arrives=False)
    begin_to_inspire(mara)
    fail_to_send(mara)
    mara.page.unroute_all()
    expect(mara.connection).to_contain_text("has not landed")
    assert taken(gm, "inspire") == 0
    mara.press("Send it again")
    mara.reads("to inspire Isa")
    expect(mara.page.locator("dialog")).to_have_count(0)
    expect(mara.connection).to_be_empty()
    assert taken(gm, "inspire") == 1


def test_a_host_keeps_her_seat_when_moving_it_is_cut_short(group, http):
    mara = group.seated(http.create())
    lose_answers(mara.page, "**/moves")
    mara.press("1 seat")
    mara.press("Move to another device")
    fail_to_send(mara)
    mara.page.reload()
    expect(mara.connection).to_contain_text("link to a seat may or may not have landed")
    mara.page.unroute_all()
    link = mara.page.get_by_label("Seat link").input_value()
    expect(mara.turn).to_be_attached()

    # The claim's answer is lost too, in a second tab.
    tab = Person("Mara", mara.page.context.new_page(), group.folder)
    lose_answers(tab.page, "**/actions/new-token*")
    tab.page.goto(link)
    tab.press("Take the seat back")
    expect(tab.page.get_by_role("alert")).to_contain_text("cannot be reached")
    tab.page.unroute_all()
    tab.page.reload()
    tab.press("Take the seat back")
    expect(tab.page.get_by_role("banner")).to_contain_text("You are Mara")


def test_an_old_tab_cannot_forget_a_seat_that_a_new_one_has_claimed(group, http):
    gm = http.create()
    player = gm.join("Jun")
    jun = group.seated(player)
    token = gm.act("new-token", seat_id=player.id)["token"]
    expect(jun.button("Menu")).to_have_count(0)
    tab = Person("Jun", jun.page.context.new_page(), group.folder)
    tab.page.goto(f"{group.url}/#/claim/{gm.game}/{gm.table_id}/{token}")
    tab.press("Take the seat back")
    expect(tab.turn).to_be_visible()
    jun.page.get_by_role("link", name="Forget this seat").click()
    jun.page.get_by_role("link", name="as Jun").click()
    expect(jun.turn).to_be_visible()


def test_a_create_a_join_and_an_import_each_make_one_seat(group, http, tmp_path):
    mara, made = group.person("Mara"), []

    def lose(route):
        made.append(route.fetch().json())
        route.abort()

    def lose_and_reload(pattern, alert):
        mara.page.route(pattern, lose)
        mara.page.locator("[type=submit]").click()
        expect(alert).to_contain_text("cannot be reached")
        mara.page.unroute_all()
        mara.page.reload()

    def sits_in_the_lost_seat():
        expect(mara.turn).to_be_visible()
        assert mara.page.url.endswith(f"/{made[-1]['table_id']}/{made[-1]['seat_id']}")

    mara.page.goto(group.url)
    mara.begin("Play Enemy Gods", fields={"Table name": "Friday", "Your name": "Mara"})
    lose_and_reload("**/tables", mara.form.get_by_role("alert"))
    expect(mara.connection).to_contain_text("Opening Friday may or may not have landed")
    mara.press("Send it again")
    mara.press("Not now")
    sits_in_the_lost_seat()

    mara.page.goto(mara.page.get_by_label("Join link").input_value())
    mara.page.get_by_label("Your name").fill("Jun")
    lose_and_reload("**/seats", mara.page.get_by_role("alert"))
    mara.page.get_by_label("Your name").fill("jun")
    mara.press("Take a seat")
    sits_in_the_lost_seat()
    expect(mara.connection).to_contain_text(re.compile(f"Joining as Jun {LANDED}.+too late"))

    export = tmp_path / "table.json"
    export.write_text(json.dumps(http.create().get("/export").json()))
    mara.page.goto(group.url)
    mara.press("Import a table")
    mara.page.get_by_label("Export file").set_input_files(export)
    lose_and_reload("**/imports*", mara.form.get_by_role("alert"))
    mara.press("Import a table")
    mara.page.get_by_label("Export file").set_input_files(export)
    mara.press("Import")
    sits_in_the_lost_seat()


def test_a_reload_before_an_accepted_moves_patch_does_not_reopen_its_form(group, http):
    gm = with_ember(http)
    mara = group.sharing(gm)
    mara.page.add_init_script(
        # The form then waits for its patch for as long as the test needs.
        "const real = AbortSignal.timeout;"
        "AbortSignal.timeout = (ms) => real.call(AbortSignal, ms === 3000 ? 600000 : ms);"
    )
    mara.page.reload()
    begin_to_inspire(mara)
    answer = {"version": 1_000_000}  # No patch reaches it.
    mara.page.route("**/moves", lambda route: route.fulfill(json=route.fetch().json() | answer))
    with mara.page.expect_response("**/moves"):
        mara.form.locator("[type=submit]").click()
    mara.page.wait_for_function("() => !localStorage['theurgy outbox']")
    expect(mara.form).to_be_visible()
    mara.page.reload()
    mara.reads("to inspire Isa")
    mara.page.wait_for_function("() => !sessionStorage.length")
    expect(mara.page.locator("dialog")).to_have_count(0)
    assert taken(gm, "inspire") == 1
