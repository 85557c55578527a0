"""A primary, two replicas and a real sentinel, with passwords and a database that is not 0."""

from contextlib import closing

import pytest
import redis

from testbed.local_cluster import FAST_REPLICATION
from testbed.local_sentinel import Sentinel
from tests.faults.checks import is_paid_once, until_answered
from tests.support.http import ok
from tests.support.processes import Redis, Stack, eventually, free_port
from tests.support.stories import with_a_moment
from theurgy.core.settings import CannotStart, Settings
from theurgy.server.startup_checks import check_redis
from theurgy.store import keys

pytestmark = pytest.mark.slow

SERVER = ("--requirepass", "s3/cret", "--masterauth", "s3/cret", *FAST_REPLICATION)


def call(server, *command, password="s3/cret", db=0):
    with redis.Redis("127.0.0.1", server.port, db, password, protocol=2) as client:
        return client.execute_command(*command)


def start_sentinel(stack):
    lines = (
        f"sentinel monitor tables 127.0.0.1 {stack.redis.port} 1",
        "sentinel auth-pass tables s3/cret",
        "sentinel failover-timeout tables 5000",
    )
    return stack.add(Sentinel(stack.folder).configure("requirepass hush", *lines))


def ask(sentinel, *command):
    return call(sentinel, *command, password="hush")


@pytest.fixture
def stack(tmp_path):
    with closing(Stack(tmp_path, *SERVER)) as own:
        following = ("--replicaof", "127.0.0.1", own.redis.port)
        own.replicas = [own.add(Redis(tmp_path, *SERVER, *following)) for _ in range(2)]
        eventually(lambda: str(call(own.redis, "INFO", "replication")).count("online") == 2)
        own.sentinel = start_sentinel(own)
        # The first sentinel in the URL is down, and the other two are one.
        sentinels = ",".join(
            f"127.0.0.1:{port}" for port in (free_port(), *[own.sentinel.port] * 2)
        )
        url = f"redis+sentinel://:s3%2Fcret@{sentinels}/tables/3?sentinel_password=hush"
        own.settings["REDIS_URL"] = url
        yield own


@pytest.mark.parametrize("fault", ["kill", "pause"])
def test_actions_streams_and_payouts_survive_a_failover(stack, connect, fault):
    def primary_port():
        return int(ask(stack.sentinel, "SENTINEL", "GET-MASTER-ADDR-BY-NAME", "tables")[1])

    stack.worker()
    api = stack.api()
    host = with_a_moment(connect(api))
    with host.stream() as stream:
        channel = keys.channel(host.table_id)
        eventually(lambda: call(stack.redis, "PUBSUB", "CHANNELS", channel))
        host.act("rename-seat", name="Jun")
        acknowledged = host.events()
        streamed = stream.take(len(acknowledged))

        getattr(stack.redis, fault)()
        ask(stack.sentinel, "SENTINEL", "SET", "tables", "down-after-milliseconds", 1000)
        eventually(lambda: primary_port() != stack.redis.port, 60)
        ask(stack.sentinel, "SENTINEL", "SET", "tables", "down-after-milliseconds", 30_000)

        ended = ok(until_answered(lambda: host.attempt("end-story", key="end")), 202)
        assert is_paid_once(host, ended["payout_id"])
        events = host.events()
        assert events[: len(acknowledged)] == acknowledged
        streamed += stream.take(len(events) - len(streamed))
    # A stream that reads the log during a failover ends, for its client to resume.
    with host.stream(headers={"Last-Event-ID": streamed[-1]["id"]}) as resumed:
        assert streamed + resumed.take(len(events) - len(streamed)) == events

    (primary,) = [each for each in stack.replicas if each.port == primary_port()]
    assert call(primary, "KEYS", f"*{host.table_id}:log", db=3)
    assert "Traceback" not in api.output()


def test_a_mistake_in_the_url_is_named_and_no_password_is(stack):
    mistakes = [
        ("/tables", "/chairs", "no sentinel names a primary for 'chairs'"),
        ("=hush", "=hushed", "no sentinel names a primary.*sentinel_password"),
        ("s3%2Fcret", "s3cret", "refuses the password"),
    ]
    assert check_redis(Settings(redis_url=stack.settings["REDIS_URL"])) == []
    for old, new, cause in mistakes:
        with pytest.raises(CannotStart, match=cause) as refusal:
            check_redis(Settings(redis_url=stack.settings["REDIS_URL"].replace(old, new)))
        assert "hush" not in str(refusal.value)
        assert "cret" not in str(refusal.value)
