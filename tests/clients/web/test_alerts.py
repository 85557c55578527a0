"""Being told of one's move: in the lobby, on the tab, by a notification and by a push."""

import re

import pytest
from playwright.sync_api import expect

from tests.clients.web.people import PHONE, set_hidden
from tests.support.http import ok
from tests.support.receivers import Receiver
from tests.support.stories import in_play
from tests.webhooks.formats.test_discord import error

pytestmark = pytest.mark.browser

# The headless shell has nowhere to show a notification, and always denies the permission.
NOTIFICATIONS = """
window.shown = [];
window.Notification = class {
    static permission = "default";
    static async requestPermission() { this.permission = "granted"; }
    constructor(title, { body }) { shown.push(Object.assign(this, { title, body, open: true })); }
    close() { this.open = false; }
};
"""


def test_the_lobby_says_where_it_is_your_move_and_which_seat_is_gone(group, http):
    (gm, player, _), other = in_play(http), http.create(name="Sunday")
    jun = group.seated(player, PHONE)
    jun.page.goto(f"{group.url}/#/claim/{other.game}/{other.table_id}/{other.token}")
    jun.press("Take the seat back")
    expect(jun.page).to_have_title("Sunday · Theurgy")
    gm.act("open-vote", question="Do we rest?", deadline_seconds=600)
    jun.page.goto(f"{group.url}/#/")

    friday, sunday = (jun.page.get_by_role("link", name=name) for name in ("Friday", "Sunday"))
    expect(friday).to_contain_text("Your move to vote: Do we rest? Closes ")
    expect(sunday).to_contain_text("Mara opens Sunday")
    jun.inspect("lobby")
    gm.act("remove-seat", seat_id=player.id)
    set_hidden(jun.page, False)
    expect(friday).to_contain_text("No longer your seat")


def test_a_hidden_tab_is_marked_and_notifies_once_for_each_move(group, http):
    gm, player, _ = in_play(http)
    jun = group.seated(player)
    jun.page.evaluate(f"() => {{ {NOTIFICATIONS} }}")
    jun.press("Menu")
    jun.page.get_by_text("Tell me when it is my move").click()
    jun.press("Notify me in this browser")
    expect(jun.button("Stop notifying me in this browser")).to_be_visible()
    set_hidden(jun.page, True)
    icon = jun.page.locator("link[rel=icon]")

    gm.act("announce-threat", points=2)
    expect(jun.page).to_have_title("Your move · Friday · Theurgy")
    expect(icon).to_have_attribute("href", re.compile("^data:"))
    gm.act("say", text="Anyone?")
    gm.act("withdraw-threat")
    expect(jun.page).to_have_title("Friday · Theurgy")
    expect(icon).to_have_attribute("href", re.compile("icon.svg$"))

    body = "Your move to answer the threat with a sacrifice"
    shown = jun.page.evaluate("shown.slice(1).map(({ title, body, open }) => [title, body, open])")
    assert shown == [["Friday", body, False]]


def test_a_player_adds_a_push_address_and_asks_to_be_mentioned(group, http):
    gm, player, _ = in_play(http)
    jun = group.seated(player, PHONE)
    jun.press("Menu")
    expect(jun.page.get_by_text("Post the story to Discord")).to_have_count(0)
    jun.page.get_by_text("Tell me when it is my move").click()
    with Receiver() as phone:
        jun.fill({"Push address": f" {phone.url} ", "Discord user ID": "100000000000000001"})
        jun.press("Add")
        expect(jun.button("Remove")).to_be_visible()
        jun.press("Mention me")
        expect(jun.button("Stop mentioning me")).to_be_visible()
        gm.act("open-vote", question="Do we rest?")
        assert phone.received(1)[0].body == b"Friday is waiting for you to vote: Do we rest?"
    jun.inspect("alerts")
    jun.press("Stop mentioning me")
    jun.press("Remove")
    expect(jun.button("Mention me")).to_be_visible()
    expect(jun.button("Remove")).to_have_count(0)
    assert ok(player.with_token(jun.token()).get("/webhooks")) == {"webhooks": []}


def test_the_host_reads_why_discord_refuses(group, http):
    gm, player, _ = in_play(http)
    mara = group.seated(gm)
    mara.press("Menu")
    section = mara.page.get_by_text("Post the story to Discord")
    section.click()
    with Receiver(then=error(400, 220001, "Needs a <b>thread_id</b>")) as forum:
        mara.fill({"Discord webhook address": forum.url})
        mara.press("Add")
        expect(mara.button("Remove")).to_be_visible()
        player.act("say", text="Hello")
        expect(section).to_contain_text("Not getting through")
    expect(mara.form).to_contain_text("This is a forum channel.")
    expect(mara.form).to_contain_text("Needs a <b>thread_id</b>")
    mara.inspect("refused")


def test_an_address_whose_answer_was_lost_is_added_once(group, http):
    _, player, _ = in_play(http)
    jun = group.seated(player)
    jun.press("Menu")
    jun.page.get_by_text("Tell me when it is my move").click()

    def lose(route):
        if route.request.method == "POST":
            route.fetch()
            route.abort()
        else:
            route.fallback()

    with Receiver() as phone:
        jun.page.route("**/webhooks", lose)
        jun.fill({"Push address": phone.url})
        jun.press("Add")
        expect(jun.page.get_by_text("it will not count twice")).to_be_visible()
        jun.page.unroute("**/webhooks")
        jun.press("Add")
        expect(jun.button("Remove").first).to_be_visible()

        assert len(ok(player.with_token(jun.token()).get("/webhooks"))["webhooks"]) == 1
