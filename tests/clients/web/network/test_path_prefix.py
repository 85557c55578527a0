import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def test_a_group_meets_under_a_prefix(group, nginx):
    """`group` fails the test for a request outside its address."""
    group.url = nginx.url
    mara = group.host("Divine Right")
    assert group.link.startswith(f"{nginx.url}/#/join/")
    jun = group.guest("Jun")
    mara.reads("Jun")
    for name, path in {"The API": "docs", "Licences": "web/licences.txt"}.items():
        expect(jun.page.get_by_role("link", name=name)).to_have_attribute(
            "href", f"{nginx.url}/{path}"
        )
    jun.page.get_by_label("All your tables").click()
    expect(jun.button("Play Enemy Gods")).to_be_visible()


def test_services_under_one_origin_each_list_their_own_seats(group, nginx, http):
    group.url = nginx.url
    mara = group.host("Divine Right")
    expect(mara.turn).to_be_visible()

    def saved(name, **more):
        """As 0.1.0 saved it."""
        seat = http.create(name=name)
        ids = {"game": seat.game, "tableId": seat.table_id, "seatId": seat.id}
        return {**ids, "token": seat.token, "seatName": "Mara", "tableName": name, **more}

    mara.page.evaluate(
        """(more) => localStorage.setItem(
            "theurgy seats", JSON.stringify([...JSON.parse(localStorage["theurgy seats"]), ...more])
        )""",
        [saved("Old"), saved("Next door", servicePath="/staging")],
    )
    mara.page.get_by_label("All your tables").click()
    expect(mara.page.locator(".your-seats b")).to_have_text(["Friday", "Old"])
    mara.page.get_by_role("link", name="Old").click()
    expect(mara.page.get_by_role("banner")).to_contain_text("You are Mara")
    seats = mara.page.evaluate("JSON.parse(localStorage['theurgy seats'])")
    paths = {seat["tableName"]: seat["servicePath"] for seat in seats}
    assert paths == {"Old": "/theurgy", "Friday": "/theurgy", "Next door": "/staging"}
