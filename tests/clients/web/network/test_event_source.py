"""The stream as another site's page reads it: with a ticket, and the browser's own reconnect."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

LISTEN = """async ([table, token]) => {
  const asked = await fetch(`${table}/stream-tickets`, {
    method: "POST",
    headers: { Authorization: `Bearer ${token}` },
  });
  const source = new EventSource(`${table}/stream?after=0&ticket=${(await asked.json()).ticket}`);
  source.onopen = () => (document.title = "open");
  source.onerror = () => (document.title = "cut");
  source.onmessage = ({ data }) => {
    document.body.appendChild(document.createElement("p")).textContent = JSON.parse(data).id;
  };
}"""


@pytest.fixture
def foreign_page(browser, tmp_path):
    site = tmp_path / "site"
    site.mkdir()
    (site / "index.html").write_text("<!doctype html><title>Another site</title>")
    handler = partial(SimpleHTTPRequestHandler, directory=site)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server, browser.new_page() as page:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        page.goto(f"http://127.0.0.1:{server.server_port}/")
        yield page
        server.shutdown()


def test_it_resumes_with_no_gap_after_its_api_process_restarts(foreign_page, service, http):
    api = service.api()
    try:
        gm = http.create()
        foreign_page.evaluate(LISTEN, [api.url + gm.path, gm.token])
        gm.act("add-god", name="Ember", sphere="craft")
        seen = foreign_page.locator("p")
        expect(seen).to_have_text([event["id"] for event in gm.events()])

        api.kill()
        expect(foreign_page).to_have_title("cut")
        gm.act("add-god", name="Frost", sphere="winter")
        api.start()
        expect(foreign_page).to_have_title("open")
        gm.act("add-god", name="Gale", sphere="storms")
        expect(seen).to_have_text([event["id"] for event in gm.events()])
    finally:
        api.kill()
