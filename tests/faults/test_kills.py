"""kill -9, at the worst moments."""

import os
import signal
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import requests

from testbed.local_cluster import redis_call
from tests.faults.checks import is_paid_once, until_answered, write_to
from tests.support.http import ok
from tests.support.processes import eventually
from tests.support.stories import with_a_moment
from theurgy.store import keys

pytestmark = pytest.mark.slow


def test_the_api_dies_between_commit_and_enqueue(stack, proxied, connect):
    queue, queue_url = proxied()
    api = stack.api(THEURGY_QUEUE_URL=queue_url)
    host = with_a_moment(connect(api))
    enqueuing = queue.hold_request(b"rq:job:")

    with ThreadPoolExecutor() as pool:
        ending = pool.submit(host.attempt, "end-story", key="end")
        assert enqueuing.triggered.wait(30)
        api.kill()
        assert isinstance(ending.exception(), requests.ConnectionError)
    assert redis_call(stack.redis, "KEYS", "rq:job:*") == []

    stack.worker()
    api.start()
    assert is_paid_once(host, host.act("end-story", key="end")["payout_id"])


def test_the_worker_is_killed_before_and_then_after_its_job_commits(stack, proxied, connect):
    store, store_url = proxied()
    worker = stack.worker(REDIS_URL=store_url, THEURGY_QUEUE_URL=stack.redis.url)
    host = with_a_moment(connect(stack.api()))
    before = store.hold_request(write_to(host))
    payout_id = host.act("end-story")["payout_id"]

    assert before.triggered.wait(60)
    worker.kill()
    assert ok(host.get(f"/payouts/{payout_id}"))["status"] == "pending"

    after = store.hold_answer(write_to(host))
    worker.start()
    assert after.triggered.wait(60)
    worker.kill()
    assert is_paid_once(host, payout_id)
    assert redis_call(stack.redis, "KEYS", "theurgy:*:outbox") == []


def test_redis_is_killed_and_all_recover_unaided(stack, connect):
    worker, api = stack.worker(), stack.api()
    http = connect(api)
    host = with_a_moment(http)
    acknowledged = host.events()
    with host.stream() as stream:
        streamed = stream.take(len(acknowledged))
        eventually(lambda: ok(http.get("/readyz"))["worker"])

        stack.redis.kill()
        eventually(lambda: "The queue is unavailable" in worker.output())
        stack.redis.start()

        ended = ok(until_answered(lambda: host.attempt("end-story", key="end")), 202)
        assert is_paid_once(host, ended["payout_id"])
        events = host.events()
        assert events[: len(acknowledged)] == acknowledged
        assert streamed + stream.take(len(events) - len(streamed)) == events
    assert "Traceback" not in api.output()


def test_killing_everything_in_mid_play_keeps_every_acknowledged_action(stack, connect):
    worker, api = stack.worker(), stack.api()
    http = connect(api)
    owed, hosts = with_a_moment(http), [http.create() for _ in range(4)]
    acknowledged = {host: [] for host in hosts}

    def play(host):
        with pytest.raises((requests.RequestException, AssertionError)):
            keep_acting(host, acknowledged[host])

    with ThreadPoolExecutor(len(hosts)) as pool:
        playing = pool.map(play, hosts)
        try:
            eventually(lambda: min(map(len, acknowledged.values())) > 10)
            payout_id = owed.act("end-story")["payout_id"]
        finally:
            for process in (stack.redis, api, worker):
                process.signal(signal.SIGKILL)
        list(playing)
    for process in (stack.redis, worker, api):
        process.kill()
        process.start()

    for host, events in acknowledged.items():
        assert host.events(after="1")[: len(events)] == events
    assert is_paid_once(owed, payout_id)


def keep_acting(host, events):
    while True:
        events += host.act("rename-seat", name=f"Mara {len(events)}")["events"]


def test_gunicorn_replaces_a_process_that_is_killed(stack, connect):
    api = stack.api()
    host = connect(api).create()
    (child,) = Path(f"/proc/{api.popen.pid}/task/{api.popen.pid}/children").read_text().split()

    os.kill(int(child), signal.SIGKILL)

    eventually(lambda: f"Worker (pid:{child}) was sent SIGKILL" in api.output())
    assert host.via(connect(api)).view()["version"] == 1


def test_a_worker_whose_relay_crashes_exits_as_a_failure(stack):
    redis_call(stack.redis, "ZADD", keys.outbox(0), 0, b"\xff is not text")
    worker = stack.worker()

    assert worker.popen.wait(60) == 1
    assert "UnicodeDecodeError" in worker.output()
