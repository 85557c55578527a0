"""An abandoned table is kept unless the operator says otherwise, and what goes leaves nothing."""

import time

import pytest

from tests.support.http import DIVINE_RIGHT, Seat, ok, refused
from tests.support.operator import traces
from tests.support.processes import eventually
from tests.support.receivers import Hook, Receiver, answer
from theurgy.store import formats, keys

TABLES = f"/v1/{DIVINE_RIGHT}/tables"


def with_every_kind_of_key(http, receiver, key):
    body, once = {"name": "Friday", "host_name": "Mara"}, {"Idempotency-Key": key}
    host = Seat(http, DIVINE_RIGHT, ok(http.post(TABLES, json=body, headers=once), 201))
    hook = Hook(host, receiver.url)
    host.join("Jun").act("open-vote", question="Go on?", deadline_seconds=3600, key="k")
    ok(host.post("/stream-tickets"), 201)
    hook.deliveries(at_least=1)
    return host


def abandon(redis, host, days):
    index = keys.index(keys.shard_of(host.table_id))
    redis.zadd(index, {host.table_id: time.time() - days * 86_400})


@pytest.mark.slow
def test_retention_and_deletion(stack, connect):
    stack.settings["THEURGY_WEBHOOK_NETWORKS"] = "127.0.0.1"
    api = stack.api(wait=False)
    with stack.redis.client() as redis, Receiver(then=answer(500)) as receiver:
        http = connect(api.wait_until_ready())
        ancient, recent, newer, damaged = (http.create() for _ in range(4))
        abandon(redis, ancient, 3650)

        by_default = stack.worker()
        expired, deleted = (with_every_kind_of_key(http, receiver, key) for key in "ab")
        kinds = {key.split(":")[-1] for key in traces(stack, expired.table_id)}
        assert kinds >= {"head", "log", "tickets", "deliveries", "outbox", "tables"}
        assert redis.keys(f"*{expired.table_id}:receipts:*")
        assert len(redis.keys("*:founding:*")) == 2

        assert deleted.request("DELETE").status_code == 204
        assert by_default.stop() == 0
        assert traces(stack, deleted.table_id) == []
        assert ancient.view()["version"] == 1
        assert redis.ttl(keys.TableKeys(ancient.table_id).head) == -1

        redis.hset(keys.TableKeys(newer.table_id).head, "format", formats.FORMAT + 1)
        redis.hset(keys.TableKeys(damaged.table_id).head, "snapshot", "?")
        for host, days in ((expired, 31), (recent, 29), (newer, 99), (damaged, 99)):
            abandon(redis, host, days)
        sweeping = stack.worker(THEURGY_RETENTION_DAYS=30)
        eventually(lambda: not traces(stack, expired.table_id) + traces(stack, ancient.table_id))
        assert sweeping.stop() == 0

        assert "Traceback" not in sweeping.output()
        assert redis.keys("*:founding:*") == []
        refused(expired.get(), 404, "table_not_found")
        for host in (recent, newer, damaged):
            assert redis.exists(keys.TableKeys(host.table_id).head)
