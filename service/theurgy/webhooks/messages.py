"""What a webhook has yet to be sent: events as a spectator sees them, or one seat's moves."""

from collections.abc import Iterator
from datetime import datetime
from typing import Annotated, Any, NamedTuple

from theurgy.core.records import about
from theurgy.games.contract.events import Event
from theurgy.games.contract.game import Waiting
from theurgy.tables.actions.talk import is_erased
from theurgy.tables.commit.cache import CachedTable
from theurgy.tables.model.state import LogEntry
from theurgy.tables.model.table_secrets import Webhook
from theurgy.tables.read.event_feed import Cursor
from theurgy.tables.read.log_reader import LogReader
from theurgy.tables.read.redaction import Envelope, is_silent, redacted
from theurgy.webhooks.new_waits import NewWaits


class YourMove(Event[Any]):
    """The table has started to wait for a seat. Only that seat's own webhooks are sent this."""

    table_name: str
    moves: Annotated[tuple[Waiting, ...], about("The seat's new entries in `waiting_on`.")]

    def answers_due(self) -> datetime | None:
        return min((move.deadline for move in self.moves if move.deadline), default=None)


class Message(NamedTuple):
    game: str
    table_id: str
    cursor: Cursor
    envelope: Envelope
    """That of its last event."""
    events: tuple[Event[Any], ...]
    """One in the standard format, and all of an action's in the others."""
    discord_users: tuple[str, ...] = ()
    """Those who asked to be mentioned, and whose move it has become."""

    def id_for(self, webhook_id: str) -> str:
        """The `webhook-id` header. It holds the time, since event ids recur after a restore."""
        return f"msg_{webhook_id}_{self.envelope.id}_{int(self.envelope.at.timestamp())}"


class Messages:
    def __init__(self, log: LogReader, new_waits: NewWaits) -> None:
        self._log = log
        self._new_waits = new_waits

    def after(
        self, cached: CachedTable, webhook: Webhook, after: Cursor, last_version: int
    ) -> tuple[list[Message], Cursor]:
        """The messages up to a version, and the cursor of the last event that they account for."""
        messages: list[Message] = []
        end = after
        for entry in self._log.entries(cached, after.version, last_version):
            if (last := Cursor(entry.version, len(entry.events) - 1)) > after:
                end = last
                if webhook.seat_id:
                    messages += self._moves(cached, webhook.seat_id, webhook.added_by, entry, last)
                else:
                    messages += self._events(cached, webhook.format, entry, after)
        return messages, end

    def _events(
        self, cached: CachedTable, format_: str, entry: LogEntry, after: Cursor
    ) -> Iterator[Message]:
        game, users = cached.rulebook.game.slug, cached.secrets.discord_users
        singly = [
            Message(game, cached.table_id, cursor, envelope, (event,))
            for nth, (envelope, event) in enumerate(redacted(cached.actor(), entry))
            if (cursor := Cursor(entry.version, nth)) > after
        ]
        if format_ == "standard":
            yield from singly
            return
        shown = (message.events[0] for message in singly)
        events = tuple(event for event in shown if not (is_silent(event) or is_erased(event)))
        if not events:
            return
        mentions = format_ == "discord" and users
        waits = self._new_waits.begun_by(cached, entry, None) if mentions else ()
        yield singly[-1]._replace(
            events=events,
            discord_users=tuple({users[w.seat_id].id: None for w in waits if w.seat_id in users}),
        )

    def _moves(
        self,
        cached: CachedTable,
        seat_id: str,
        added_by: str | None,
        entry: LogEntry,
        cursor: Cursor,
    ) -> Iterator[Message]:
        waits = self._new_waits.begun_by(cached, entry, seat_id, added_by)
        if moves := tuple(each for each in waits if each.seat_id == seat_id):
            name, user = cached.table.name, cached.secrets.discord_users.get(seat_id)
            summary = f"{name} is waiting for you {'; '.join(move.reason for move in moves)}"
            event = YourMove(summary=" ".join(summary.split()), table_name=name, moves=moves)
            envelope = Envelope(
                id=str(cursor), version=entry.version, at=entry.at, headline=event.summary
            )
            game, users = cached.rulebook.game.slug, (user.id,) if user else ()
            yield Message(game, cached.table_id, cursor, envelope, (event,), users)
