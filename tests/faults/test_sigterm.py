"""SIGTERM finishes what is in flight, and waits for nothing else."""

import socket

import pytest

from testbed.local_cluster import redis_call
from tests.faults.checks import is_paid_once, write_to
from tests.support.http import ok
from tests.support.processes import eventually
from tests.support.stories import with_a_moment
from theurgy.jobs.queues import GAME_QUEUE

pytestmark = pytest.mark.slow


def test_the_api_ends_its_streams_and_finishes_a_request(stack, connect):
    api = stack.api()
    host, idle = connect(api).create(), connect(api)
    ok(idle.get("/healthz"))
    body = b'{"name": "Mara the Last"}'
    head = (
        f"POST {host.path}/actions/rename-seat HTTP/1.1\r\nHost: theurgy\r\n"
        f"Authorization: Bearer {host.token}\r\nContent-Length: {len(body)}\r\n"
        "Expect: 100-continue\r\n\r\n"
    )
    with (
        host.stream() as stream,
        socket.create_connection(("127.0.0.1", api.port), 30) as slow,
        slow.makefile("rb") as answer,
    ):
        stream.take(len(host.events()))
        slow.sendall(head.encode())
        assert b" 100 " in answer.readline()

        api.popen.terminate()

        # The request is still unfinished, so the stream did not end only as the process did.
        assert list(stream) == []
        slow.sendall(body)
        assert b"HTTP/1.1 200" in answer.read()
    assert api.popen.wait(40) == 0
    assert "graceful timeout" not in api.output()
    assert "Traceback" not in api.output()


def test_the_worker_finishes_the_job_in_hand(stack, proxied, connect):
    store, store_url = proxied()
    worker = stack.worker(REDIS_URL=store_url, THEURGY_QUEUE_URL=stack.redis.url)
    host = with_a_moment(connect(stack.api()))
    committing = store.hold_request(write_to(host))
    payout_id = host.act("end-story")["payout_id"]
    assert committing.triggered.wait(60)

    worker.popen.terminate()
    committing.released.set()

    assert worker.popen.wait(40) == 0
    assert is_paid_once(host, payout_id)
    assert redis_call(stack.redis, "ZCARD", f"rq:wip:{GAME_QUEUE}") == 0


@pytest.mark.parametrize("outage", ["kill", "pause"])
def test_the_worker_stops_while_redis_is_down_or_hung(stack, outage):
    worker = stack.worker()
    eventually(lambda: redis_call(stack.redis, "INFO")["blocked_clients"])
    getattr(stack.redis, outage)()

    assert worker.stop() == 0
