"""Whether Redis can do its job, and whether it is set up to keep what it is given."""

from collections.abc import Iterator, Mapping

import redis

from theurgy.store import keys
from theurgy.store.connection import Connection
from theurgy.store.scripts import Script

_PROBE = Script("probe_write")
_PROBED = [f"theurgy:{{{shard}}}:ready" for shard in range(keys.SHARDS)]


def probe(connection: Connection) -> None:
    """Raises `Unavailable` unless every primary takes a write. A full or read-only one pings."""
    for key in connection.one_for_each_primary(_PROBED):
        connection.run(_PROBE, (key,))


def warnings(connection: Connection) -> list[str]:
    """About any server that answers, since a replica may be the next primary."""
    configs = connection.call_everywhere("CONFIG GET", "*")
    messages = [risk for config in configs for risk in _risks(config)]
    for reply in connection.call_everywhere("PUBLISH", keys.channel(""), ""):
        if isinstance(reply, redis.exceptions.NoPermissionError):
            messages.append(
                "Redis does not allow PUBLISH, so streams and jobs will lag. Allow &theurgy:*."
            )
    return list(dict.fromkeys(messages))


def _risks(config: Mapping[str, str] | redis.ResponseError) -> Iterator[str]:
    """A hosted Redis may leave a setting out of its reply."""
    if isinstance(config, redis.ResponseError):
        yield "Redis does not allow CONFIG GET. Check that it persists and never evicts."
        return
    if config.get("maxmemory-policy") != "noeviction":
        yield "Redis may evict tables when it is full. Set maxmemory-policy to noeviction."
    if config.get("appendonly") != "yes":
        yield "Redis has no append-only file, so a crash loses actions. Set appendonly yes."
    elif config.get("appendfsync") != "always":
        yield "A power cut may lose Redis's latest actions. Set appendfsync always."
