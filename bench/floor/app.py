"""A stock Flask route, one Lua write, and streams that are fed from a queue. It has no rules."""

import os
import threading
from collections import defaultdict
from collections.abc import Iterator
from queue import SimpleQueue

import redis
from flask import Flask, Response, request

_TABLE = "/v1/<game>/tables/<table_id>"
_MESSAGE = b"event: patch\ndata: %s\n\n" % (b"0" * 820)
"""About what a seat is sent for a roll."""

app = Flask(__name__)
_store = redis.Redis.from_url(os.environ["FLOOR_REDIS"])
_commit = _store.register_script(
    "redis.call('RPUSH', KEYS[1], ARGV[1]) return redis.call('PUBLISH', KEYS[1], ARGV[2])"
)
_queues: defaultdict[bytes, set[SimpleQueue[bytes]]] = defaultdict(set)


@app.post(f"{_TABLE}/actions/roll")
def roll(game: str, table_id: str) -> dict[str, object]:
    _commit([table_id], [request.get_data(), _MESSAGE])
    return {"events": [request.get_json()]}


@app.get(f"{_TABLE}/stream")
def stream(game: str, table_id: str) -> Response:
    def messages() -> Iterator[bytes]:
        _queues[table_id.encode()].add(queue := SimpleQueue[bytes]())
        yield b"event: table\ndata: {}\n\n"
        while True:
            yield queue.get()

    return Response(messages(), content_type="text/event-stream")


def _feed_queues() -> None:
    for message in _subscription.listen():  # type: ignore[no-untyped-call]
        for queue in _queues.get(message["channel"], ()):
            queue.put(message["data"])


_subscription = _store.pubsub(ignore_subscribe_messages=True)
_subscription.psubscribe("*")
threading.Thread(target=_feed_queues, daemon=True).start()
print("The floor is ready.", flush=True)
