"""Who posts each event, and as whom."""

from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.clients.foundry.users import assert_chat_is_the_log, starter_table
from tests.support.processes import eventually

pytestmark = pytest.mark.browser


def voices(messages):
    return [(each["speaker"]["alias"], each["author"]) for each in messages]


def test_chat_speaks_as_the_hero_and_her_user_with_or_without_a_gm(log_in, http):
    mara, jun, ola = starter_table(log_in, "Jun", "Ola")
    host = mara.seat(http)
    jun.plays("/theurgy pick-part part_id=orrow")
    mara.plays("/theurgy start-session")
    jun.plays("/theurgy roll Senna Orrow")
    jun.plays("/theurgy say Hello")
    assert voices(jun.log()[-2:]) == [("Senna", "Jun"), ("Jun", "Jun")]
    assert {each["poster"] for each in jun.log()} == {"GM Mara"}

    mara.logs_out()
    jun.plays("/theurgy roll senna hubris")
    ola.plays("/theurgy roll-dice d6")
    assert voices(ola.log()[-2:]) == [("Senna", "Jun"), ("Ola", "Ola")]
    host.act("say", text="From my phone")
    assert voices([ola.reads("From my phone")]) == [("GM Mara", "Jun")]

    mara.logs_in()
    mara.plays("/theurgy add-place name=Weir")
    mara.reads("Weir")
    assert len(mara.log()) == sum(not event.get("silent") for event in host.events())
    assert mara.notifications() + jun.notifications() + ola.notifications() == []


def test_a_browser_that_cannot_post_is_passed_over_and_a_cleared_chat_stays_clear(log_in, http):
    mara = log_in("GM Mara")
    mara.plays("/theurgy new enemy-gods")
    jun = log_in("Jun").joins(mara)
    host = mara.seat(http)
    mara.page.evaluate("game.settings.set('theurgy', 'tokens', '')")
    for name in ("Weir", "Ford", "Quay"):
        host.act("add-place", name=name)
    assert jun.reads("Quay")["poster"] == "Jun"
    assert_chat_is_the_log(jun, host)

    mara.page.evaluate("Promise.all(game.messages.contents.map((each) => each.delete()))")
    jun.logs_in()
    mara.types(f"/theurgy claim {host.token}")
    host.act("add-place", name="Mole")
    jun.reads("Mole")
    assert len(jun.log()) == 1


def test_a_gm_with_three_tabs_posts_each_event_once_and_then_without_the_one_that_did(log_in, http):
    mara = log_in("GM Mara")
    mara.plays("/theurgy new enemy-gods")
    host, tabs = mara.seat(http), [mara, log_in("GM Mara"), log_in("GM Mara")]
    for twin in tabs[1:]:
        assert "once you have a seat" in twin.notifications()[0]
        twin.types(f"/theurgy claim {host.token}")
        twin.sees("you are")

    def assert_each_is_drawn_once(name):
        for nth in range(5):
            host.act("add-place", name=f"{name} {nth}")
        for tab in tabs:
            tab.sees(f"{name} 4")
            assert_chat_is_the_log(tab, host)
        for tab in tabs:
            expect(tab.messages(name)).to_have_count(5)

    assert_each_is_drawn_once("Weir")
    (poster,) = [t for t in tabs if mara.log()[-1]["id"] in t.page.evaluate("standIn.created")]
    tabs.remove(poster)
    poster.page.close()
    assert_each_is_drawn_once("Ford")


@pytest.mark.parametrize("who_returns", ["GM Mara", "Jun"])
def test_withdrawn_words_are_erased_once_a_user_who_may_is_online(log_in, http, who_returns):
    """Jun posts the speech of someone who is not in Foundry, and Ola posts its withdrawal."""
    mara, jun, ola = starter_table(log_in, "Jun", "Ola")
    kit = mara.host_seat(http).join("Kit")
    mara.logs_out()
    speech = {"speech_id": kit.act("say", text="PLANTED once")["events"][0]["speech_id"]}
    assert ola.reads("PLANTED once")["author"] == "Jun"
    jun.logs_out()
    kit.act("correct-speech", text="PLANTED twice", **speech)
    ola.reads("PLANTED twice")
    kit.act("withdraw-speech", **speech)
    ola.reads("withdraws")
    assert "PLANTED once" in ola.world()

    {"GM Mara": mara, "Jun": jun}[who_returns].logs_in()
    eventually(lambda: "PLANTED" not in ola.world())


def test_a_world_of_0_1_0_goes_on_from_its_cursor_and_a_new_one_from_a_page_back(log_in, http):
    host = http.create()
    for nth in range(205):
        host.act("say", text=f"Line {nth}")
    mara = log_in("GM Mara")
    posted = f"{host.table_id} {host.events()[-2]['id']}"
    mara.page.evaluate("(posted) => game.settings.set('theurgy', 'posted', posted)", posted)
    mara.is_told(f"/theurgy bind enemy-gods {host.table_id}")
    mara.plays(f"/theurgy claim {host.token}")
    assert [each["text"] for each in mara.log()] == ["Mara saysLine 204"]

    mara.page.evaluate("localStorage.clear()")
    mara.logs_in()
    mara.types(f"/theurgy bind enemy-gods {host.table_id}")
    assert eventually(mara.log)[0]["text"] == "Mara saysLine 6"


@pytest.mark.parametrize("is_away", [False, True])
def test_chat_goes_on_after_a_restore(log_in, install, stack, connect, tmp_path, is_away):
    """While the user is away, the table passes the old cursor, which then gets no 422."""
    api = stack.api()
    install(api.url)
    mara = log_in("GM Mara")
    mara.plays("/theurgy new enemy-gods")
    host = mara.seat(connect(api))
    client = stack.redis.client()
    saved = {key: client.dump(key) for key in client.scan_iter()}
    for name in ("Lost 1", "Lost 2"):
        mara.plays(f"/theurgy add-place name='{name}'")
    lost_at = datetime.fromisoformat(host.events()[-1]["at"])
    if is_away:
        mara.logs_out()
    else:
        mara.types("/theurgy table")
        expect(mara.window.get_by_label("Story", exact=True)).to_contain_text("Lost 2")

    api.kill()
    client.flushall()
    for key, dump in saved.items():
        client.restore(key, 0, dump)
    api.start()
    eventually(lambda: api.is_ready() and datetime.now(UTC) > lost_at + timedelta(seconds=1))
    names = ["New 1", "New 2", "New 3"] if is_away else ["New 1"]
    for name in names:
        host.act("add-place", name=name)
    if is_away:
        mara.logs_in()
    else:
        expect(mara.window.get_by_label("Story", exact=True)).to_contain_text("New 1")
    mara.reads(names[-1])
    added = [each["text"] for each in mara.log()[-2 - len(names) :]]
    assert all(n in text for n, text in zip(["Lost 1", "Lost 2", *names], added, strict=True))
    assert mara.notifications() == []
