from contextlib import ExitStack, closing

import pytest

from testbed.proxy import Proxy


@pytest.fixture
def proxied(stack):
    """Gives a proxy to the test's Redis, and its URL."""
    with ExitStack() as opened:

        def open_proxy():
            proxy = opened.enter_context(closing(Proxy(stack.redis.port)))
            return proxy, f"redis://127.0.0.1:{proxy.port}"

        yield open_proxy
