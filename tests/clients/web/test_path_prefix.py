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
