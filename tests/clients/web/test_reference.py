"""The reference client: both games to their end, by clicking and typing in it alone."""

import re

import pytest
from playwright.sync_api import expect

from tests.games.contract.test_forms import SLUGS, branch, opened
from tests.support.processes import ROOT
from tests.support.rare_moments import every_moment
from tests.support.spec import spec
from tests.support.stories import STORY_FACES
from theurgy.api.form_values import typed_values
from theurgy.game_registry import rulebooks

pytestmark = pytest.mark.browser

MARKUP = "<img src=x onerror=alert(1)> &amp;"
_VERSION = """async () => {
    const [game, id] = location.hash.slice(1).split("/"), table = `${game}/tables/${id}`;
    const headers = { Authorization: `Bearer ${localStorage.getItem(`reference ${table}`)}` };
    return (await (await fetch(`/v1/${table}?inputs=false`, { headers })).json()).version;
}"""


class Player:
    def __init__(self, group, name, url):
        self.group, self.page = group, group.person(name).page
        self.page.goto(url)
        self.form, self.story = self.page.locator("form"), self.page.locator("#story")

    def fill(self, within=None, **values):
        for name, value in values.items():
            field = (within or self.form).locator(f"[name={name}]").first
            field.wait_for(state="attached")
            if not field.is_visible():
                self.form.get_by_text("More options").click()
            tag = field.evaluate("node => node.tagName")
            if tag == "FIELDSET":
                for row in value:
                    field.get_by_role("button", name="Add", exact=True).last.click()
                    self.fill(field.locator("> div > div").last, **row)
            elif tag == "SELECT":
                field.select_option(value)
            else:
                field.fill(value)

    def press(self):
        self.form.locator("> button").click()

    def send(self, **values):
        self.fill(**values)
        with self.page.expect_response(lambda each: each.request.method == "POST") as sent:
            self.press()
        assert sent.value.ok, sent.value.text()
        expect(self.form).to_have_count(0)

    def settle(self):
        """Waits until each page shows the last move, so that no button is redrawn mid-click."""
        version = self.page.evaluate(_VERSION)
        for person in self.group.people:
            expect(person.page.locator("#table pre")).to_contain_text(f'"version": {version},')

    def open(self, action):
        self.settle()
        button = self.page.locator(f"#table button[name={action}]")
        if not button.is_visible():
            self.page.get_by_text("Corrections and the table").click()
        button.click()
        expect(self.form).to_be_visible()

    def move(self, action, /, **values):
        self.open(action)
        self.send(**values)

    def edit(self, action):
        """Opens an edit's form on its first subject."""
        self.open(action)
        subject = self.form.locator("select").first
        if not subject.input_value():
            stale = self.form.element_handle()
            subject.select_option(index=1)
            stale.wait_for_element_state("hidden")

    def sees(self, words):
        expect(self.page.locator("#table pre")).to_contain_text(words)


def host(group, title):
    mara = Player(group, "Mara", f"{group.url}/reference")
    mara.page.get_by_role("button", name=title).click()
    mara.send(name=MARKUP, host_name="Mara", mode="entered")
    expect(mara.page.locator("h1")).to_have_text(MARKUP)
    return mara


def faces(first, last):
    return " ".join(map(str, STORY_FACES[first:last]))


def test_enemy_gods_to_the_end_of_a_game_session(group):
    mara = host(group, "Enemy Gods")
    mara.move("add-god", name="Ember", sphere="craft")
    fate = {"name": "Fate", "value": "3"}
    mara.move("add-hero", name="Isa", hubris="2", devotion=[{"rank": "3"}], counters=[fate])
    mara.move("start-session")

    mara.open("roll")
    mara.press()
    expect(mara.page.get_by_role("alert")).to_contain_text("3d6")
    mara.send(faces=faces(0, 3))
    expect(mara.story).to_contain_text("[2] (3) [4]")
    mara.move("mark-moment", note=MARKUP)

    mara.edit("correct-hero")
    expect(mara.form.locator("[name=hubris]")).to_have_value("2")
    mara.send(hubris="3", reason="A boast")
    mara.sees('"hubris": 3')
    mara.move("undo")
    mara.sees('"hubris": 2')
    mara.edit("write-notes")
    mara.send(counters=[{"name": "Arrows", "value": "12"}])
    mara.sees('"Arrows"')
    mara.sees('"Fate"')

    mara.move("end-story")
    mara.move("end-session")
    mara.sees('"phase": "between_sessions"')
    expect(mara.page.locator("img")).to_have_count(0)


def test_divine_right_to_its_resolution(group):
    mara = host(group, "Divine Right")
    jun = Player(group, "Jun", mara.page.get_by_label("Invitation").input_value())
    jun.send(name="Jun")
    mara.move("set-dilemma", theme="What is owed?", dilemma="The flood", total="9")
    jun.move("add-character", name="Ada", concept="A ferrywoman", risks=[{"risks": "Boat, oars"}])
    jun.sees('"Boat, oars"')
    mara.move("start-session")
    mara.move("correct-total", total="6", reason="A short evening")

    for face in ("14", "20"):
        jun.move("roll-sacrifice", size="eventful", faces=face)
        jun.move("narrate", text=MARKUP)
    jun.move("resolve-dilemma", text="The water gives them back.")

    mara.sees('"phase": "ended"')
    expect(mara.story).to_contain_text(MARKUP)


def test_a_move_whose_answers_are_lost_counts_once_through_a_reload(group):
    mara, keys = host(group, "Enemy Gods"), []

    def lose_two_answers(route):
        keys.append(route.request.headers["idempotency-key"])
        response = route.fetch()
        route.abort() if len(keys) <= 2 else route.fulfill(response=response)

    mara.page.route("**/moves", lose_two_answers)
    mara.open("say")
    mara.fill(text="Hold on!")
    mara.press()
    expect(mara.page.get_by_role("alert")).to_contain_text("Trying again")
    expect(mara.form.locator("> button")).to_be_disabled()
    mara.page.reload()
    with mara.page.expect_event("load"):
        mara.move("new-token")
    mara.move("say", text="Go on.")

    expect(mara.story).to_contain_text("Go on.")
    assert keys[0] == keys[1] == keys[2]
    expect(mara.story.get_by_text("Hold on!")).to_have_count(1)


_FILL_AND_SEND = """(entry) => new Promise((send) => {
    const drawn = document.body.appendChild(drawForm(entry, send));
    const fill = (inputs, within) => inputs.filter((each) => each.required).forEach((input) => {
        const box = within.querySelector(`[name=${input.name}]`);
        if (input.fields?.length) fill(input.fields, box ?? within);
        else if (!box || input.initial !== undefined) return;
        else if (input.choices) {
            const select = box.querySelector("select") ?? box;
            select.value ||= input.choices[0].value;
        } else {
            const typed = box.querySelector("input, textarea") ?? box;
            const number = Math.max(input.min ?? 0, Math.min(1, input.max ?? 1));
            typed.value = { integer: number, group: '{"a": "b"}' }[input.kind] ?? "Words";
        }
    });
    fill(entry.inputs, drawn);
    drawn.requestSubmit();
    drawn.remove();
})"""


@pytest.mark.parametrize("slug", SLUGS)
def test_its_forms_make_every_move(group, slug):
    """The page draws and sends each action's form, and the table that offered it takes the move."""
    page = group.person("Mara").page
    source = (ROOT / "service/theurgy/api/reference.html").read_text()
    exposed = source.replace("</script>", "window.drawForm = form;</script>")
    page.route("**/reference", lambda route: route.fulfill(body=exposed, content_type="text/html"))
    page.goto(f"{group.url}/reference")
    page.wait_for_function("window.drawForm !== undefined")
    actions, made = rulebooks()[slug].actions, set()
    for table, seat, entries in every_moment(slug):
        for entry in entries:
            if (name := entry["action"]) not in made:
                values = page.evaluate(_FILL_AND_SEND, opened(table, seat, entry)[0])
                assert branch(table).send(name, typed_values(actions[name], values), seat)
                made.add(name)
    assert sorted(set(actions) - made) == []


def test_it_is_short_and_names_no_game_or_action():
    source = (ROOT / "service/theurgy/api/reference.html").read_text()
    operations = [each for path in spec()["paths"].values() for each in path.values()]
    actions = {each["x-action"] for each in operations if "x-action" in each}

    assert len(source.splitlines()) <= 220
    assert max(map(len, source.splitlines())) <= 120
    assert not actions & set(re.findall(r"""["'`]([a-z-]+)["'`]""", source))
    assert not re.search("enemy.gods|divine.right", source, re.I)
