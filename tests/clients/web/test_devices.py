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
