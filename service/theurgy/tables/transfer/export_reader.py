"""Reading an export's events as the entries of a log, and checking that they are whole."""

from collections.abc import Iterator
from typing import Any

import msgspec

from theurgy import migrations
from theurgy.core.cooperative import yielding, yielding_if_many
from theurgy.core.plain_json import normalized
from theurgy.games.contract.events import Event, event_id
from theurgy.migrations import Json
from theurgy.tables.actions.decide import on_one_line
from theurgy.tables.actions.new_table import TableCreated
from theurgy.tables.model.state import Entry, LogEntry
from theurgy.tables.read.redaction import MASKED_ACTION, Placement
from theurgy.tables.rulebook import Rulebook
from theurgy.tables.transfer.export_document import Document, damaged
from theurgy.tables.transfer.export_table import Checksum
from theurgy.tables.transfer.export_times import put_in_utc, time_paths

_MOST_VALUES_IN_AN_ENTRY = 1_500_000
"""Far more than any action gives. As dicts and lists, they take many times their size as text."""

_encode = msgspec.json.Encoder().encode
_envelopes = msgspec.json.Decoder(Placement, strict=False)
_entries = msgspec.json.Decoder(Entry[msgspec.Raw])


class ExportReader:
    def __init__(self, rulebook: Rulebook, document: Document) -> None:
        self._document = document
        self._events = msgspec.json.Decoder(rulebook.any_event)
        self._time_paths = time_paths(rulebook)
        self._checksum = Checksum()
        self._version = 0

    def entries(self) -> Iterator[tuple[int, LogEntry]]:
        """Each entry in today's format, after the position of its first event."""
        document, position = self._document, 0
        log = migrations.Log(self._entries_as_written)
        upgraded = iter(migrations.upgraded_log(document.game, log, document.format_version))
        while True:
            try:
                fields = next(upgraded, None)
            except (LookupError, TypeError, AttributeError, ValueError) as error:
                detail = f"An event is not as format {document.format_version} has it"
                raise damaged("events", f"{detail} ({error!r:.200}).") from None
            if fields is None:
                return
            entry: Any = _entries.decode(_encode(fields))
            numbered = yielding_if_many(list(enumerate(entry.events, position)))
            events = tuple([self._event(*each) for each in numbered])
            yield position, msgspec.structs.replace(entry, events=events)
            position += len(events)

    def check_length(self) -> None:
        """Like `check_checksum`, for when all the entries have been read."""
        document, count = self._document, len(self._document.events)
        if (count, self._version) != (document.event_count, document.version):
            detail = (
                f"It should hold {document.event_count} events, up to version {document.version}, "
                f"and holds {count}, up to version {self._version}."
            )
            raise damaged("events", detail)

    def check_checksum(self) -> None:
        if self._checksum.tail().checksum != self._document.checksum:
            raise damaged("checksum", "An event has been changed since the export was made.")

    def _entries_as_written(self) -> Iterator[Json]:
        """One pass through the export. A migration may make several."""
        checksum, values = Checksum(), 0
        entry: Json = {"version": 0, "events": []}
        for position, raw in enumerate(yielding(self._document.events)):
            field, text = f"events.{position}", bytes(raw)
            envelope: Placement = _decoded(_envelopes, text, position)
            if not position or envelope.version != entry["version"]:
                if position:
                    yield entry
                entry = {"version": entry["version"] + 1, "action": MASKED_ACTION, "events": []}
                values = 0
            expected = event_id(entry["version"], len(entry["events"]))
            if (envelope.id, envelope.version) != (expected, entry["version"]):
                raise damaged(field, f"Event {expected} is missing, or out of order.")
            values += text.count(b",") + text.count(b"[") + text.count(b"{")
            if values > _MOST_VALUES_IN_AN_ENTRY:
                raise damaged(field, "This version's events are larger than any action makes.")
            event = self._normalized(text, field)
            if envelope.action is None and event.get("type") != "secret":
                raise damaged(field, "This event has no action.")
            checksum.add_decoded(event)
            shared = {
                name: event.pop(name) for name in Placement.__struct_fields__ if name in event
            }
            for name in ("at", "action", "seat_id", "by_seat_id", "client_ref"):
                if name in shared:
                    entry[name] = shared[name]
            entry["events"].append(event)
        if entry["events"]:
            yield entry
        self._checksum, self._version = checksum, entry["version"]

    def _normalized(self, text: bytes, field: str) -> Json:
        try:
            event: Json = normalized(msgspec.json.decode(text))
            for path in self._time_paths:
                put_in_utc(event, path)
        except (ValueError, RecursionError) as error:
            raise damaged(field, f"{error}.") from None
        return event

    def _event(self, position: int, raw: msgspec.Raw) -> Event[Any]:
        field, event = f"events.{position}", _decoded(self._events, raw, position)
        if isinstance(event, TableCreated) != (position == 0):
            raise damaged(field, "A log begins with its only table_created event.")
        roll = getattr(event, "roll", None)
        if roll and not all(1 <= die.value <= die.sides for die in roll.dice):
            raise damaged(f"{field}.roll", "A die shows a face that it does not have.")
        return on_one_line(event)


def _decoded(decoder: msgspec.json.Decoder[Any], text: bytes | msgspec.Raw, position: int) -> Any:
    try:
        return decoder.decode(text)
    except (msgspec.DecodeError, RecursionError) as error:
        raise damaged(f"events.{position}", f"{error}.") from None
