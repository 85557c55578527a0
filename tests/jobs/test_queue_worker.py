"""The RQ worker runs only its handler, leaves nothing behind, and outlives a bad job."""

import threading
from contextlib import contextmanager
from queue import SimpleQueue

import pytest
from rq import Callback, Queue, SimpleWorker
from rq.serializers import JSONSerializer
from rq.webhook import Webhook

from tests.support.processes import eventually
from tests.support.receivers import Receiver
from theurgy.core.problems import Unavailable
from theurgy.jobs.queue_worker import ThreadWorker, run_queue_worker
from theurgy.jobs.queues import GAME_QUEUE, Queues
from theurgy.store.redis.connection import connect

CALLS = []


def record_call(*arguments):
    CALLS.append(arguments)


@pytest.fixture
def redis(stack):
    with stack.redis.client() as client:
        yield client


@contextmanager
def working(stack):
    """Gives the keys that the handler is called with. Two keys make it raise."""
    handled, stopping = SimpleQueue(), threading.Event()

    def handler(table_id, key):
        handled.put(key)
        if key == "crash":
            raise ValueError(key)
        if key == "refuse":
            raise Unavailable("store_unavailable", "Try again.")

    arguments = (stack.redis.url, GAME_QUEUE, handler, stopping)
    thread = threading.Thread(target=run_queue_worker, args=arguments)
    thread.start()
    try:
        yield lambda: handled.get(timeout=30)
    finally:
        stopping.set()
        thread.join()


@pytest.mark.parametrize("key", ["succeed", "crash"])
def test_no_function_callback_or_url_that_a_job_names_is_called(stack, redis, key):
    with Receiver() as receiver, working(stack) as next_handled:
        Queue(GAME_QUEUE, redis, serializer=JSONSerializer).enqueue_call(
            record_call,
            args=("table", key),
            on_success=Callback(record_call),
            on_failure=Callback(record_call),
            webhooks=[Webhook(receiver.url, status) for status in ("finished", "failed")],
        )
        Queues(redis).enqueue("table", "next")
        assert [next_handled(), next_handled()] == [key, "next"]

    assert (CALLS, receiver.posts) == ([], [])


def test_only_a_crashed_job_is_kept_and_only_for_an_hour(stack, redis, caplog):
    with working(stack) as next_handled:
        for key in ("succeed", "refuse", "crash"):
            Queues(redis).enqueue("table", key)
            assert next_handled() == key

    queue = Queue(GAME_QUEUE, redis, serializer=JSONSerializer)
    (crashed,) = queue.failed_job_registry.get_job_ids()
    assert redis.keys("rq:job:*") == [f"rq:job:{crashed}".encode()]
    assert 0 < redis.ttl(f"rq:job:{crashed}") <= 3600
    lasting = {key.decode() for key in redis.keys("*") if redis.ttl(key) == -1}
    assert lasting == {"rq:queues", f"rq:failed:{GAME_QUEUE}"}
    refused, failed = caplog.messages
    assert refused == "Job table refuse will be retried: store_unavailable"
    assert "ValueError: crash" in failed


def test_a_job_that_cannot_be_read_does_not_hold_up_the_next(stack, redis):
    Queues(redis).enqueue("table", "damaged")
    redis.hset(*redis.keys("rq:job:*"), "status", "?")
    Queues(redis).enqueue("table", "next")

    with working(stack) as next_handled:
        assert next_handled() == "next"


def test_it_registers_again_when_redis_comes_back_empty(stack, redis):
    with working(stack):
        eventually(lambda: SimpleWorker.count(redis))
        stack.redis.kill()
        for file in stack.redis.log.parent.rglob("*.aof*"):
            file.unlink()
        stack.redis.start()

        assert eventually(lambda: SimpleWorker.all(redis))[0].queue_names() == [GAME_QUEUE]


def test_rq_does_not_lengthen_the_wait_for_a_hung_redis(stack):
    with connect(stack.redis.url) as client:
        ThreadWorker(GAME_QUEUE, connection=client)
        assert client.get_connection_kwargs()["socket_timeout"] <= 2
