import pytest

from tests.clients.mobile.toolchains import Dart, Kotlin


@pytest.fixture(scope="session")
def dart(tmp_path_factory):
    return Dart(tmp_path_factory.mktemp("dart"))


@pytest.fixture(scope="session")
def kotlin(tmp_path_factory):
    return Kotlin(tmp_path_factory.mktemp("kotlin"))


@pytest.fixture(params=["dart", "kotlin"])
def toolchain(request):
    return request.getfixturevalue(request.param)
