import pytest

from tests.clients.web.people import Group
from tests.support.chromium import chromium


@pytest.fixture(scope="package")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def group(browser, service, tmp_path):
    """People at the shared service. The test fails if any of their pages had an error."""
    people = Group(browser, service.apis[0].url, tmp_path)
    yield people
    people.close()
    assert people.errors == []
