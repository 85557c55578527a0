"""A form is drawn from what the service says of it, and the page knows no more."""

import shutil
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.clients.web.moves.test_buttons import rivals
from tests.clients.web.people import PHONE, Group
from tests.support.processes import ROOT
from tests.support.scenes import REASON

pytestmark = pytest.mark.browser

ADDED = '''
from typing import Annotated

from theurgy.core.records import asked


class FoundCity(AddPlace):
    """Adds a place."""

    action = "found-city"
    label = "Found a city"
    verb = "Found it"
    help = "Raises walls where there were none."
    warning = "The nomads will not forgive it."

    gates: Annotated[int | None, asked("Gates", "One a road.", blank="Open", rare=True)] = None
'''


def test_an_action_that_no_client_knows_has_a_whole_form(browser, stack, connect, tmp_path):
    shutil.copytree(ROOT / "service/theurgy", tmp_path / "service/theurgy")
    rules = tmp_path / "service/theurgy/games/enemy_gods/setup/places.py"
    rules.write_text(rules.read_text() + ADDED)
    api = stack.api(PYTHONPATH=tmp_path / "service")
    with closing(Group(browser, api.url, tmp_path)) as group:
        mara = group.seated(connect(api).create(), PHONE)
        mara.press("Menu")
        mara.form.get_by_text("Every move open to you").click()
        mara.begin("Found a city", fields={"Name": "Ur"})
        for words in ("Raises walls", "The nomads will not forgive it."):
            expect(mara.form).to_contain_text(words)
        mara.form.get_by_text("More options").click()
        expect(mara.form.get_by_label("Gates")).to_have_attribute("placeholder", "Open")
        mara.fill({"Gates": 7})
        mara.inspect("added")
        mara.press("Found it")
        expect(mara.at("Ur")).to_be_attached()
        assert group.errors == []


def test_an_edit_from_the_menu_opens_on_what_is_there(group, http):
    gm, _ = rivals(http)
    counters = [{"name": "Fate", "value": 3}, {"name": "Chance", "value": 2}]
    gm.act("write-notes", hero_id="isa", counters=counters)
    mara = group.sharing(gm)
    mara.press("Menu")
    mara.form.get_by_text("Every move open to you").click()
    mara.press("Write notes", mara.form)
    mara.form.get_by_role("group", name="How").get_by_role("radio", name="Isa").check()
    expect(mara.form.locator(".row")).to_have_count(2)
    mara.press("Add counter")
    mara.form.locator(".row").last.get_by_role("textbox").fill("Arrows")
    mara.form.locator(".row").last.get_by_role("spinbutton").fill("12")
    mara.inspect("counters")
    mara.send()
    assert gm.brief()["heroes"][0]["counters"] == [*counters, {"name": "Arrows", "value": 12}]


def test_a_god_who_was_a_hero_has_no_heros_moves_and_a_long_payout_is_folded(group, http):
    gm, _ = rivals(http)
    moment = {"add-moment": {"hero_id": "isa", "value": 2, **REASON}}
    gm.post("/batch", json={"actions": [moment] * 30})
    mara = group.sharing(gm, PHONE)
    gm.act("end-story")
    expect(mara.at("Payout")).to_contain_text("Ember earns")
    assert mara.at("Payout").bounding_box()["height"] < 200
    god, hero = (mara.page.locator(f".card.{kind}[aria-label^=Isa]") for kind in ("god", "hero"))
    expect(god.locator("[data-action=correct-god]")).to_be_attached()
    expect(god.locator("[data-action=remove-hero]")).to_have_count(0)
    expect(hero.locator("[data-action=remove-god]")).to_have_count(0)
