"""A whole table as one JSON document: its log, as the seat that asks may see it."""

import hashlib
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from itertools import islice
from typing import Annotated, Any

import msgspec

from theurgy.core.cooperative import yielding
from theurgy.core.limits import Limits
from theurgy.core.records import Id, Record, about, replace
from theurgy.games.contract.seats import Actor, Roster
from theurgy.migrations import FORMAT
from theurgy.tables.actions.decide import Move, decide
from theurgy.tables.model.state import LogEntry, TableState
from theurgy.tables.model.table_secrets import TableSecrets
from theurgy.tables.read.redaction import is_replayable, masked_entry, redacted_json
from theurgy.tables.rulebook import Rulebook

FORMAT_NAME = "theurgy-export"

_sorted = msgspec.json.Encoder(order="sorted").encode


class ExportHead(Record):
    format: Annotated[str, about(f"Always `{FORMAT_NAME}`.")]
    format_version: Annotated[int, about("Every later release imports every earlier format.")]
    game: str
    table_id: str
    name: str
    version: int
    seat_id: Annotated[Id | None, about("The seat that exported it.")] = None
    external_ids: Annotated[
        dict[str, str] | None,
        about("Only in an app's export: its names for its users, by seat id."),
    ] = None


class ExportTail(Record):
    event_count: int
    checksum: Annotated[str, about("Of the events. It catches damage, and is not a signature.")]
    is_partial: Annotated[
        bool | None,
        about("True if it lacks a secret move, so that it imports only with an earlier `at`."),
    ] = None


class Checksum:
    """SHA-256 over each event as compact JSON with sorted keys, and a line feed."""

    def __init__(self) -> None:
        self._hash = hashlib.sha256()
        self._count = 0

    def add(self, event: bytes) -> None:
        self.add_decoded(msgspec.json.decode(event))

    def add_decoded(self, event: object) -> None:
        self._hash.update(_sorted(event) + b"\n")
        self._count += 1

    def tail(self) -> ExportTail:
        return ExportTail(event_count=self._count, checksum=self._hash.hexdigest())


def export(
    rulebook: Rulebook,
    table_id: str,
    table: TableState,
    actor: Actor | None,
    log: Iterable[LogEntry],
    external_ids: dict[str, str] | None = None,
) -> Iterator[bytes]:
    """The document in pieces, so that its size costs no memory."""
    head = ExportHead(
        format=FORMAT_NAME,
        format_version=FORMAT,
        game=rulebook.game.slug,
        table_id=table_id,
        name=table.name,
        version=table.version,
        seat_id=(actor and actor.seat_id) or None,
        external_ids=external_ids if actor and actor.is_app else None,
    )
    checksum, before = Checksum(), msgspec.json.encode(head)[:-1] + b',"events":[\n'
    is_partial = False

    def shown(entry: LogEntry) -> list[bytes]:
        nonlocal is_partial
        is_partial = is_partial or not is_replayable(masked_entry(actor, entry))
        return redacted_json(actor, entry)

    events = (event for entry in log for event in shown(entry))
    while piece := list(islice(events, 100)):
        for event in yielding(piece):
            checksum.add(event)
        yield before + b",\n".join(piece)
        before = b",\n"
    tail = replace(checksum.tail(), is_partial=is_partial or None)
    yield b"\n]," + msgspec.json.encode(tail)[1:] + b"\n"


def smallest_export(rulebook: Rulebook) -> dict[str, Any]:
    """The export of a table that has just been created: an example that never changes."""
    body = {"name": "Friday", "host_name": "Mara", "dice": {"mode": "scripted"}}
    creating = Move(msgspec.convert(body, rulebook.creating))
    nobody, at = Actor(None, Roster(), Limits()), datetime(2027, 1, 1, tzinfo=UTC)
    made = decide(rulebook.game, rulebook.blank, TableSecrets(join_code=""), nobody, creating, at)
    pieces = export(rulebook, "0" * 24, made.table, None, made.entries)
    return msgspec.json.decode(b"".join(pieces), type=dict[str, Any])
