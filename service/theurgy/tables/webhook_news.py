"""The events that a webhook has yet to be sent. It is told only what a spectator is."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from theurgy.games.events import Event, event_type
from theurgy.games.seats import Actor
from theurgy.tables.clerk import Clerk
from theurgy.tables.following import Cursor
from theurgy.tables.held import Held
from theurgy.tables.telling import Envelope, merged, seen_by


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

    def told(self) -> bytes:
        return merged(self.envelope, self.event)

    def message_id(self, webhook_id: str) -> str:
        """With the time in it, since event ids recur once an older backup has been restored."""
        return f"msg_{webhook_id}_{self.envelope.id}_{int(self.envelope.at.timestamp())}"


def news_after(clerk: Clerk, held: Held, after: Cursor, last_version: int) -> Iterator[News]:
    nobody = Actor(None, held.table.roster, clerk.limits)
    for entry in clerk.entries(held, after.version, last_version):
        for nth, (envelope, event) in enumerate(seen_by(nobody, entry)):
            if (cursor := Cursor(entry.version, nth)) > after:
                yield News(held.rulebook.game.slug, held.table_id, cursor, envelope, event)
