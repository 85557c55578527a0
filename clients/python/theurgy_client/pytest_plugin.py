"""Fixtures for a harness. Every pytest run loads this, so each imports what it needs when used."""

from __future__ import annotations

import os
from collections.abc import Callable, Generator, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from pluggy import Result

    from theurgy_client.client import Client
    from theurgy_client.fresh_tables import FreshTables
    from theurgy_client.relay import FaultRelay

_exporters: dict[str, Callable[[], list[str]]] = {}
"""What saves a running test's tables, by its id. pytest has no stash before version 7."""


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("theurgy").addoption(
        "--theurgy-url",
        help="The service for the theurgy_ fixtures. Default: $THEURGY_URL, or else start one.",
    )
    parser.getgroup("theurgy").addoption(
        "--theurgy-exports",
        metavar="FOLDER",
        help="Where a failing test's tables are saved. Default: among pytest's temporary folders.",
    )


# pluggy before 1.1, which Debian 12 has, fails on `wrapper=True`.
@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport(
    item: pytest.Item,
) -> Generator[None, Result[pytest.TestReport], None]:
    made = yield
    if not (save := _exporters.get(item.nodeid)):
        return
    report = made.get_result()
    if report.failed and report.when != "teardown" and (lines := save()):
        report.sections.append(("Theurgy exports", "\n".join(lines)))


@pytest.fixture(scope="session")
def theurgy_url(pytestconfig: pytest.Config) -> Iterator[str]:
    """The service that pytest was pointed at, or else one that is started for this run."""
    from theurgy_client.local_service import local_service, settings_in_environment

    if given := pytestconfig.getoption("theurgy_url") or os.environ.get("THEURGY_URL"):
        yield given
    else:
        with local_service(settings_in_environment()) as url:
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

    With neither, the dice are seeded with the test's name. The tables are deleted afterwards,
    and saved first if the test has failed.
    """
    from theurgy_client.fresh_tables import FreshTables

    tables = FreshTables(theurgy_client, request.node.name)
    temporary: pytest.TempPathFactory = request.getfixturevalue("tmp_path_factory")

    def save() -> list[str]:
        if given := request.config.getoption("theurgy_exports"):
            return tables.save_exports(Path(request.config.invocation_params.dir, given))
        return tables.save_exports(temporary.getbasetemp() / "theurgy-exports")

    _exporters[request.node.nodeid] = save
    yield tables
    del _exporters[request.node.nodeid]
    tables.delete()


@pytest.fixture
def theurgy_relay(theurgy_url: str) -> Iterator[FaultRelay]:
    """A relay to that service. Point an app at its `url`, and order faults."""
    from theurgy_client.relay import FaultRelay

    with FaultRelay(theurgy_url) as relay:
        yield relay
