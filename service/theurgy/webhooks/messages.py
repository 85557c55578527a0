"""The events that a webhook has yet to be sent. They are redacted as for a spectator."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from theurgy.games.contract.events import Event
from theurgy.tables.commit.cache import CachedTable
from theurgy.tables.read.event_feed import Cursor
from theurgy.tables.read.log_reader import LogReader
from theurgy.tables.read.redaction import Envelope, redacted


class Message(NamedTuple):
    game: str
    table_id: str
    cursor: Cursor
    envelope: Envelope
    event: Event[Any]

    def id_for(self, webhook_id: str) -> str:
        """The `webhook-id` header. It holds the time, since event ids recur after a restore."""
        return f"msg_{webhook_id}_{self.envelope.id}_{int(self.envelope.at.timestamp())}"


def messages_after(
    log: LogReader, cached: CachedTable, after: Cursor, last_version: int
) -> Iterator[Message]:
    spectator = cached.actor()
    for entry in log.entries(cached, after.version, last_version):
        for nth, (envelope, event) in enumerate(redacted(spectator, entry)):
            if (cursor := Cursor(entry.version, nth)) > after:
                yield Message(cached.rulebook.game.slug, cached.table_id, cursor, envelope, event)
