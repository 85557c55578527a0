from contextlib import ExitStack

import pytest

from theurgy_client.relay import TcpRelay


@pytest.fixture
def proxied(stack):
    """Gives a proxy to the test's Redis, and its URL."""
    with ExitStack() as opened:

        def open_proxy():
            proxy = opened.enter_context(TcpRelay(stack.redis.port))
            return proxy, f"redis://127.0.0.1:{proxy.port}"

        yield open_proxy
