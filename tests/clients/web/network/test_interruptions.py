"""Events that arrive mid-sentence, reloads and lost connections."""

import pytest
from playwright.sync_api import expect

from tests.support.http import DIVINE_RIGHT

pytestmark = pytest.mark.browser


def in_play(http):
    gm = http.create(DIVINE_RIGHT, faces=[14, 15])
    player = gm.join("Jun")
    gm.act("set-dilemma", theme="Why?", dilemma="The flood", total=30)
    player.act("add-character", name="Ada", concept="A ferrywoman")
    gm.act("start-session")
    return gm, player


def test_what_is_being_typed_outlasts_events_a_reload_and_its_own_move(group, http):
    gm, player = in_play(http)
    jun = group.seated(player)
    jun.press("Roll the die")
    jun.press("Narrate", jun.turn)
    text = jun.form.get_by_label("Narration")
    expect(text).to_be_focused()
    jun.page.keyboard.type("The breaks")
    for _ in "breaks":
        jun.page.keyboard.press("ArrowLeft")
    gm.join("Ola")
    jun.reads("Ola joins")
    jun.page.keyboard.type("boat ")
    expect(text).to_have_value("The boat breaks")

    jun.page.reload()
    expect(text).to_have_value("The boat breaks")
    gm.act("undo")
    expect(jun.form).to_contain_text("this move is not open now")
    expect(text).to_have_value("The boat breaks")


def test_a_dropped_connection_is_shown_and_leaves_no_gap(group, http):
    gm, player = in_play(http)
    jun = group.seated(player)
    jun.reads("Game session 1")
    jun.page.context.set_offline(True)
    expect(jun.connection).to_contain_text("Connection lost")
    gm.act("announce-threat", points=2)
    gm.act("carry-out-threat")
    jun.page.context.set_offline(False)

    expect(jun.page.locator("[data-total]")).to_have_text("32")
    expect(jun.connection).to_be_empty()
    shown = [each["headline"] for each in reversed(gm.events()) if not each.get("silent")]
    expect(jun.story.locator(".summary")).to_have_text(shown)


def test_a_long_log_is_loaded_in_parts(group, http):
    gm = http.create()
    for _ in range(2):
        gm.post("/batch", json={"actions": [{"rename-seat": {"name": "Mara"}}] * 90})
    reader = gm.join("Jun")
    jun = group.seated(reader)
    lines = jun.story.locator(".summary")
    told = [not each.get("silent") for each in gm.events()]
    expect(lines).to_have_count(sum(told[-150:]))
    jun.press("Show earlier")
    expect(lines).to_have_count(sum(told))
    expect(jun.button("Show earlier")).to_have_count(0)
