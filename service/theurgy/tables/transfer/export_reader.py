"""Reading an export: its head, its entries one at a time, and whether they are whole."""

import json
import time
from collections.abc import Iterator
from itertools import groupby, product
from typing import Any, NamedTuple

import msgspec

from theurgy.core.problems import BadField, Malformed
from theurgy.core.records import Record, replace
from theurgy.games.contract.events import Event, event_id
from theurgy.tables.actions.decide import on_one_line
from theurgy.tables.actions.new_table import TableCreated
from theurgy.tables.model.state import Entry, LogEntry
from theurgy.tables.read.redaction import Envelope, merged_json
from theurgy.tables.rulebook import Rulebook
from theurgy.tables.transfer.export_table import (
    FORMAT_NAME,
    FORMAT_VERSION,
    Checksum,
    ExportHead,
    checksum_line,
)
from theurgy.tables.transfer.export_times import in_utc

_BYTES_PARSED_IN_A_SECOND = 500_000_000


class _Format(Record):
    format: str
    format_version: int


class _Versioned(Record, gc=False):
    version: int


class _Outline(ExportHead):
    events: list[_Versioned]
    event_count: int
    checksum: str


class Document(ExportHead):
    events: list[msgspec.Raw]
    event_count: int
    checksum: str


class _Options(Record):
    options: dict[str, msgspec.Raw] = {}


_OPTIONS = msgspec.json.Decoder(_Options)


class _TextOnly(json.JSONDecoder):
    """`json.loads` knows the encodings. Its dicts and lists would take many times the size."""

    def decode(self, s: str, *_: Any, **__: Any) -> str:
        return s


def as_text(data: bytes) -> str:
    _let_others_run(len(data))
    try:
        text: str = json.loads(data, cls=_TextOnly)
    except UnicodeError as error:
        raise _not_json(error) from None
    return text


def parse_export(text: str) -> Document:
    # The outline comes first: it refuses a list of junk before that is multiplied into objects.
    try:
        _check_format(_decode(text, _Outline))
    except BadField:
        _check_format(_decode(text, _Format))  # A newer format may have other fields.
        raise
    document: Document = _decode(text, Document)
    return document


class Reading(NamedTuple):
    """What to restore to an export's events, of all that an older client's typed models drop."""

    prose: bool
    options: bool
    """Whether a missing option is as on a new table, rather than as on an older one."""
    ids: bool
    """Those that pins name, which an older log never had."""


AS_IT_CAME = Reading(prose=False, options=False, ids=False)
_READINGS = (AS_IT_CAME, *(Reading(True, *rest) for rest in product((False, True), repeat=2)))


class ExportReader:
    """One pass through an export. It gives the entries of one reading, and checks every reading."""

    def __init__(self, rulebook: Rulebook, document: Document, reading: Reading) -> None:
        self._document = document
        self._reading = reading
        self._new_options = msgspec.structs.asdict(rulebook.game.options())
        self._envelopes = msgspec.json.Decoder(Envelope, strict=False)
        self._events = msgspec.json.Decoder(rulebook.any_event, strict=False)
        self._checksums = {each: Checksum() for each in _READINGS}
        self._with_other_entries: set[Reading] = set()
        self._version = 0

    def entries(self) -> Iterator[tuple[int, LogEntry]]:
        """Each entry, after the position of its first event."""
        positions = range(len(self._document.events))
        numbered = ((each, self._part(self._envelopes, each)) for each in positions)
        for _, group in groupby(numbered, key=lambda each: each[1].version):
            members = list(group)
            position, first = members[0]
            events = [self._event(*member, nth) for nth, member in enumerate(members)]
            self._version += 1
            entry = Entry(
                version=first.version,
                at=in_utc(first.at),
                action=first.action or "",
                seat_id=first.seat_id,
                by_seat_id=first.by_seat_id,
                client_ref=first.client_ref,
                events=tuple(events),
            )
            yield position, entry

    def check_length(self) -> None:
        document, count = self._document, len(self._document.events)
        if (count, self._version) != (document.event_count, document.version):
            detail = (
                f"It should hold {document.event_count} events, up to version {document.version}, "
                f"and holds {count}, up to version {self._version}."
            )
            raise damaged("events", detail)

    def better_reading(self) -> Reading | None:
        """`None` if the entries were right. It raises if no reading gives the checksum."""
        wanted = self._document.checksum
        right = [each for each in _READINGS if self._checksums[each].tail().checksum == wanted]
        if not right:
            raise damaged("checksum", "An event has been changed since the export was made.")
        return right[0] if self._with_other_entries.issuperset(right) else None

    def _part(self, decoder: msgspec.json.Decoder[Any], position: int) -> Any:
        try:
            return decoder.decode(self._document.events[position])
        except (msgspec.DecodeError, RecursionError) as error:
            raise damaged(f"events.{position}", f"{error}.") from None

    def _event(self, position: int, envelope: Envelope, nth: int) -> Event[Any]:
        field, expected = f"events.{position}", event_id(self._version + 1, nth)
        if envelope.id != expected or envelope.version != self._version + 1:
            raise damaged(field, f"Event {expected} is missing, or out of order.")
        if envelope.action is None:
            detail = "This export has secrets left out of it. Ask the GM to export the table."
            raise BadField(field, detail, code="partial_export")
        if envelope.at.tzinfo is None or not 2000 <= envelope.at.year < 9999:
            raise damaged(f"{field}.at", "This time has no zone, or is out of range.")
        try:
            event: Event[Any] = in_utc(self._part(self._events, position))
        except OverflowError:
            raise damaged(field, "A time in it is out of range.") from None
        if isinstance(event, TableCreated) != (position == 0):
            raise damaged(field, "A log begins with its only table_created event.")
        roll = getattr(event, "roll", None)
        if roll and not all(1 <= die.value <= die.sides for die in roll.dice):
            raise damaged(f"{field}.roll", "A die shows a face that it does not have.")
        return on_one_line(self._checked(position, envelope, event))

    def _checked(self, position: int, envelope: Envelope, event: Any) -> Any:
        """Add the event to each reading's checksum. Gives it as this pass reads it."""
        envelope = replace(envelope, at=in_utc(envelope.at))
        restored = replace(envelope, prose=event.prose() or None)
        sets_options = envelope.version == 1 and hasattr(event, "options")
        if restored == envelope and not sets_options and event.with_ids(envelope.version) == event:
            line = checksum_line(merged_json(envelope, event))
            for checksum in self._checksums.values():
                checksum.add_line(line)
            return event

        given = self._part(_OPTIONS, position).options if sets_options else None
        read = {each: self._as_read(each, envelope.version, event, given) for each in _READINGS}
        for reading, each in read.items():
            encoded = merged_json(restored if reading.prose else envelope, each)
            is_cut = given is not None and reading == AS_IT_CAME
            self._checksums[reading].add(_with_only(given, encoded) if is_cut else encoded)
            if each != read[self._reading]:
                self._with_other_entries.add(reading)
        return read[self._reading]

    def _as_read(self, reading: Reading, version: int, event: Any, given: Any) -> Any:
        if reading.options and given is not None:
            lost = {name: each for name, each in self._new_options.items() if name not in given}
            event = replace(event, options=replace(event.options, **lost))
        return event.with_ids(version) if reading.ids else event


def damaged(field: str, detail: str) -> BadField:
    return BadField(field, f"{detail} Export the table again.", code="damaged_export")


def _with_only(given: Any, event: bytes) -> bytes:
    """Decoding fills in options that are newer than the export, and so not in its checksum."""
    fields = msgspec.json.decode(event)
    fields["options"] = {name: each for name, each in fields["options"].items() if name in given}
    return msgspec.json.encode(fields)


def _let_others_run(size: int) -> None:
    """Under gevent, other requests get their turn only when this one sleeps or waits."""
    time.sleep(size / _BYTES_PARSED_IN_A_SECOND / 2)


def _decode(data: str, record: type[Any]) -> Any:
    _let_others_run(len(data))
    try:
        return msgspec.json.decode(data, type=record, strict=False)
    except msgspec.ValidationError as error:
        field = str(error).partition(" - at `$")[2].strip(".`") or "body"
        raise damaged(field, f"This is not a whole export. {error}.") from None
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise _not_json(error) from None


def _not_json(error: Exception) -> Malformed:
    cause = "it is nested too deeply" if isinstance(error, RecursionError) else error
    detail = f"The export is not JSON, or was cut short ({cause}). Export the table again."
    return Malformed("malformed_json", detail)


def _check_format(head: _Format | ExportHead) -> None:
    if head.format != FORMAT_NAME or head.format_version < 1:
        raise damaged("format", "This is not a Theurgy export.")
    if head.format_version > FORMAT_VERSION:
        detail = f"A newer Theurgy wrote this export. This one reads format {FORMAT_VERSION}."
        raise BadField("format_version", f"{detail} Upgrade the server.", code="newer_format")
