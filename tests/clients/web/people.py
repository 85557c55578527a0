"""People at the web table, each in a browser context of their own, who only click and type."""

import re
from functools import cache

from playwright.sync_api import expect

from tests.support.chromium import PATIENCE_MS
from tests.support.processes import ROOT

DESKTOP = {"viewport": {"width": 1360, "height": 900}}
PHONE = {"viewport": {"width": 360, "height": 700}, "is_mobile": True, "has_touch": True}
OPENS_A_TABLE = ("Open the table", "Import", "Open the copy")


@cache
def _axe():
    return (ROOT / "clients/node_modules/axe-core/axe.min.js").read_text()


def set_hidden(page, hidden):
    """Headless Chromium shows every tab."""
    page.evaluate(
        """(value) => {
            Object.defineProperty(document, "hidden", { value, configurable: true });
            document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
        }""",
        hidden,
    )


class Group:
    def __init__(self, browser, url, folder):
        self.browser, self.url, self.folder = browser, url, folder
        self.people, self.errors = [], []

    def person(self, name, device=DESKTOP):
        context = self.browser.new_context(reduced_motion="reduce", **device)
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda error: self.errors.append(error.error))
        context.on("console", self._on_console)
        context.on("request", self._on_request)
        self.people.append(Person(name, context.new_page(), self.folder))
        return self.people[-1]

    def host(self, game, fields=None, *, unfold=None, device=DESKTOP):
        """Mara, at a table that she has just opened."""
        mara = self.person("Mara", device)
        mara.page.goto(f"{self.url}/")
        mara.press(f"Play {game}")
        if unfold:
            mara.form.get_by_text(unfold, exact=True).click()
        mara.fill({"Table name": "Friday", "Your name": "Mara", **(fields or {})})
        mara.press("Open the table")
        expect(mara.turn).to_be_visible()
        self.link = mara.page.get_by_label("Join link").input_value()
        return mara

    def guest(self, name, device=DESKTOP, *, to="Play"):
        guest = self.person(name, device)
        guest.page.goto(self.link)
        guest.page.get_by_label("Your name").fill(name)
        guest.page.get_by_label(to, exact=True).check()
        guest.press("Take a seat")
        expect(guest.turn).to_be_visible()
        return guest

    def seated(self, seat, device=DESKTOP):
        """A person in a seat that the test has set up over HTTP."""
        person = self.person(seat.brief()["you"]["name"], device)
        token = seat.act("new-token")["token"]
        person.page.goto(f"{self.url}/#/claim/{seat.game}/{seat.table_id}/{token}")
        person.press("Take the seat back")
        expect(person.turn).to_be_visible()
        return person

    def sharing(self, seat, device=DESKTOP):
        """The same, in a seat that the test goes on using."""
        person = self.seated(seat, device)
        seat.token = person.token()
        return person

    def close(self):
        for person in self.people:
            person.page.context.close()

    def _on_console(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    def _on_request(self, request):
        if not request.url.startswith((self.url + "/", "data:", "blob:")):
            self.errors.append(f"A request went to {request.url}")


class Person:
    skips_the_spare_link = True

    def __init__(self, name, page, folder):
        self.name, self.page, self.folder = name, page, folder
        self.form = page.locator("dialog").last
        self.turn = page.get_by_label("Whose move")
        self.connection = page.get_by_label("Connection", exact=True)
        self.story = page.get_by_label("Story", exact=True).locator("ol")

    def at(self, name):
        """The card or panel with this name."""
        return self.page.locator("main").get_by_label(name, exact=True)

    def button(self, label, within=None):
        return (within or self.page).get_by_role("button", name=label, exact=True)

    def press(self, label, within=None):
        if label in OPENS_A_TABLE and self.skips_the_spare_link:
            self.page.add_locator_handler(self.button("Not now"), lambda it: it.click(), times=1)
        self.button(label, within).click()

    def fill(self, fields):
        """`True` ticks a box or picks a choice, and anything else is typed."""
        for label, value in fields.items():
            field = self.form.get_by_label(label, exact=True).and_(
                self.form.locator("input, textarea")
            )
            field.set_checked(value) if isinstance(value, bool) else field.fill(str(value))

    def begin(self, label, within=None, fields=None):
        self.press(label, within)
        self.fill(fields or {})

    def send(self):
        sent = self.page.locator("dialog > form")
        sent.locator("[type=submit]").click()
        expect(sent).to_have_count(0)

    def move(self, label, within=None, fields=None):
        """A move that opens a form."""
        self.begin(label, within, fields)
        self.send()

    def more(self, within):
        within.locator("summary", has_text=re.compile("^More$")).last.click()
        return within

    def token(self):
        """The token that this browser holds for its one seat."""
        return re.search(
            r'"token":"(.+?)"', self.page.evaluate("Object.values(localStorage).join()")
        )[1]

    def reads(self, words):
        expect(self.story).to_contain_text(words)

    def download(self, label):
        with self.page.expect_download() as download:
            self.press(label)
        path = self.folder / download.value.suggested_filename
        download.value.save_as(path)
        return path

    def inspect(self, name):
        """Checks the page as it stands, and leaves a screenshot in the test's folder."""
        self.page.screenshot(path=self.folder / f"{name}.png")
        width = self.page.viewport_size["width"]
        assert self.page.evaluate("document.documentElement.scrollWidth") <= width
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(_axe())
        found = self.page.evaluate(
            "axe.run({resultTypes: ['violations']}).then((results) => results.violations)"
        )
        serious = [
            (violation["id"], node["html"], node["failureSummary"])
            for violation in found
            for node in violation["nodes"]
            if violation["impact"] in ("serious", "critical")
        ]
        assert serious == []
