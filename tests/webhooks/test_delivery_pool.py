"""When threads run short, webhooks that are failing cannot take them all."""

import threading
from contextlib import closing
from ipaddress import ip_network

from tests.support.receivers import Hook, Receiver, hang
from theurgy.bootstrap import Bootstrap
from theurgy.core.settings import Settings
from theurgy.store.keys import TableKeys
from theurgy.tables.commit.scheduling import job_key
from theurgy.tables.read.past_versions import PastVersions
from theurgy.webhooks import delivery_pool
from theurgy.webhooks.messages import Messages
from theurgy.webhooks.new_waits import NewWaits
from theurgy.webhooks.sender import Sender
from theurgy.webhooks.store import DeliveryStore


def test_half_of_the_threads_are_left_for_receivers_that_answer(stack, connect, monkeypatch):
    monkeypatch.setattr(delivery_pool, "_MAX_THREADS", 4)
    host = connect(stack.api(THEURGY_WEBHOOK_NETWORKS="127.0.0.1")).create()
    wiring = Bootstrap(
        Settings(redis_url=stack.redis.url, webhook_networks=(ip_network("127.0.0.1"),))
    )
    sender = Sender(
        wiring.repository,
        Messages(wiring.log, NewWaits(wiring.log, PastVersions(wiring.store, wiring.log))),
        DeliveryStore(wiring.connection),
        wiring.settings,
        threading.Event(),
    )
    with (
        closing(wiring.connection),
        stack.redis.client() as redis,
        Receiver(*[lambda _: None] * 4, then=hang) as bad,
        Receiver() as good,
    ):
        *failing, healthy = (job_key(Hook(host, each.url).id) for each in [*[bad] * 4, good])
        host.join("Jun")
        for key in failing:
            sender.send_pending(host.table_id, key)
            sender.send_pending(host.table_id, key)
            redis.hset(TableKeys(host.table_id).deliveries, f"{key} until", 0)
        assert len(bad.posts) == 4, "a second job must not cut a back-off short"

        pool = delivery_pool.DeliveryPool(sender)
        for key in (*failing, healthy):
            pool.dispatch(host.table_id, key)
        good.received(1)
        bad.released.set()
        pool.wait()

    assert len(bad.posts) == 4 + 2
