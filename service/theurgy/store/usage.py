"""How much Redis holds, for the operator."""

import time
from typing import NamedTuple, cast

from theurgy.store import keys
from theurgy.store.redis.connection import Connection
from theurgy.store.redis.scripts import Script

_MEASURE = Script("measure_table", needs_replicas=False)


class Memory(NamedTuple):
    used_bytes: int
    max_bytes: int
    """0 if Redis has no `maxmemory`."""


def table_count(connection: Connection) -> int:
    return sum(connection.call_all(("ZCARD", keys.index(shard)) for shard in range(keys.SHARDS)))


def table_bytes(connection: Connection, table_id: str) -> int | None:
    """Redis's estimate of the memory of all of a table's keys, if it gives one."""
    everything = keys.TableKeys(table_id).everything(time.time())
    return cast(int | None, connection.run(_MEASURE, everything))


def memory(connection: Connection) -> Memory | None:
    """Summed over the primaries that answer. A hosted Redis may not allow INFO."""
    replies = connection.call_everywhere("INFO")
    primaries = [each for each in replies if isinstance(each, dict) and each.get("role") != "slave"]
    used = sum(each.get("used_memory", 0) for each in primaries)
    return Memory(used, sum(each.get("maxmemory", 0) for each in primaries)) if used else None
