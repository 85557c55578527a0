"""A metered Redis bills for each command, so a worker with nothing to do sends few."""

import time

import pytest

from testbed.local_cluster import LocalCluster, redis_call
from tests.support.http import ok
from tests.support.processes import eventually
from tests.support.receivers import Receiver
from tests.support.stories import by_the_service, with_a_moment, with_a_window

_SECONDS = 8


def commands_run(servers):
    """By Redis's own count, which includes those in scripts. Replicas' and our own are left out."""
    return sum(
        stats["calls"]
        for server in servers
        for name, stats in redis_call(server, "INFO", "commandstats").items()
        if name not in ("cmdstat_info", "cmdstat_replconf", "cmdstat_client|setinfo")
    )


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["one server", "cluster"])
def test_it_sends_under_5_commands_a_second_and_still_wakes(stack, connect, kind):
    servers = [stack.redis]
    if kind == "cluster":
        cluster = LocalCluster(stack.folder, stack.add)
        servers += cluster.nodes[:3]
        stack.settings |= {"REDIS_URL": cluster.url, "THEURGY_QUEUE_URL": stack.redis.url}
    stack.settings["THEURGY_WEBHOOK_NETWORKS"] = "127.0.0.1"
    worker, http = stack.worker(), connect(stack.api())
    with Receiver() as receiver:
        waiting = with_a_window(http.create(faces=[2, 4]), deadline_seconds=3600)
        ok(waiting.post("/webhooks", json={"url": receiver.url}), 201)
        short_of_faces = with_a_moment(http)
        short_of_faces.act("add-faces", faces=[2], replace=True)
        payout_id = short_of_faces.act("end-story")["payout_id"]
        eventually(lambda: "will be retried" in worker.output())
        time.sleep(3)  # The relay looks once more at when the payout was due.

        began, before = time.monotonic(), commands_run(servers)
        time.sleep(_SECONDS)
        rate = (commands_run(servers) - before) / (time.monotonic() - began)

        print(f"{rate:.1f} commands a second")
        assert 0 < rate < 5
        waiting.act("rename-seat", name="Awake")
        receiver.received(1)
    hurried = with_a_window(http.create(faces=[2, 4]), deadline_seconds=1)
    eventually(lambda: by_the_service(hurried))
    short_of_faces.act("add-faces", faces=[2, 2, 2, 2, 1])
    short_of_faces.paid(payout_id)
