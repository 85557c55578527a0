"""The built extension and the real SDK, in Chromium, inside a stand-in for an Owlbear room."""

import json
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
import requests
from playwright.sync_api import expect

from tests.support.chromium import PATIENCE_MS, chromium
from tests.support.processes import ROOT, Process, eventually, free_port
from tests.support.sites import readme_make, site

pytestmark = pytest.mark.browser

README = ROOT / "clients/owlbear/README.md"


class Room:
    def __init__(self, browser, url):
        self.browser, self.url = browser, url
        self.metadata, self.pages, self.errors = {}, [], []

    def enter(self, role):
        """The extension's panel, in a browser of its own."""
        page = self.browser.new_context(reduced_motion="reduce").new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: self.errors.append(error))
        page.expose_function("roomMetadata", self.update)
        page.goto(f"{self.url}&role={role}")
        self.pages.append(page)
        return page.frame_locator("#popover")

    def update(self, update):
        self.metadata |= update
        for page in self.pages if update else ():
            told = {"metadata": self.metadata}
            page.evaluate("(data) => window.tell?.('OBR_ROOM_METADATA', data)", told)
        return self.metadata


@pytest.fixture(scope="module")
def owlbear():
    with site(Path(__file__).parent) as url, chromium() as browser:
        yield browser, url


@pytest.fixture(scope="module")
def static_manifest(service, tmp_path_factory):
    folder, port = tmp_path_factory.mktemp("owlbear"), free_port()
    settings = {"SERVICE": service.apis[0].url, "OWLBEAR_DIR": folder, "OWLBEAR_PORT": port}
    served = Process(readme_make(README, **settings), folder / "log").start()
    try:
        eventually(lambda: "manifest.json" in served.output() or served.popen.poll(), 120)
        manifest = f"http://127.0.0.1:{port}/manifest.json"
        assert manifest in served.output()
        yield manifest
    finally:
        served.kill()


@contextmanager
def room_with(owlbear, manifest):
    browser, url = owlbear
    entered = Room(browser, f"{url}/?manifest={manifest}")
    yield entered
    for page in entered.pages:
        page.context.close()
    assert entered.errors == []


@pytest.fixture
def room(owlbear, http):
    with room_with(owlbear, f"{http.url}/owlbear/manifest.json") as entered:
        yield entered


@pytest.fixture
def static_room(owlbear, static_manifest):
    with room_with(owlbear, static_manifest) as entered:
        yield entered


def press(panel, label):
    panel.get_by_role("button", name=label, exact=True).first.click()


def submit(panel, fields):
    form = panel.locator("form").last
    for label, text in fields.items():
        form.get_by_label(label, exact=True).fill(text)
    form.locator("[type=submit]").click()


def test_a_gm_binds_the_room_and_a_player_joins_acts_and_watches(room, tmp_path):
    mara, jun = room.enter("GM"), room.enter("PLAYER")
    expect(jun.get_by_text("The GM has not yet chosen a table.")).to_be_visible()
    press(mara, "Play Enemy Gods")
    submit(mara, {"Table name": "Friday", "Your name": "Mara"})
    press(mara, "Not now")
    jun.get_by_label("Your name").fill("Jun")
    press(jun, "Take a seat")
    press(jun, "Add a God")
    name = '<img src=x onerror="alert(1)">'
    submit(jun, {"Name": name, "Sphere": "craft"})
    press(mara, "Story")
    story = mara.get_by_label("Story", exact=True).locator("ol")
    expect(story).to_contain_text(name)
    expect(story.locator("img")).to_have_count(0)
    expect(jun.get_by_text("This room's table")).to_have_count(0)

    room.pages[1].reload()
    expect(jun.get_by_text("You are Jun")).to_be_visible()
    room.pages[1].screenshot(path=tmp_path / "player.png")
    assert set(room.metadata["theurgy/table"]) == {"game", "tableId", "joinCode"}
    for panel in (mara, jun):
        (seat,) = json.loads(panel.locator("body").evaluate("() => localStorage['theurgy seats']"))
        assert seat["token"] not in json.dumps(room.metadata)

    mara.get_by_text("This room's table").click()
    press(mara, "Unbind it")
    expect(jun.get_by_text("The GM has not yet chosen a table.")).to_be_visible()
    press(mara, "Go back to Friday")
    expect(jun.get_by_text("You are Jun")).to_be_visible()


def test_a_room_starts_from_a_starter_and_a_player_picks_a_part(static_room, tmp_path):
    room = static_room
    mara, jun = room.enter("GM"), room.enter("PLAYER")
    expect(mara.get_by_text("The Long Ebb")).to_be_visible()
    room.pages[0].screenshot(path=tmp_path / "starters.png")
    press(mara, "The Long Ebb")
    submit(mara, {"Your name": "Mara"})
    press(mara, "Not now")
    jun.get_by_label("Your name").fill("Jun")
    press(jun, "Take a seat")
    press(jun, "Play Orrow and Senna")
    press(jun, "Roll")
    jun.locator("dialog [type=submit]").click()
    expect(mara.get_by_label("Story", exact=True).locator("ol")).to_contain_text("Senna rolls")


def test_a_table_that_exists_is_bound_by_its_links(room, http):
    host = http.create("divine-right")
    at = f"divine-right/{host.table_id}"
    room.metadata["theurgy/table"] = {"game": "chess", "tableId": 7}
    mara = room.enter("GM")
    submit(mara, {"Link": "Friday"})
    expect(mara.get_by_role("alert")).to_contain_text("not a table's join link")
    submit(mara, {"Link": f"http://127.0.0.1:1/#/claim/{at}/{host.token}"})
    expect(mara.get_by_role("alert")).to_contain_text(f"only at the tables of {http.url}")
    submit(mara, {"Link": f" {http.url}/#/join/{at}/{host.seated['join_code']}."})
    mara.get_by_label("Your name").fill("Kit")
    press(mara, "Take a seat")
    expect(mara.get_by_text("You are Kit")).to_be_visible()

    host.act("remove-seat", seat_id=host.view()["seats"][1]["id"])
    join_code = host.brief()["join_code"]
    mara.get_by_text("Forget this seat").click()
    expect(mara.get_by_label("Your name")).to_be_visible()
    room.update({"theurgy/table": None})
    submit(mara, {"Link": f"{http.url}/#/claim/{at}/{host.token}"})
    press(mara, "Take the seat back")
    expect(mara.get_by_text("You are Mara")).to_be_visible()
    assert room.metadata["theurgy/table"]["joinCode"] == join_code


def test_the_button_has_a_badge_on_the_players_move_under_a_prefix(owlbear, nginx, http):
    host = http.create("divine-right")
    pia = host.join("Pia")
    with room_with(owlbear, f"{nginx.url}/owlbear/manifest.json") as room:
        binding = {"tableId": host.table_id, "joinCode": host.seated["join_code"]}
        room.metadata["theurgy/table"] = {"game": "divine-right", **binding}
        jun = room.enter("PLAYER")
        jun.get_by_label("Your name").fill("Jun")
        press(jun, "Take a seat")
        expect(jun.get_by_text("You are Jun")).to_be_visible()
        (page,) = room.pages
        page.evaluate("popover.remove()")
        for vote in ("first", "second"):
            pia.act("open-vote", id=vote, question="Go on?")
        expect(page.locator("#badge")).to_have_text("2")
        host.act("close-vote", vote_id="first")
        expect(page.locator("#badge")).to_have_text("1")
        room.update({"theurgy/table": None})
        expect(page.locator("#badge")).to_have_text("")


def test_the_manifests_icons_are_served(static_manifest):
    address = static_manifest
    manifest = requests.get(address).json()
    for path in (manifest["icon"], manifest["action"]["icon"]):
        assert requests.get(address.replace("/manifest.json", path)).text.startswith("<svg")


def test_a_service_address_without_a_scheme_is_refused(tmp_path):
    command = readme_make(README, SERVICE="theurgy.example", OWLBEAR_DIR=tmp_path)
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert done.returncode != 0
    assert '"theurgy.example" is not a service\'s address' in done.stderr


def test_a_removal_ends_the_rooms_invitation_until_the_host_renews_it(room):
    mara, jun = room.enter("GM"), room.enter("PLAYER")
    press(mara, "Play Enemy Gods")
    submit(mara, {"Table name": "Friday", "Your name": "Mara"})
    press(mara, "Not now")
    jun.get_by_label("Your name").fill("Jun")
    press(jun, "Take a seat")
    press(mara, "2 seats")
    press(mara, "Remove")
    mara.locator("dialog [type=submit]").click()
    press(mara, "Close")

    kit = room.enter("PLAYER")
    kit.get_by_label("Your name").fill("Kit")
    press(kit, "Take a seat")
    expect(kit.get_by_role("alert")).to_contain_text("This invitation has been replaced")
    mara.get_by_text("This room's table").click()
    press(mara, "Renew the invitation")
    expect(kit.get_by_role("alert")).to_have_count(0)
    kit.get_by_label("Your name").fill("Kit")
    press(kit, "Take a seat")
    expect(kit.get_by_text("You are Kit")).to_be_visible()


def test_on_its_own_computer_a_gm_needs_no_key(owlbear, stack):
    with room_with(owlbear, f"{stack.api().url}/owlbear/manifest.json") as room:
        mara = room.enter("GM")
        press(mara, "Play Enemy Gods")
        submit(mara, {"Table name": "Friday", "Your name": "Mara"})
        press(mara, "Not now")
        expect(mara.get_by_text("You are Mara")).to_be_visible()


def test_a_host_copies_a_spare_link_and_pastes_it_when_the_frame_has_forgotten_her(room):
    mara = room.enter("GM")
    (page,) = room.pages
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    press(mara, "Play Enemy Gods")
    submit(mara, {"Table name": "Friday", "Your name": "Mara"})
    press(mara, "Save a spare link")
    press(mara, "Copy link")
    expect(mara.get_by_text("Copied.")).to_be_visible()

    mara.locator("body").evaluate("() => localStorage.clear()")
    page.reload()
    press(mara, "Paste a link")
    link = mara.get_by_label("Link", exact=True)
    link.fill(page.evaluate("navigator.clipboard.readText()"))
    # Safari ends an input method's word before the Enter that confirms it.
    enter = "new KeyboardEvent('keydown', {key: 'Enter', keyCode: 229, cancelable: true})"
    assert link.evaluate(f"(field) => field.dispatchEvent({enter})") is False
    press(mara, "Open the link")
    expect(mara.get_by_text("You are Mara")).to_be_visible()
