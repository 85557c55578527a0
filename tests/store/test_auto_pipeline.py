"""Scripts that arrive together share one round trip, and each gets its own reply."""

import subprocess
import sys

from testbed.local_cluster import redis_call

# In a process of its own, since it patches the standard library as the API does.
FORTY_AT_ONCE = """
from gevent import monkey; monkey.patch_all()
import sys, gevent
from theurgy.core.problems import Unavailable
from theurgy.store.redis.connection import Connection
from theurgy.store.redis.scripts import Script

connection, charge = Connection(sys.argv[1]), Script("rate_limit", "charge_address")

def wait_for(number):
    "With no burst the reply is the interval, and with no interval the script fails."
    interval = None if number == 7 else number * 1000
    try:
        return connection.run(charge, ["key"], interval=interval, burst=0, cost=1)
    except Unavailable:
        return "failed"

wait_for(1)
print(*(each.get() for each in [gevent.spawn(wait_for, number) for number in range(40)]))
"""


def test_scripts_sent_together_take_one_round_trip_and_keep_their_own_replies(stack):
    with stack.redis.client() as server:
        before = server.info("stats")
        command = [sys.executable, "-c", FORTY_AT_ONCE, stack.redis.url]
        replies = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        after = server.info("stats")

    assert replies.split() == ["failed" if number == 7 else str(number) for number in range(40)]
    assert redis_call(stack.redis, "INFO", "commandstats")["cmdstat_evalsha"]["calls"] == 41
    # Connecting and loading the script take a few. Forty round trips would take forty more.
    assert after["total_writes_processed"] - before["total_writes_processed"] < 15
