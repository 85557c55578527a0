"""Stream tickets: what a browser puts in a URL in place of its token."""

import time

from theurgy.store import keys
from theurgy.store.keys import TableKeys
from theurgy.store.redis.connection import Connection
from theurgy.store.redis.scripts import Script

_TICKET = Script("put_ticket")


class TicketStore:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def put(self, table_id: str, ticket_hash: str, holder: str, seconds: int) -> None:
        table, now = TableKeys(table_id), int(time.time())
        used, value = (table.tickets, table.head), f"{now + seconds} {holder}"
        self._connection.run(_TICKET, used, hash=ticket_hash, value=value, now=now, ttl=seconds + 1)

    def holder(self, table_id: str, ticket_hash: str) -> str | None:
        if not keys.is_table_id(table_id):
            return None
        stored = self._connection.call("HGET", TableKeys(table_id).tickets, ticket_hash) or b"0"
        expires, _, holder = stored.decode().partition(" ")
        return str(holder) if int(expires) >= int(time.time()) else None
