"""What Redis holds of a table, as text to search."""

from theurgy.store.formats import unpack, unpack_entry
from theurgy.store.keys import TableKeys


def stored_text(stack, table_id):
    keys = TableKeys(table_id)
    with stack.redis.client() as redis:
        parts = [unpack(each) for each in redis.hmget(keys.head, "vault", "snapshot")]
        parts += [unpack_entry(each) for each in redis.lrange(keys.log, 0, -1)]
        parts += redis.hvals(keys.summaries)
    return b"\n".join(parts).decode(errors="replace")
