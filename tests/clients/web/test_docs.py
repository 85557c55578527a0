import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def test_the_api_docs_send_a_request_and_need_no_other_host(group, nginx):
    """`group` fails the test for a request to any other host, or one that the CSP stopped."""
    group.url = nginx.url
    reader = group.person("Mara")
    reader.page.goto(f"{group.url}/docs")
    operation = reader.page.locator("[id$=-createTable]")
    operation.locator(".opblock-summary-control").click()
    operation.locator("button.execute").click()
    answer = operation.locator(".live-responses-table")
    expect(answer.locator(".response .response-col_status")).to_have_text("201")
    expect(answer).to_contain_text("join_code")
    reader.page.get_by_role("link", name="The full spec").click()
    expect(reader.page.locator("[id$=-enemyGodsCreateTable]")).to_be_visible()
