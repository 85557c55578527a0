"""Redis is down, hung, read-only or out of memory."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial

import pytest

from testbed.local_cluster import redis_call
from tests.faults.checks import until_answered
from tests.support.http import Http, ok, refused
from tests.support.processes import Stack
from tests.support.stories import ROLL, in_session, of_type

pytestmark = pytest.mark.slow

TABLES = 80
"""More than a process has connections to Redis."""


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    with closing(Stack(tmp_path_factory.mktemp("outages"))) as stack:
        # With rate limits on, as they are by default: they write too.
        api = stack.api(THEURGY_RATE_LIMIT=1000)
        with closing(Http(api.url)) as http:
            yield stack.redis, api, http, [http.create() for _ in range(TABLES)]


def outage(redis, name):
    """How to begin it, and how to end it."""
    maxmemory = partial(redis_call, redis, "CONFIG", "SET", "maxmemory")
    replica_of = partial(redis_call, redis, "REPLICAOF")
    return {
        "down": (redis.kill, redis.start),
        "hung": (redis.pause, redis.resume),
        "read-only": (
            partial(replica_of, "127.0.0.1", redis.port),
            partial(replica_of, "NO", "ONE"),
        ),
        "out of memory": (partial(maxmemory, 1), partial(maxmemory, 0)),
    }[name]


@pytest.mark.parametrize("name", ["down", "hung", "read-only", "out of memory"])
def test_every_write_gets_a_prompt_503_and_counts_once_when_it_is_sent_again(served, name):
    redis, api, http, hosts = served
    busy = in_session(http.create())
    joining = {"join_code": busy.seated["join_code"], "name": "Jun"}
    keyed = {"headers": {"Idempotency-Key": name}}
    requests = [
        *(partial(host.attempt, "rename-seat", key=name, name=name) for host in hosts),
        *(partial(busy.attempt, "roll", key=f"roll {n}", **ROLL) for n in range(20)),
        partial(http.post, f"{busy.path}/seats", json=joining, **keyed),
        partial(http.post, "/v1/enemy-gods/tables", json={"name": "A", "host_name": "B"}, **keyed),
        partial(http.get, "/readyz"),
    ]
    versions = [host.view()["version"] for host in hosts]
    begin, end = outage(redis, name)

    begin()
    try:
        with ThreadPoolExecutor(len(requests)) as pool:
            answers = list(pool.map(lambda request: request(), requests))
        ok(http.get("/healthz"))
    finally:
        end()

    for answer in answers:
        refused(answer, 503, "store_unavailable")
        assert answer.headers["Retry-After"] == "1"
    # By the service's own clock, which leaves out how long this test's threads waited for a core.
    lines = [json.loads(line) for line in api.output().splitlines()]
    assert max(line["ms"] for line in lines if line.get("status") == 503) < 3000

    assert all(until_answered(request).ok for request in requests)
    assert [host.view()["version"] - 1 for host in hosts] == versions
    assert len(of_type(busy.events(), "hero_rolled")) == 20
    assert len(busy.view()["seats"]) == 2
