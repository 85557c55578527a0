"""The events that a webhook has yet to be sent. It is told only what a spectator is."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from theurgy.games.contract.events import Event, event_type
from theurgy.tables.commit.cache import CachedTable
from theurgy.tables.read.event_feed import Cursor
from theurgy.tables.read.log_reader import LogReader
from theurgy.tables.read.redaction import Envelope, merged_json, redacted


@dataclass(frozen=True, slots=True)
class News:
    game: str
    table_id: str
    cursor: Cursor
    envelope: Envelope
    event: Event[Any]

    @property
    def type(self) -> str:
        return event_type(type(self.event).__name__)

    def redacted_json(self) -> bytes:
        return merged_json(self.envelope, self.event)

    def message_id(self, webhook_id: str) -> str:
        """With the time in it, since event ids recur once an older backup has been restored."""
        return f"msg_{webhook_id}_{self.envelope.id}_{int(self.envelope.at.timestamp())}"


def news_after(
    log: LogReader, cached: CachedTable, after: Cursor, last_version: int
) -> Iterator[News]:
    nobody = cached.actor()
    for entry in log.entries(cached, after.version, last_version):
        for nth, (envelope, event) in enumerate(redacted(nobody, entry)):
            if (cursor := Cursor(entry.version, nth)) > after:
                yield News(cached.rulebook.game.slug, cached.table_id, cursor, envelope, event)
