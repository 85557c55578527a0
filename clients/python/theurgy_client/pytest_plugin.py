"""Fixtures for a harness. Every pytest run loads this, so each imports what it needs when used."""

from __future__ import annotations

import os
from collections.abc import Iterator
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from theurgy_client.client import Client
    from theurgy_client.fresh_tables import FreshTables


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("theurgy").addoption(
        "--theurgy-url",
        help="The service for the theurgy_ fixtures. Default: $THEURGY_URL, or else start one.",
    )


@pytest.fixture(scope="session")
def theurgy_url(pytestconfig: pytest.Config) -> Iterator[str]:
    """The service that pytest was pointed at, or else one that is started for this run."""
    from theurgy_client.local_service import local_service

    if given := pytestconfig.getoption("theurgy_url") or os.environ.get("THEURGY_URL"):
        yield given
    else:
        with local_service() as url:
            yield url


@pytest.fixture(scope="session")
def theurgy_client(theurgy_url: str) -> Iterator[Client]:
    """A client of that service, with the operator's key from $THEURGY_API_KEY if it is set."""
    from theurgy_client.client import Client

    with Client(theurgy_url, api_key=os.environ.get("THEURGY_API_KEY")) as client:
        yield client


@pytest.fixture
def theurgy_table(theurgy_client: Client, request: pytest.FixtureRequest) -> Iterator[FreshTables]:
    """Call it with a game, and `faces=` or `seed=`, for the host's seat at a fresh table.

    With neither, the dice are seeded with the test's name. The tables are deleted afterwards.
    """
    from theurgy_client.fresh_tables import FreshTables

    tables = FreshTables(theurgy_client, request.node.name)
    yield tables
    tables.delete()
