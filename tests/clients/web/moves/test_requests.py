"""What the page downloads: patches as moves are made, and no views while it is hidden."""

from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from tests.clients.web.network.test_interruptions import in_play
from tests.clients.web.people import set_hidden

pytestmark = pytest.mark.browser


def record(page, seat):
    """The page's requests from now on, below the table's URL. Odds and probes are left out."""
    requests = []

    def note(request):
        _, is_of_table, rest = request.url.partition(seat.path)
        if is_of_table and not rest.startswith("/odds/") and rest != "/events?last=1":
            requests.append(unquote(rest))

    page.on("request", note)
    return requests


def test_a_page_downloads_one_brief_view_and_then_only_a_forms_inputs(group, http):
    gm = http.create()
    gm.act("add-god", id="ember", name="Ember", sphere="craft")
    gm.act("add-hero", id="isa", name="Isa", patron_id="ember", hubris=3)
    gm.act("start-session")
    mara = group.seated(gm)
    gm = gm.with_token(mara.token())
    requests = record(mara.page, gm)
    mara.page.reload()
    expect(mara.at("Isa")).to_be_visible()
    last_id = gm.events()[-1]["id"]
    gm.act("add-place", name="Weir")
    expect(mara.at("Weir")).to_be_visible()
    mara.move("Roll", mara.at("Isa"))
    mara.reads("Isa rolls")
    assert requests == [
        "/events?last=150",
        f"/stream?include=table&after={last_id}",
        "/legal-actions?action=roll&subject_id=isa&subject_kind=hero",
        "/moves",
    ]


def test_a_hidden_tab_downloads_no_view_and_gives_up_its_stream_to_newer_tabs(group, http):
    gm, player = in_play(http)
    jun = group.seated(player)
    expect(jun.button("Roll the die")).to_be_visible()
    requests = record(jun.page, gm)
    set_hidden(jun.page, True)
    vote = gm.act("open-vote", question="Do we rest?")["events"][0]["vote"]
    expect(jun.page).to_have_title("Your move · Friday · Theurgy")

    # With a stream each, these would use up the browser's six connections.
    with jun.page.expect_event("requestfailed", lambda request: "/stream" in request.url):
        for _ in range(7):
            tab = jun.page.context.new_page()
            tab.goto(jun.page.url)
            expect(tab.get_by_label("Whose move")).to_be_visible()
            set_hidden(tab, True)
    gm.act("cast-ballot", headers={"Theurgy-Seat": player.id}, vote_id=vote["id"], option="yes")
    expect(jun.page).to_have_title("New moves · Friday · Theurgy")
    gm.act("announce-threat", points=2)
    expect(jun.page).to_have_title("Your move · Friday · Theurgy")
    assert {each.partition("=")[0] for each in requests} == {
        "/events?after",
        "/legal-actions?action",
    }

    set_hidden(jun.page, False)
    expect(jun.at("Threat")).to_be_visible()
    summaries = [each["headline"] for each in reversed(gm.events()) if not each.get("silent")]
    expect(jun.story.locator(".summary")).to_have_count(len(summaries))
    expect(jun.story.locator(".summary").first).to_have_text(summaries[0])
