import pytest
from playwright.sync_api import expect

from tests.clients.web.people import Group
from tests.support.stories import in_session

pytestmark = pytest.mark.browser


def test_a_table_warns_before_it_is_full_and_the_host_goes_on_in_a_new_one(
    browser, stack, connect, tmp_path
):
    api = stack.api(THEURGY_MAX_IMPORT_BYTES=50_000)
    host, group = in_session(connect(api).create()), Group(browser, api.url, tmp_path)
    mara = group.sharing(host)
    room = mara.page.get_by_label("Room at this table")

    while "fullness" not in host.brief():
        host.act("say", text="word " * 100)
    expect(room).to_contain_text("nearly full")
    while host.attempt("say", text="word " * 100).ok:
        pass
    expect(room).to_contain_text("takes no more moves")
    mara.inspect("full")
    mara.move("Go on in a new table", fields={"Table name": "Saturday", "Your name": "Mara"})
    mara.press("Not now")

    expect(room).to_have_count(0)
    expect(mara.at("Ember")).to_be_attached()
    group.close()
    assert group.errors == []
