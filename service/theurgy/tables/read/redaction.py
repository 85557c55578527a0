"""Events as a seat may see them. Every channel goes through here, so secrets are hidden once."""

from collections.abc import Iterator
from datetime import datetime
from typing import Annotated, Any

import msgspec

from theurgy.core.cooperative import yielding
from theurgy.core.records import Id, Record, about, replace
from theurgy.games.contract.events import Event, event_id
from theurgy.games.contract.seats import Actor
from theurgy.tables.model.headline import derived_edits, headline
from theurgy.tables.model.sight import is_hidden, masked
from theurgy.tables.model.state import Entry, LogEntry, Secret

MASKED_ACTION = "secret"
"""The `action` that is stored for an entry whose events are all masked."""

_MANY = 100
_encode = msgspec.json.Encoder().encode


DERIVED = ("silent", "edits")
"""The fields that the envelope supplies for an event that was stored without them."""


class Placement(Record, gc=False):
    """Where an event stands in the log, and what it shares with the rest of its entry."""

    id: Annotated[str, about("Unique at this table, and the cursor for what follows it.")]
    version: Annotated[int, about("The events of one action share the version that it made.")]
    at: datetime
    action: Annotated[str | None, about("The action that caused it.")] = None
    seat_id: Annotated[Id | None, about("The seat that acted. None did for a payout.")] = None
    by_seat_id: Annotated[Id | None, about("The host, when it acted for `seat_id`.")] = None
    client_ref: Annotated[str | None, about("Echoed from the action.")] = None
    prose: Annotated[
        str | None, about("What a player wrote, in full. A summary may end by quoting its start.")
    ] = None


class Envelope(Placement):
    """What every event carries, beside its `type` and that type's own parts."""

    headline: Annotated[
        str | None,
        about("Its line without the prose. Show it, then `prose`. Only an old export lacks it."),
    ] = None
    silent: Annotated[bool | None, about("True: it is not part of the story, so show no line.")] = (
        None
    )
    edits: tuple[str, ...] | None = None


def is_silent(event: Event[Any]) -> bool:
    """Whether screens, chat messages and summaries have no line for it."""
    return event.is_silent or bool(getattr(event, "silent", None))


def masked_entry(actor: Actor | None, entry: LogEntry) -> LogEntry:
    """The entry with nothing that the seat may not see. `None` sees all."""
    hidden = [is_hidden(actor, event) for event in entry.events]
    if not any(hidden):
        return entry
    events = tuple([masked(e) if hide else e for e, hide in zip(entry.events, hidden, strict=True)])
    if all(hidden):
        return Entry(version=entry.version, at=entry.at, action=MASKED_ACTION, events=events)
    # The caller's own words may describe the secret.
    return replace(entry, client_ref=None, events=events)


def is_public(stored: bytes) -> bool:
    """Of an entry's JSON. True only if every seat may see all of it."""
    return b'"audience":' not in stored


def is_replayable(entry: LogEntry) -> bool:
    """Whether no rule reads what is masked in it."""
    return all(event.silent for event in entry.events if isinstance(event, Secret))


def redacted(actor: Actor | None, entry: LogEntry) -> Iterator[tuple[Envelope, Event[Any]]]:
    """An entry's events as the seat is sent them."""
    entry = masked_entry(actor, entry)
    for index, event in enumerate(entry.events):
        cursor = event_id(entry.version, index)
        if type(event) is Secret:
            yield (
                Envelope(id=cursor, version=entry.version, at=entry.at, headline=event.summary),
                event,
            )
            continue
        envelope = Envelope(
            id=cursor,
            version=entry.version,
            at=entry.at,
            action=entry.action,
            seat_id=entry.seat_id,
            by_seat_id=entry.by_seat_id,
            client_ref=entry.client_ref,
            prose=event.prose() or None,
            headline=headline(event),
            silent=event.is_silent or None,
            edits=derived_edits(event),
        )
        yield envelope, event


def redacted_json(actor: Actor | None, entry: LogEntry) -> list[bytes]:
    shown = redacted(actor, entry)
    return [
        merged_json(*each) for each in (yielding(shown) if len(entry.events) > _MANY else shown)
    ]


def merged_json(first: Record, second: Record) -> bytes:
    """The fields of two records, neither empty, as one JSON object."""
    return b"%s,%s" % (_encode(first)[:-1], _encode(second)[1:])
