"""Records what this version writes and promises, which later versions are held to.

Run it once for a release: `.venv/bin/python -m tests.releases.freeze NAME`.
Never edit the result.
"""

import gzip
import json
import random
import sys
import tempfile
from base64 import b64decode, b64encode
from contextlib import closing
from pathlib import Path

from tests.releases.stored_shapes import stored_shapes
from tests.support.http import DIVINE_RIGHT, ENEMY_GODS, Http, Seat, ok
from tests.support.processes import Stack
from tests.support.random_play import fill
from tests.support.spec import spec
from tests.support.wandering import export_of, wandered


def _numbers(release):
    return [int(each) for each in release.split(".")]


HERE = Path(__file__).parent
RELEASES = sorted((path.parent.name for path in HERE.glob("*/openapi.json.gz")), key=_numbers)

_READ = {
    b"string": ("MGET",),
    b"hash": ("HGETALL",),
    b"list": ("LRANGE", 0, -1),
    b"zset": ("ZRANGE", 0, -1, "WITHSCORES"),
}
_WRITE = {"string": "SET", "hash": "HSET", "list": "RPUSH", "zset": "ZADD"}


def load(release, name):
    return json.loads(gzip.decompress((HERE / release / f"{name}.json.gz").read_bytes()))


def is_before(release, other):
    return _numbers(release) < _numbers(other)


def restore(redis, keys):
    """Plain commands, since the output of DUMP opens only in a Redis as new as its writer."""
    for key, (kind, encoded) in keys.items():
        words = [b64decode(word) for word in encoded]
        if kind == "zset":
            words.reverse()
        redis.execute_command(_WRITE[kind], key, *words)


def dump(redis, *, expiring=False):
    redis.response_callbacks.clear()
    keys = {}
    for key in sorted(redis.keys("theurgy:{*")):
        if expiring or redis.ttl(key) == -1:
            command, *arguments = _READ[kind := redis.type(key)]
            words = redis.execute_command(command, key, *arguments)
            keys[key.decode()] = kind.decode(), [b64encode(word).decode() for word in words]
    return keys


def _played_on(http, game):
    """A long random game, with entries after its snapshot, a webhook, and something still owed."""
    export = export_of(wandered(game, 7, 400))
    host = Seat(http, game, ok(http.post(f"/v1/{game}/imports", data=export), 201))
    ok(host.post("/webhooks", json={"url": "http://127.0.0.1:9/"}), 201)
    rng = random.Random(7)
    for _ in range(20):
        offers = [o for o in host.view()["legal_actions"] if o["group"] in ("play", "setup")]
        offer = rng.choice(offers)
        host.act(offer["action"], **fill(offer["inputs"], rng))
    if game == ENEMY_GODS:
        offer = next(o for o in host.view()["legal_actions"] if o["action"] == "mark-moment")
        host.act("mark-moment", **fill(offer["inputs"], rng))
        host.act("end-story")
    else:
        host.act("open-vote", question="Go on?", deadline_seconds=1)
    return host


def freeze(release):
    documents = {"openapi": spec(), "shapes": stored_shapes()}
    for game in (ENEMY_GODS, DIVINE_RIGHT):
        with (
            tempfile.TemporaryDirectory() as folder,
            closing(Stack(folder, THEURGY_WEBHOOK_NETWORKS="127.0.0.1")) as stack,
            closing(Http(stack.api().url)) as http,
            stack.redis.client() as redis,
        ):
            host = _played_on(http, game)
            stored = {"seated": host.seated, "view": host.view(), "keys": dump(redis)}
            documents |= {f"{game}.stored": stored, f"{game}.export": ok(host.get("/export"))}
    (HERE / release).mkdir()
    for name, document in documents.items():
        packed = gzip.compress(json.dumps(document).encode(), mtime=0)
        (HERE / release / f"{name}.json.gz").write_bytes(packed)


if __name__ == "__main__":
    freeze(sys.argv[1])
