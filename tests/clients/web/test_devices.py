import pytest
from playwright.sync_api import expect

from tests.clients.web.people import PHONE

pytestmark = pytest.mark.browser


def test_a_second_device_is_added_by_a_link_that_works_once_and_is_signed_out(group, http):
    seat = http.create()
    phone = group.seated(seat, PHONE)
    phone.press("1 seat")
    phone.begin("Your devices", fields={"Name of another device": "Tablet <b>"})
    phone.press("Add a device")
    link = phone.page.get_by_label("Device link").input_value()
    phone.press("Close", phone.page.get_by_role("dialog", name="A link for your other device"))

    tablet, stranger = group.person("Tablet"), group.person("Stranger")
    for person in (tablet, stranger):
        person.page.goto(link)
        person.press("Play on this device too")
        if person is tablet:
            expect(tablet.page.get_by_role("banner")).to_contain_text("You are Mara")
    expect(stranger.page.get_by_role("alert")).to_contain_text("This link has been used")

    on_tablet = seat.with_token(tablet.token())
    on_tablet.act("set-metadata", metadata={"scene": "Harbour"})
    on_tablet.act("say", text="From the tablet")
    tablet.reads("From the tablet")
    expect(tablet.story).not_to_contain_text("metadata")

    devices = phone.page.get_by_role("dialog", name="Your devices").get_by_role("listitem")
    expect(devices).to_contain_text(["A device with no name", "Tablet <b>"])
    phone.inspect("devices")
    phone.press("Sign out", devices.last)
    phone.press("Yes, sign it out")
    expect(devices).to_have_count(1)
    expect(tablet.page.get_by_role("heading", level=1)).to_have_text("This seat is no longer yours")


def test_her_own_device_link_in_another_tab_leaves_her_seat_as_it_was(group):
    mara = group.host("Divine Right")
    token = mara.token()
    mara.press("1 seat")
    mara.begin("Your devices", fields={"Name of another device": "Tablet"})
    mara.press("Add a device")
    link = mara.page.get_by_label("Device link").input_value()
    mara.press("Close", mara.page.get_by_role("dialog", name="A link for your other device"))

    tab = mara.page.context.new_page()
    tab.goto(link)
    tab.get_by_role("button", name="Play on this device too").click()
    expect(tab.get_by_role("banner")).to_contain_text("You are Mara")
    assert mara.token() == token

    mara.press("Sign out")
    mara.press("Yes, sign it out")
    expect(mara.page.get_by_role("listitem", name="Tablet")).to_have_count(0)
    for page in (tab, mara.page):
        page.reload()
        expect(page.get_by_role("banner")).to_contain_text("You are Mara")


def test_a_host_saves_a_spare_link_that_works_each_time_her_browser_forgets(group):
    mara = group.person("Mara", PHONE)
    mara.skips_the_spare_link = False
    mara.page.add_init_script("navigator.storage.persist = async () => (window.asked = true)")
    mara.page.goto(group.url)
    mara.press("Play Divine Right")
    mara.fill({"Table name": "Friday", "Your name": "Mara"})
    mara.press("Open the table")
    expect(mara.button("Save a spare link")).to_be_visible()
    assert mara.page.evaluate("window.asked")
    mara.page.reload()
    with mara.page.expect_download() as saved:
        mara.press("Save a spare link")
    assert saved.value.suggested_filename == "Friday - spare link.txt"
    link = saved.value.path().read_text()
    mara.inspect("spare-link")
    mara.press("Go to the table")
    expect(mara.turn).to_be_visible()
    mara.page.reload()
    expect(mara.turn).to_be_visible()

    for is_pasted in (False, True):
        mara.page.evaluate("localStorage.clear()")
        mara.page.goto(group.url if is_pasted else link)
        if is_pasted:
            mara.press("Paste a link")
            mara.fill({"Link": f"My table: {link.strip()}."})
        mara.press("Open the link" if is_pasted else "Go back to my seat")
        expect(mara.page.get_by_label("Join link")).to_be_visible()
