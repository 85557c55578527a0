"""A frame plays only on the seat that its parent lends it, whatever this browser has saved."""

import pytest
from playwright.sync_api import expect

from tests.clients.web.network.test_lost_answers import lose_answers
from tests.support.processes import eventually

pytestmark = pytest.mark.browser

LEND = """(target, seat) => {
    const { port1, port2 } = new MessageChannel();
    window.told = [];
    port1.onmessage = ({ data }) => told.push(data);
    target.postMessage({ seat }, "*", [port2]);
}"""


def lendable(seat, token):
    you = seat.brief()["you"]["id"]
    return {"game": seat.game, "tableId": seat.table_id, "seatId": you, "token": token}


def embed(person, url, fragment=""):
    """A page of the same origin, so that the frame shares the browser's storage."""
    page = person.page.context.new_page()
    html = f'<iframe width="1200" height="800" src="/?embedded{fragment}"></iframe>'
    page.route("**/parent", lambda route: route.fulfill(body=html, content_type="text/html"))
    page.goto(f"{url}/parent")
    return page, page.frame_locator("iframe")


def lend(page, seat):
    page.evaluate(f"(seat) => ({LEND})(frames[0], seat)", seat)


def test_a_frame_neither_reads_nor_changes_what_the_browser_has_saved(group, http):
    gm = http.create()
    jun = gm.join("Jun")
    mara = group.sharing(gm)
    fragment = mara.page.evaluate("location.hash")
    mara.page.goto(f"{group.url}/")
    lose_answers(mara.page, "**/v1/enemy-gods/tables*", arrives=False)
    mara.press("Play Enemy Gods")
    mara.fill({"Table name": "Unsent", "Your name": "Mara"})
    mara.press("Open the table")
    expect(mara.connection).to_contain_text("may or may not have landed")
    saved = mara.page.evaluate("({ ...localStorage })")

    page, frame = embed(mara, group.url, fragment)
    expect(frame.get_by_label("Connection", exact=True)).to_be_empty()
    lend(page, lendable(gm, "wrong"))
    expect(frame.get_by_text("Forget this seat")).to_be_visible()
    assert page.evaluate("told") == []

    lend(page, lendable(jun, jun.token))
    frame.get_by_role("button", name="2 seats").click()
    frame.locator("[data-action=new-token]").click()
    frame.locator("dialog [type=submit]").click()
    told = eventually(lambda: page.evaluate("told"))
    assert jun.with_token(told[0]["token"]).brief()["you"]["name"] == "Jun"
    assert page.evaluate("({ ...localStorage })") == saved


def test_a_frame_listens_only_to_its_parent_and_offers_no_copy(group, http):
    gm = http.create()
    jun = gm.join("Jun")
    page, frame = embed(group.person("Mara"), group.url)
    lend(page, lendable(gm, gm.token))
    frame.get_by_role("button", name="Menu", exact=True).click()
    expect(frame.get_by_text("Delete this table")).to_be_visible()
    expect(frame.get_by_text("Copy this table")).to_have_count(0)

    alone = page.context.new_page()
    alone.goto(f"{group.url}/?embedded")
    for window in (page.frames[1], alone):
        before = window.locator("h1").all_text_contents()
        window.evaluate(
            f"""(seat) => new Promise((done) => {{
                addEventListener("message", () => setTimeout(done, 100));
                ({LEND})(window, seat);
            }})""",
            lendable(jun, jun.token),
        )
        assert window.locator("h1").all_text_contents() == before
        expect(window.get_by_text("You are Jun")).to_have_count(0)
