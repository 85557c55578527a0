"""Making a new table from an export. The document is trusted only once it replays and adds up."""

import json
import time
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from itertools import groupby, islice
from typing import Any

import msgspec

from theurgy.core.limits import Limits
from theurgy.core.problems import BadField, Malformed, OverLimit, Problem, TooLarge, over_limit
from theurgy.core.records import Record, replace
from theurgy.games.contract.events import Event, event_id
from theurgy.store.tables import TableStore
from theurgy.tables.actions.decide import on_one_line
from theurgy.tables.actions.new_table import ImportTable, TableCreated
from theurgy.tables.commands.create_table import Seated, create_table
from theurgy.tables.commit.cache import unstored
from theurgy.tables.commit.receipts import idempotency
from theurgy.tables.commit.repository import TableRepository
from theurgy.tables.model.evolve import evolve
from theurgy.tables.model.state import Entry, LogEntry, TableState
from theurgy.tables.model.table_secrets import TableSecrets
from theurgy.tables.read.redaction import Envelope, merged_json
from theurgy.tables.read.views import view
from theurgy.tables.rulebook import Rulebook
from theurgy.tables.transfer.export_table import (
    FORMAT_NAME,
    FORMAT_VERSION,
    Checksum,
    ExportHead,
)

_ENTRIES_AT_A_TIME = 40
_BYTES_PARSED_IN_A_SECOND = 500_000_000


class _Format(Record):
    format: str
    format_version: int


class _Document(ExportHead):
    events: list[Envelope]
    event_count: int
    checksum: str


class _Options(Record):
    options: dict[str, msgspec.Raw] = {}


class _Bodies(Record):
    events: list[msgspec.Raw]


class _ExportDecoder(json.JSONDecoder):
    """Parses straight into records: as dicts and lists, an export takes many times its size."""

    def decode(self, s: str, *_: Any, **__: Any) -> tuple[_Document, list[msgspec.Raw]]:
        _let_others_run(len(s))
        data = s.encode()
        # Envelopes come first: they refuse a list of junk before it is multiplied into objects.
        try:
            document = _decode(data, _Document)
        except BadField:
            _check_format(_decode(data, _Format))  # A newer format may have other fields.
            raise
        _check_format(document)
        return document, _decode(data, _Bodies).events


def import_table(
    repository: TableRepository,
    store: TableStore,
    rulebook: Rulebook,
    limits: Limits,
    data: bytes,
    seed: str | None,
    key: str | None,
    *,
    as_exporter: bool = False,
) -> Seated:
    _let_others_run(len(data))
    try:
        document, bodies = json.loads(data, cls=_ExportDecoder)
    except UnicodeError as error:
        raise _not_json(error) from None
    if document.game != rulebook.game.slug:
        detail = f"This export is not of {rulebook.game.title}. Send it to its own game's imports."
        raise BadField("game", detail, code="wrong_game")

    def stage_log(table_id: str) -> tuple[TableState, int]:
        for lost_options, lost_ids in _readings(rulebook):
            replay = _Replay(rulebook, limits, document, bodies, lost_options, lost_ids)
            try:
                if staged := replay.stage(store, table_id):
                    return staged
            except Problem:
                store.unstage(table_id)
                raise
            store.unstage(table_id)
        raise _damaged("checksum", "An event has been changed since the export was made.")

    asked = (document.checksum, seed, *([document.seat_id] if as_exporter else []))
    once = idempotency(key, f"import {document.game}", asked)
    action = ImportTable(seed=seed, as_exporter=as_exporter, exporter_seat_id=document.seat_id)
    return create_table(repository, rulebook, limits, action, once, stage_log)


def _readings(rulebook: Rulebook) -> list[tuple[Mapping[str, Any] | None, bool]]:
    """The ways to read an export, of which one must give its checksum. `None` is as it came.

    An older client's typed models drop `prose`, newer options and the ids that pins name. The other
    readings derive `prose` again, and take a missing option to be as on an older table, or else as
    on a new one. Each is tried with those ids derived again, and without, as in an older log.
    """
    defaults = msgspec.structs.asdict(rulebook.game.options())
    return [(None, False), (defaults, True), ({}, False), ({}, True), (defaults, False)]


def _let_others_run(size: int) -> None:
    """Under gevent, other requests get their turn only when this one sleeps or waits."""
    time.sleep(size / _BYTES_PARSED_IN_A_SECOND / 2)


def _decode(data: bytes, record: type[Any]) -> Any:
    _let_others_run(len(data))
    try:
        return msgspec.json.decode(data, type=record, strict=False)
    except msgspec.ValidationError as error:
        field = str(error).partition(" - at `$")[2].strip(".`") or "body"
        raise _damaged(field, f"This is not a whole export. {error}.") from None
    except (msgspec.DecodeError, RecursionError) as error:
        raise _not_json(error) from None


def _not_json(error: Exception) -> Malformed:
    cause = "it is nested too deeply" if isinstance(error, RecursionError) else error
    detail = f"The export is not JSON, or was cut short ({cause}). Export the table again."
    return Malformed("malformed_json", detail)


def _check_format(head: _Format | ExportHead) -> None:
    if head.format != FORMAT_NAME or head.format_version < 1:
        raise _damaged("format", "This is not a Theurgy export.")
    if head.format_version > FORMAT_VERSION:
        detail = f"A newer Theurgy wrote this export. This one reads format {FORMAT_VERSION}."
        raise BadField("format_version", f"{detail} Upgrade the server.", code="newer_format")


class _Replay:
    def __init__(
        self,
        rulebook: Rulebook,
        limits: Limits,
        document: _Document,
        bodies: list[msgspec.Raw],
        lost_options: Mapping[str, Any] | None,
        lost_ids: bool,
    ) -> None:
        self._lost_options = lost_options
        self._lost_ids = lost_ids
        self._limits = limits
        self._rulebook = rulebook
        self._document = document
        self._bodies = bodies
        self._events = msgspec.json.Decoder(rulebook.any_event, strict=False)
        self._checksum = Checksum()
        self._table = rulebook.blank
        self._size = 0

    def stage(self, store: TableStore, table_id: str) -> tuple[TableState, int] | None:
        """The table and its size, or `None` if this reading does not give the checksum."""
        entries, staged = self._entries(), 0
        while piece := [msgspec.json.encode(e) for e in islice(entries, _ENTRIES_AT_A_TIME)]:
            store.stage(table_id, staged, piece)
            staged += len(piece)
        self._check_whole(table_id)
        if self._checksum.tail().checksum != self._document.checksum:
            return None
        self._check_limits()
        return self._table, self._size

    def _entries(self) -> Iterator[LogEntry]:
        numbered = enumerate(self._document.events)
        for _, group in groupby(numbered, key=lambda each: each[1].version):
            members = list(group)
            position, first = members[0]
            events = [self._event(*member, nth) for nth, member in enumerate(members)]
            entry = Entry(
                version=first.version,
                at=_in_utc(first.at),
                action=first.action or "",
                seat_id=first.seat_id,
                by_seat_id=first.by_seat_id,
                client_ref=first.client_ref,
                events=tuple(events),
            )
            try:
                self._table = evolve(self._rulebook.game, self._table, entry)
            except Exception as error:
                detail = f"Event {first.id} does not follow from those before it ({error!r:.200})."
                raise _damaged(f"events.{position}", detail) from None
            yield entry

    def _event(self, position: int, envelope: Envelope, nth: int) -> Event[Any]:
        field, expected = f"events.{position}", event_id(self._table.version + 1, nth)
        if envelope.id != expected or envelope.version != self._table.version + 1:
            raise _damaged(field, f"Event {expected} is missing, or out of order.")
        if envelope.action is None:
            detail = "This export has secrets left out of it. Ask the GM to export the table."
            raise BadField(field, detail, code="partial_export")
        if envelope.at.tzinfo is None or not 2000 <= envelope.at.year < 9999:
            raise _damaged(f"{field}.at", "This time has no zone, or is out of range.")
        try:
            event: Event[Any] = self._events.decode(self._bodies[position])
        except msgspec.DecodeError as error:
            raise _damaged(field, f"{error}.") from None
        if isinstance(event, TableCreated) != (position == 0):
            raise _damaged(field, "A log begins with its only table_created event.")
        roll = getattr(event, "roll", None)
        if roll and not all(1 <= die.value <= die.sides for die in roll.dice):
            raise _damaged(f"{field}.roll", "A die shows a face that it does not have.")
        envelope = replace(envelope, at=_in_utc(envelope.at))
        if self._lost_options is not None:
            envelope = replace(envelope, prose=event.prose() or None)
        if self._lost_ids:
            event = event.with_ids(envelope.version)
        if envelope.version == 1 and hasattr(event, "options"):
            event, encoded = self._with_options(envelope, event, position)
        else:
            encoded = merged_json(envelope, event)
        self._checksum.add(encoded)
        self._size += len(encoded) + 2
        return on_one_line(event)

    def _with_options(self, envelope: Envelope, event: Any, position: int) -> tuple[Any, bytes]:
        """The event that sets a new table's options, and its JSON as it was exported."""
        given = _decode(bytes(self._bodies[position]), _Options).options
        if self._lost_options is not None:
            lost = {name: each for name, each in self._lost_options.items() if name not in given}
            event = replace(event, options=replace(event.options, **lost))
            return event, merged_json(envelope, event)
        # Decoding fills in options that are newer than the export, and so not in its checksum.
        fields = msgspec.json.decode(merged_json(envelope, event))
        fields["options"] = {
            name: each for name, each in fields["options"].items() if name in given
        }
        return event, msgspec.json.encode(fields)

    def _check_whole(self, table_id: str) -> None:
        document, table, limits = self._document, self._table, self._limits
        tail = self._checksum.tail()
        if (tail.event_count, table.version) != (document.event_count, document.version):
            detail = (
                f"It should hold {document.event_count} events, up to version {document.version}, "
                f"and holds {tail.event_count}, up to version {table.version}."
            )
            raise _damaged("events", detail)
        host = table.roster.find(table.roster.host_id)
        if host is None:
            raise _damaged("events", "They leave the table with no host.")
        try:
            faults = list(self._rulebook.game.audit(table.game, table.roster))
            cached = unstored(table_id, self._rulebook, limits, table, TableSecrets(join_code=""))
            view(cached, cached.actor(host.id), brief=True)
        except Exception as error:
            faults = [repr(error)[:200]]
        if faults:
            raise _damaged("events", f"They do not add up: {faults[0]}")

    def _check_limits(self) -> None:
        limits = self._limits
        if len(self._table.roster.seats) > limits.seats:
            raise OverLimit("seats", limits.seats, "seats at a table")
        if self._size + 2048 > limits.import_bytes:
            raise TooLarge("too_large", over_limit("import_bytes", limits.import_bytes, "bytes"))


def _in_utc(at: datetime) -> datetime:
    """A client library may have written the same moment in its own zone."""
    return at.astimezone(UTC).replace(microsecond=0)


def _damaged(field: str, detail: str) -> BadField:
    return BadField(field, f"{detail} Export the table again.", code="damaged_export")
