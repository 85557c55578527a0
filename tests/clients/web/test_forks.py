import pytest
from playwright.sync_api import expect

from tests.clients.web.people import PHONE
from tests.support.stories import with_a_window

pytestmark = pytest.mark.browser


def test_the_host_forks_from_before_a_move(group):
    mara = group.host("Enemy Gods", device=PHONE)
    jun = group.guest("Jun")
    for name in ("Ember", "Frost"):
        jun.move("Add a God", fields={"Name": name, "Sphere": "craft"})
    expect(jun.at("Frost")).to_be_visible()
    jun.press("Menu")
    expect(jun.form.get_by_text("Copy this table")).to_have_count(0)
    original = mara.page.url

    mara.press("Menu")
    mara.form.get_by_text("Copy this table").click()
    mara.form.get_by_role("radio", name="Ember").check()
    mara.inspect("fork")
    mara.press("Open the copy")

    expect(mara.page).not_to_have_url(original)
    expect(mara.at("Ember")).to_be_attached()
    expect(mara.at("Frost")).to_have_count(0)
    expect(jun.at("Frost")).to_be_visible()


def test_a_countdown_follows_the_test_clock(group, http):
    host = with_a_window(http.create(faces=[2, 4]), deadline_seconds=86_400)
    host.act("advance-clock", seconds=86_400 - 1800)

    expect(group.seated(host).page.get_by_role("timer").first).to_contain_text("Closes in 2")
