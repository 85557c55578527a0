"""Whether Redis can do its job, and whether it is set up to keep what it is given."""

from collections.abc import Iterator
from typing import Any

import redis

from theurgy.store import keys
from theurgy.store.redis.connection import Connection
from theurgy.store.redis.scripts import Script

MAY_EVICT = "Redis may evict tables when it is full. Set maxmemory-policy to noeviction."

_PROBE = Script("probe_write")
_PROBED = [f"theurgy:{{{shard}}}:ready" for shard in range(keys.SHARDS)]


def probe(connection: Connection) -> None:
    """Raises `Unavailable` unless every primary takes a write. A full or read-only Redis would
    still answer a PING."""
    for key in connection.one_for_each_primary(_PROBED):
        connection.run(_PROBE, (key,))


def warnings(connection: Connection) -> list[str]:
    """About any server that answers, since a replica may be the next primary."""
    messages: list[str] = []
    for server in connection.pipeline_everywhere(
        [("INFO",), ("CONFIG GET", "*"), ("PUBLISH", keys.channel(""), "")]
    ):
        messages += _risks(*server)
    return list(dict.fromkeys(messages))


def _risks(info: Any, config: Any, published: Any) -> Iterator[str]:
    """A hosted Redis may refuse either command, or leave a setting out of its reply."""
    info, config = (reply if isinstance(reply, dict) else {} for reply in (info, config))
    policy = info.get("maxmemory_policy") or config.get("maxmemory-policy")
    if not (info and policy):
        yield "Redis does not show its memory policy and replicas in INFO. Allow that command."
    if policy not in (None, "noeviction"):
        yield MAY_EVICT
    if info.get("aof_enabled") == 0 or config.get("appendonly") == "no":
        yield "Redis has no append-only file, so a crash loses actions. Set appendonly yes."
    elif "appendfsync" not in config:
        yield "Redis does not allow CONFIG GET. Check that it has appendfsync always."
    elif config["appendfsync"] != "always":
        yield "A power cut may lose Redis's latest actions. Set appendfsync always."
    if isinstance(published, redis.exceptions.NoPermissionError):
        yield "Redis does not allow PUBLISH, so streams and jobs will lag. Allow &theurgy:*."
