import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
import redis

from theurgy.store.auto_pipeline import AutoPipeline
from theurgy.store.nodes import Node


def test_each_caller_gets_its_own_reply_or_error(servers):
    def ask(number):
        deadline = time.monotonic() + 30
        if number % 3:
            assert convoys.ask(("ECHO", number), deadline) == b"%d" % number
        else:
            with pytest.raises(redis.ResponseError, match=f"nonsense{number}"):
                convoys.ask((f"nonsense{number}",), deadline)

    with closing(Node.at(servers.redis.url)) as node, ThreadPoolExecutor(16) as pool:
        convoys = AutoPipeline(node)
        list(pool.map(ask, range(600)))
