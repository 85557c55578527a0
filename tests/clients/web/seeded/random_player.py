"""A person who presses any button and fills in any form, and a record of what their page sent."""

import time
from dataclasses import dataclass

from tests.support.chromium import PATIENCE_MS

BUTTONS = """() => {
    document.querySelectorAll("main details").forEach((each) => (each.open = true));
    return [...document.querySelectorAll("[data-action]")].map((each) => [
        each.dataset.action,
        each.parentElement.closest("[aria-label]")?.ariaLabel ?? "",
        each.ariaLabel ?? each.textContent,
    ]);
}"""


@dataclass(frozen=True)
class Button:
    action: str
    card: str
    words: str


class RandomPlayer:
    def __init__(self, person, seat, rng, moves_path):
        self._moves_path = moves_path
        self.person, self.page, self.seat, self.rng = person, person.page, seat, rng
        self.dialog = self.page.locator("dialog")
        self.submit = self.dialog.locator("[type=submit]")
        self.alert = self.dialog.locator("form").get_by_role("alert")
        self.talk = self.page.get_by_label("What you say")
        self.sent = []
        """The values of each request that could make a move."""
        self._unanswered = set()
        self.page.on("request", self._on_request)
        self.page.on("requestfinished", lambda request: self._unanswered.discard(request))
        self.page.on("requestfailed", lambda request: self._unanswered.discard(request))

    def until(self, condition):
        give_up_at = time.monotonic() + PATIENCE_MS / 1000
        while not condition():
            assert time.monotonic() < give_up_at, (self._unanswered, self.dialog.all_inner_texts())
            self.page.wait_for_timeout(30)

    def is_waiting_for(self, *methods):
        # What has just been drawn may be about to ask for something.
        self.page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
        return any(request.method in methods for request in self._unanswered)

    def catch_up(self):
        version = self.seat.get("/events", params={"last": 1}).json()["events"][0]["version"]
        layout = self.page.locator("[data-version]")
        self.until(lambda: int(layout.get_attribute("data-version")) >= version)
        self.until(lambda: not self.is_waiting_for("GET"))

    def reload(self):
        self.page.reload(wait_until="commit")
        self._unanswered.clear()
        self.catch_up()

    def use_script(self, script):
        """In place of the one that the service serves."""
        answer = {"body": script, "content_type": "text/javascript"}
        self.page.route("**/web/table.js", lambda route: route.fulfill(**answer))
        self.reload()

    def buttons(self):
        return [Button(*each) for each in self.page.evaluate(BUTTONS)]

    def press(self, button, *, twice=False):
        nth = self.buttons().index(button)
        self.click(self.page.locator("[data-action]").nth(nth), twice=twice)

    def click(self, target, *, twice=False):
        target.click()
        if twice:
            self.page.wait_for_timeout(self.rng.choice([0, 80, 250]))
            self.page.mouse.down(click_count=2)
            self.page.mouse.up(click_count=2)
        # Whatever arrives under the pointer would be guarded, which only slows the test.
        self.page.mouse.move(0, 0)

    def fill_in(self):
        """Picks a way to make the move, if there are several, and fills in what it requires."""
        ways = self.dialog.get_by_role("group", name="How", exact=True).get_by_role("radio")
        if ways.count():
            ways.nth(self.rng.randrange(ways.count())).check()
        missing = self.dialog.locator(":is(input, select, textarea):invalid")
        while missing.count():
            field = missing.first
            kind, name, least = field.evaluate("(it) => [it.type, it.name, it.min]")
            if kind == "radio":
                self.rng.choice(self.dialog.locator(f"[name='{name}']").all()).check()
            elif kind == "select-one":
                field.select_option(index=self.rng.randrange(1, field.locator("option").count()))
            elif kind == "number":
                field.fill(str(max(int(least or 1), 1)))
            else:
                field.fill(f"Word {self.rng.randrange(1000)}\nWord {self.rng.randrange(1000)}")

    def send(self, *, twice=False):
        """Whether the form let itself be sent."""
        is_open = self.submit.count() and self.submit.is_enabled()
        if is_open:
            self.click(self.submit, twice=twice)
        return is_open

    def is_sending(self):
        is_busy = self.dialog.locator("[aria-disabled=true]").count()
        return self.is_waiting_for("GET", "POST") or is_busy

    def _on_request(self, request):
        if "/stream" not in request.url:
            self._unanswered.add(request)
        if self._moves_path in request.url and "if-match" not in request.headers:
            body = request.post_data_json
            self.sent.append(body.get("values", body))
