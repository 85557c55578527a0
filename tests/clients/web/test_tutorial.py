"""Builds the page of docs/start/tutorial.md from its blocks, and plays as its last step says."""

import pytest
from playwright.sync_api import expect

from tests.docs.pages import ADDRESS, blocks
from tests.support.sites import site

pytestmark = pytest.mark.browser


@pytest.mark.parametrize(
    ("game", "starter", "move", "told"),
    [
        ("divine-right", "winter-guests", "roll-sacrifice", "sacrifice"),
        ("enemy-gods", "long-ebb", "roll", "rolls"),
    ],
)
def test_the_tutorials_page_plays(browser, http, tmp_path, game, starter, move, told):
    html = "".join(blocks("docs/start/tutorial.md", "html", "js")).replace(ADDRESS, http.url)
    html = html.replace("divine-right", game).replace("winter-guests", starter)
    (tmp_path / "client.html").write_text(html)
    with site(tmp_path) as url, browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{url}/client.html")
        for action in ("start-session", move):
            page.locator(f"button[name={action}]").click()
            page.locator("form button").first.click()
            expect(page.locator("form")).to_have_count(0)
        page.reload()
        expect(page.locator("#story")).to_contain_text(told)
        if game == "divine-right":
            expect(page.locator("button[name=narrate]")).to_be_visible()
        page.screenshot(path=tmp_path / "played.png")
