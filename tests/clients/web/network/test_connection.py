"""The page says what its connection is doing, and mends itself."""

import re

import pytest
from playwright.sync_api import expect

from tests.clients.web.network.test_interruptions import in_play
from tests.clients.web.network.test_lost_answers import LANDED, begin_to_inspire, taken, with_ember
from tests.clients.web.people import PHONE, Group

pytestmark = pytest.mark.browser


def test_a_hung_api_or_redis_is_shown_and_a_move_sent_into_it_counts_once(
    browser, stack, connect, tmp_path
):
    api = stack.api()
    gm = with_ember(connect(api))
    group = Group(browser, api.url, tmp_path)
    mara = group.seated(gm, PHONE)
    gm = gm.with_token(mara.token())
    mara.page.get_by_role("contentinfo").scroll_into_view_if_needed()
    api.pause()
    expect(mara.connection.get_by_text("Connection lost")).to_be_in_viewport()
    mara.inspect("hung")
    api.resume()
    expect(mara.connection).to_be_empty()

    begin_to_inspire(mara)
    stack.redis.pause()
    mara.form.locator("[type=submit]").click()
    expect(
        mara.form.get_by_text(re.compile("Waiting for an answer|Connection lost"))
    ).to_be_visible()
    expect(mara.form.get_by_role("alert")).to_contain_text("cannot be reached")
    stack.redis.resume()
    # Whether Redis had been sent the write depends on where the API was waiting.
    expect(mara.connection).to_contain_text(re.compile(f"{LANDED}|has not landed"))
    if mara.page.locator("dialog").count():
        mara.send()
    expect(mara.page.locator("dialog")).to_have_count(0)
    assert taken(gm, "inspire") == 1
    group.close()
    assert group.errors == []


def test_failed_reads_mend_themselves(group, http):
    _, player = in_play(http)
    jun = group.seated(player)
    jun.page.route(re.compile("/odds/|/legal-actions"), lambda route: route.fulfill(status=502))
    jun.page.reload()
    expect(jun.connection).to_contain_text("did not load")
    jun.page.unroute_all()
    expect(jun.at("Sacrifice").get_by_role("radio").first).to_be_attached()
    expect(jun.connection).to_be_empty()


def test_a_countdown_goes_by_the_services_clock(group, http):
    gm, player = in_play(http)
    jun = group.seated(player)
    jun.page.add_init_script("{ const now = Date.now; Date.now = () => now() + 7_200_000; }")
    jun.page.reload()
    gm.act("open-vote", question="Do we rest?", deadline_seconds=630)
    expect(jun.page.get_by_role("timer").last).to_have_text(re.compile(r"Closes in 10:[0-3]\d"))


def test_the_log_follows_a_hand_over(group, http):
    gm = http.create()
    player, third = gm.join("Jun"), gm.join("Ola")
    third.act("roll-dice", count=1, sides=6, text="The hidden door", secret=True)
    mara, jun = group.seated(gm), group.seated(player)
    mara.reads("The hidden door")
    jun.reads("Ola joins")
    expect(jun.story).not_to_contain_text("The hidden door")
    gm.with_token(mara.token()).act("hand-over", seat_id=player.id, role="gm")
    jun.reads("The hidden door")
    mara.reads("Jun is the GM")
    expect(mara.story).not_to_contain_text("The hidden door")
