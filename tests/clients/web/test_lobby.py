import re

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def test_a_copy_is_told_from_its_original_and_a_dead_seats_cast_is_not_offered(group, http):
    gone = http.create(name="Gone")
    mara = group.sharing(gone)
    gone.act("new-token")
    mara.page.goto(group.url)
    mara.press("Play Enemy Gods")
    mara.fill({"Table name": "Friday", "Your name": "Mara"})
    mara.press("Open the table")
    mara.press("Menu")
    mara.form.get_by_text("Copy this table").click()
    expect(mara.form.get_by_role("radio").first).to_be_checked()
    mara.press("Open the copy")
    expect(mara.form).to_have_count(0)
    mara.page.get_by_label("All your tables").first.click()

    rows = ["Friday.*as Mara · Copied ", "Friday.*as Mara · Opened ", "Gone.*No longer your seat"]
    expect(mara.page.locator(".your-seats li")).to_have_text(list(map(re.compile, rows)))
    mara.inspect("lobby")
    mara.press("Play Enemy Gods")
    expect(mara.form).to_contain_text("The cast of Friday, as Mara · Copied")
    expect(mara.form).not_to_contain_text("The cast of Gone")


def test_the_lobby_says_when_the_service_is_down_and_recovers(group, http):
    mara = group.sharing(http.create())
    mara.page.route("**/v1/**", lambda route: route.abort())
    mara.page.get_by_label("All your tables").click()
    alert = mara.page.locator(".your-seats").get_by_role("alert")
    expect(alert).to_contain_text("The service is not answering")
    mara.page.unroute_all()
    expect(alert).to_have_count(0)
    expect(mara.page.locator(".your-seats .standing")).to_be_visible()


def test_the_page_can_be_installed_under_a_prefix(group, nginx):
    group.url = nginx.url
    page = group.person("Mara").page
    page.goto(f"{nginx.url}/")
    browser = page.context.new_cdp_session(page)
    found = browser.send("Page.getAppManifest")
    assert found["errors"] == []
    assert found["manifest"]["startUrl"] == found["manifest"]["scope"] == f"{nginx.url}/"
    faults = browser.send("Page.getInstallabilityErrors")["installabilityErrors"]
    # A test's browser context is a private window.
    assert {each["errorId"] for each in faults} <= {"in-incognito"}
    icon = page.evaluate("document.querySelector('[rel=apple-touch-icon]').href")
    assert page.request.get(icon).headers["content-type"] == "image/png"
