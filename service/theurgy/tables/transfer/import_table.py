"""Making a new table from an export. The document is trusted only once it replays and adds up."""

from typing import Annotated

from theurgy.core.cooperative import yielding
from theurgy.core.limits import Limits
from theurgy.core.problems import BadField
from theurgy.core.records import Name, Record, about, replace, within
from theurgy.store.tables import TableStore
from theurgy.tables.actions.base import TableAction
from theurgy.tables.actions.fork import Fork
from theurgy.tables.actions.new_table import ImportTable
from theurgy.tables.actions.scripted_dice import MOST_FACES, faces_rolled
from theurgy.tables.actions.seats import LONGEST_EXTERNAL_ID
from theurgy.tables.commands.create_table import Seated, SeatTokens
from theurgy.tables.commit.receipts import SentKey, idempotency
from theurgy.tables.commit.repository import TableRepository
from theurgy.tables.read.redaction import is_replayable
from theurgy.tables.read.views import view
from theurgy.tables.rulebook import Rulebook
from theurgy.tables.transfer.export_document import Document, damaged
from theurgy.tables.transfer.export_reader import ExportReader
from theurgy.tables.transfer.item_limit import ItemLimit
from theurgy.tables.transfer.staged_log import StagedLog


class ImportQuery(Record):
    seed: Annotated[
        Name | None,
        about("For a seeded table: its own seed, for the same dice, or another. Random if none."),
    ] = None
    as_exporter: Annotated[
        bool | None, about("Take the seat that made the export, which becomes the host.")
    ] = None
    at: Annotated[
        int | None, within(1, 2**31 - 1), about("Fork the export at this version, if given.")
    ] = None
    repeat_dice: Annotated[
        bool | None, about("With `at`: go on with scripted dice, of the faces that came after it.")
    ] = None
    seat_tokens: SeatTokens = None


def import_table(
    repository: TableRepository,
    store: TableStore,
    rulebook: Rulebook,
    limits: Limits,
    document: Document,
    query: ImportQuery,
    key: SentKey | None,
) -> Seated:
    _check_request(rulebook, document, query)
    reader = ExportReader(rulebook, document)
    staged = StagedLog(
        store, rulebook, limits, idempotency(key, f"import {document.game}", document.name)
    )
    with staged.discarded_if_refused():
        later_faces = _stage(reader, staged, query.at)
        reader.check_length()
        _audit(staged)
        reader.check_checksum()
        action = _last_action(staged, document, query, later_faces)
        users = document.external_ids or {}
        return staged.create(repository, action, users, seat_tokens=bool(query.seat_tokens))


def _check_request(rulebook: Rulebook, document: Document, query: ImportQuery) -> None:
    if document.game != rulebook.game.slug:
        detail = f"This export is not of {rulebook.game.title}. Send it to its own game's imports."
        raise BadField("game", detail, code="wrong_game")
    if any(len(each) > LONGEST_EXTERNAL_ID for each in (document.external_ids or {}).values()):
        raise damaged("external_ids", f"One is longer than {LONGEST_EXTERNAL_ID} characters.")
    if query.at and query.at > document.version:
        raise BadField("at", f"This export ends at version {document.version}.")
    if query.at and query.as_exporter:
        raise BadField("as_exporter", "A fork keeps its host. Ask for seat_tokens instead.")
    if query.repeat_dice and not query.at:
        raise BadField("at", "repeat_dice needs the version whose later faces it should repeat.")
    if query.repeat_dice and query.seed is not None:
        raise BadField("seed", "Give a seed or repeat_dice, not both.")


def _stage(reader: ExportReader, staged: StagedLog, at: int | None) -> list[int]:
    """Gives the faces after `at`. Those entries are not replayed, since one may be the bug."""
    later_faces: list[int] = []
    item_limit = ItemLimit(staged.start.limits)
    for position, entry in yielding(reader.entries()):
        if at and entry.version > at:
            later_faces += faces_rolled(entry)[: MOST_FACES - len(later_faces)]
            continue
        if not is_replayable(entry):
            raise _partial(position, entry.version)
        item_limit.check(staged.table, entry)
        try:
            staged.replay(entry)
        except Exception as error:
            detail = f"Event {entry.version}-0 does not follow from those before it"
            raise damaged(f"events.{position}", f"{detail} ({error!r:.200}).") from None
        staged.store_if_due()
    return later_faces


def _partial(position: int, version: int) -> BadField:
    earlier = f", or import this one with ?at={version - 1}" if version > 1 else ""
    detail = (
        f"This export lacks a secret move, at version {version}. Ask the GM for theirs{earlier}."
    )
    return BadField(f"events.{position}", detail, code="partial_export")


def _audit(staged: StagedLog) -> None:
    table, cached = staged.table, replace(staged.start, table=staged.table)
    host = table.roster.find(table.roster.host_id)
    if host is None:
        raise damaged("events", "They leave the table with no host.")
    try:
        faults = list(cached.rulebook.game.audit(table.game, table.roster))
        view(cached, cached.actor(host.id), brief=True)
    except Exception as error:
        faults = [repr(error)[:200]]
    if faults:
        raise damaged("events", f"They do not add up: {faults[0]}")


def _last_action(
    staged: StagedLog, document: Document, query: ImportQuery, later_faces: list[int]
) -> TableAction:
    if not query.at:
        return ImportTable(
            seed=query.seed, as_exporter=bool(query.as_exporter), exporter_seat_id=document.seat_id
        )
    script = tuple(later_faces) if query.repeat_dice else None
    return Fork(seed=query.seed, script=script, back_to=staged.last.at)
