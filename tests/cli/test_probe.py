"""`theurgy probe` passes only while the process that it checks is healthy."""

import pytest

from tests.support.operator import operate
from tests.support.processes import eventually

pytestmark = pytest.mark.slow


def test_the_api_passes_only_while_it_is_ready(stack):
    api = stack.api()
    probe = (stack, "probe", "api", "--port", api.port)
    operate(*probe)

    stack.redis.kill()
    assert "/readyz answers 503" in operate(*probe, status=1)
    api.kill()
    assert "No API answers" in operate(*probe, status=1)


def test_the_worker_passes_only_while_it_listens_on_both_queues(stack):
    worker = stack.worker()
    with stack.redis.client() as redis:
        eventually(lambda: redis.scard("rq:workers") == 2)
    operate(stack, "probe", "worker")

    assert worker.stop() == 0
    assert "theurgy-errands or theurgy-webhooks" in operate(stack, "probe", "worker", status=1)
    stack.redis.kill()
    assert "does not answer" in operate(stack, "probe", "worker", status=1)
