"""What release 0.1.0 left in its queues is carried out once.

The fixture holds the commands that rebuild each lasting key that 0.1.0 wrote for one table: a
story was ended at a table with a webhook, while RQ was suspended. Never record it again.
"""

import gzip
import json
from pathlib import Path

import pytest

from tests.support.http import ENEMY_GODS, Seat, ok
from tests.support.processes import eventually
from tests.support.receivers import Receiver
from tests.support.stories import earned, of_type
from theurgy.store import formats, keys

FIXTURE = Path(__file__).with_name("queued_by_0.1.0.json.gz")
QUEUES = ("theurgy-errands", "theurgy-webhooks")


@pytest.mark.parametrize("outbox_is_due", [False, True])
@pytest.mark.slow
def test_a_payout_and_a_webhook_are_carried_out_once(stack, connect, outbox_is_due):
    recorded = json.loads(gzip.decompress(FIXTURE.read_bytes()))
    host = Seat(connect(stack.api()), ENEMY_GODS, recorded["seated"])
    head, outbox = keys.TableKeys(host.table_id).head, keys.outbox(keys.shard_of(host.table_id))
    with stack.redis.client() as redis, Receiver() as receiver:
        for command, *words in recorded["commands"]:
            redis.execute_command(command, *(word.encode("latin-1") for word in words))
        # The recorded receiver's port may be in use by now.
        secrets = formats.unpack(redis.hget(head, "vault")).decode()
        secrets = secrets.replace(recorded["webhook"]["url"], receiver.url)
        redis.hset(head, "vault", formats.pack(secrets.encode()))
        # With nothing due, the relay cannot make up for an old job that does not run.
        due_at = 0 if outbox_is_due else 2**40
        redis.zadd(outbox, dict.fromkeys(redis.zrange(outbox, 0, -1), due_at))
        assert [redis.llen(f"rq:queue:{queue}") for queue in QUEUES] == [1, 1]

        worker = stack.worker(THEURGY_WEBHOOK_NETWORKS="127.0.0.1")
        host.paid(recorded["payout_id"])
        receiver.received(1)
        redis.zadd(outbox, {keys.job(host.table_id, f"webhook:{recorded['webhook']['id']}"): 0})
        eventually(lambda: not redis.exists(outbox) and not redis.keys("rq:job:*"))
        assert worker.stop() == 0

    events = host.events(recorded["webhook"]["cursor"])
    assert (earned(host), len(of_type(events, "moment_paid"))) == (4, 1)
    assert [post.event_id for post in receiver.posts] == [event["id"] for event in events]
    assert ok(host.get("/webhooks"))["webhooks"][0]["status"] == "active"
    assert worker.output() == ""
