"""Fixtures on the real parts: Redis, gunicorn and RQ."""

from contextlib import ExitStack, closing

import pytest

pytest.register_assert_rewrite("tests.support", "testbed")

from testbed.nginx import Nginx  # noqa: E402
from tests.support.http import Http  # noqa: E402
from tests.support.processes import Stack  # noqa: E402


@pytest.fixture(scope="session")
def service(tmp_path_factory):
    """Two API processes and a worker that all tests share. Do not disturb them."""
    settings = {"THEURGY_HEARTBEAT_SECONDS": 1, "THEURGY_WEBHOOK_NETWORKS": "127.0.0.1"}
    settings["THEURGY_OPEN_CREATION"] = 1  # Tests create tables through proxies too.
    with closing(Stack(tmp_path_factory.mktemp("service"), **settings)) as stack:
        # The second runs as it does where gunicorn's C parser could not be built.
        (hiding := stack.folder / "no-c-parser").mkdir()
        (hiding / "gunicorn_h1c.py").write_text("raise ImportError")
        stack.apis = [stack.api(wait=False), stack.api(wait=False, PYTHONPATH=hiding)]
        stack.worker()
        for api in stack.apis:
            api.wait_until_ready()
        yield stack


@pytest.fixture(scope="session")
def nginx(service):
    """The shared service, under a path prefix."""
    return service.add(Nginx(service.folder, service.apis[0].url))


@pytest.fixture
def connect():
    """Gives an `Http` for an API process."""
    with ExitStack() as opened:
        yield lambda api: opened.enter_context(closing(Http(api.url)))


@pytest.fixture
def http(service, connect):
    return connect(service.apis[0])


@pytest.fixture
def other_http(service, connect):
    """The second API process."""
    return connect(service.apis[1])


@pytest.fixture
def stack(tmp_path):
    """A Redis of this test's own, to start processes on and to break."""
    with closing(Stack(tmp_path)) as own:
        yield own
