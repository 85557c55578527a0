import pytest
from playwright.sync_api import expect

from testbed.nginx import Nginx
from tests.support.operator import operate

pytestmark = pytest.mark.browser

KEY = "Operator's key or create key"


def test_a_create_key_is_asked_for_once_and_again_when_it_is_revoked(group, stack):
    group.url = stack.api(THEURGY_API_KEY="the-operators-key").url
    key, mara = operate(stack, "keys", "add", "Mara").split()[-1], group.person("Mara")

    def open_a_table(key=None):
        mara.page.goto(f"{group.url}/")
        mara.press("Play Enemy Gods")
        mara.fill({"Table name": "Friday", "Your name": "Mara"})
        mara.press("Open the table")
        if key:
            expect(mara.form.get_by_role("alert")).to_contain_text("needs a valid key")
            mara.fill({KEY: key})
            mara.press("Open the table")
        expect(mara.turn).to_be_visible()

    def stored():
        return mara.page.evaluate("JSON.stringify([localStorage, sessionStorage])")

    open_a_table(f"\u200b{key} ")
    open_a_table()
    original = mara.page.url
    mara.press("Menu")
    export = mara.download("Download the export")
    mara.form.get_by_text("Copy this table").click()
    expect(mara.form.get_by_role("radio").first).to_be_visible()
    mara.inspect("remembered key")
    mara.press("Open the copy")
    expect(mara.page).not_to_have_url(original)

    # As PowerShell saves it.
    export.write_text(export.read_text(), encoding="utf-16")
    mara.page.goto(f"{group.url}/")
    mara.press("Import a table")
    mara.page.get_by_label("Export file").set_input_files(export)
    mara.press("Import")
    expect(mara.turn).to_be_visible()

    operate(stack, "keys", "revoke", "Mara")
    open_a_table("the-operators-key")
    assert key not in stored()
    assert "the-operators-key" not in stored()

    key = operate(stack, "keys", "add", "Mara").split()[-1]
    open_a_table(key)
    mara.page.goto(f"{group.url}/")
    mara.press("Import a table")
    mara.press("Forget it")
    assert key not in stored()


def test_a_server_with_no_key_opens_tables_for_its_own_page_and_tells_others_how(group, stack):
    group.url = stack.api().url
    group.host("Enemy Gods")

    proxy = stack.add(Nginx(stack.folder, group.url))
    group.close()
    group.url = proxy.url
    jun = group.person("Jun")
    jun.page.goto(f"{group.url}/")
    jun.press("Play Enemy Gods")
    jun.fill({"Table name": "Friday", "Your name": "Jun"})
    jun.press("Open the table")
    expect(jun.form.get_by_role("alert")).to_contain_text("theurgy keys add")
    jun.fill({KEY: operate(stack, "keys", "add", "Jun").split()[-1]})
    jun.press("Open the table")
    expect(jun.turn).to_be_visible()


def test_links_work_after_a_chat_has_changed_them(group, service):
    group.host("Enemy Gods")
    link = group.link
    group.link = f"{link[:-4]}\u2013{link[-4:]}\u200e?utm_source=x/y"
    group.guest("Jun")

    claim = operate(service, "host-token", link.split("/")[-2]).splitlines()[2].strip()
    mara = group.person("Mara")
    mara.page.goto(f"{group.url}{claim}&fbclid=x")
    mara.press("Take the seat back")
    expect(mara.page.get_by_role("banner")).to_contain_text("You are Mara")
