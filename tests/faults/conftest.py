from contextlib import ExitStack, closing

import pytest

from chaos.proxy import Proxy


@pytest.fixture
def link(stack):
    """Gives a proxy to the test's Redis, and its URL."""
    with ExitStack() as opened:

        def open_link():
            proxy = opened.enter_context(closing(Proxy(stack.redis.port)))
            return proxy, f"redis://127.0.0.1:{proxy.port}"

        yield open_link
