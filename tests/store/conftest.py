"""The store's tests run on one server, and as `slow` tests on a cluster with replicas."""

from contextlib import closing

import pytest

from testbed.local_cluster import LocalCluster
from tests.store.stored_table import StoredTable
from tests.support.processes import Stack
from theurgy.store.redis.connection import Connection


@pytest.fixture(scope="session")
def servers(tmp_path_factory):
    with closing(Stack(tmp_path_factory.mktemp("store"))) as stack:
        yield stack


@pytest.fixture(scope="session")
def cluster(servers):
    return LocalCluster(servers.folder, servers.add)


@pytest.fixture(params=["one server", pytest.param("cluster", marks=pytest.mark.slow)])
def connection(request, servers):
    clustered = request.param == "cluster"
    url = request.getfixturevalue("cluster").url if clustered else servers.redis.url
    with closing(Connection(url)) as opened:
        yield opened


@pytest.fixture
def table(connection):
    return StoredTable(connection).create()
