import re

import pytest

from tests.clients.mobile.toolchains import Dart, Kotlin
from theurgy_client.relay import Fault, FaultRelay


@pytest.fixture(scope="session")
def dart(tmp_path_factory):
    return Dart(tmp_path_factory.mktemp("dart"))


@pytest.fixture(scope="session")
def kotlin(tmp_path_factory):
    return Kotlin(tmp_path_factory.mktemp("kotlin"))


@pytest.fixture(params=["dart", "kotlin"])
def toolchain(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def truncating_relay(service):
    """A relay to the service that truncates the first response to each POST."""
    keys = []

    def choose(request):
        keys.extend(found := re.findall(rb"^idempotency-key: (\S+)", request, re.I | re.M))
        is_first = found and keys.count(found[0]) == 1
        return Fault("cut", after_bytes=10, after_headers=True) if is_first else None

    with FaultRelay(service.apis[0].url) as relay:
        relay.choose = choose
        yield relay.url, keys
