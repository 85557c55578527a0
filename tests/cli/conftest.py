from contextlib import closing

import pytest

from tests.support.http import Http
from tests.support.processes import Stack


@pytest.fixture(scope="session")
def shared(tmp_path_factory):
    """An API with no worker, on a Redis that these tests may empty."""
    stack = Stack(tmp_path_factory.mktemp("operator"), THEURGY_WEBHOOK_NETWORKS="127.0.0.1")
    with closing(stack), closing(Http(stack.api().url)) as http, stack.redis.client() as redis:
        stack.http, stack.client = http, redis
        yield stack


@pytest.fixture
def site(shared):
    shared.client.flushall()
    return shared


@pytest.fixture
def file(tmp_path):
    return tmp_path / "tables.backup"
