"""A whole table as a document: export, import, fork and transcript."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from flask import Response, request

from theurgy.api import bodies
from theurgy.api.compression import compressed
from theurgy.api.operations import TABLE, AnyExport, Operation
from theurgy.api.request_context import RequestContext
from theurgy.api.responses import JSON
from theurgy.api.routes.tables import seated_response
from theurgy.api.upload_budget import UploadBudget
from theurgy.core.problems import Unavailable
from theurgy.core.records import Record, about, within
from theurgy.tables.commands.caller import require_host
from theurgy.tables.commands.create_table import Seated, SeatTokens
from theurgy.tables.commit.receipts import idempotency
from theurgy.tables.read.read_locks import one_chunk_at_a_time
from theurgy.tables.rulebook import Rulebook
from theurgy.tables.transfer.export_document import as_text, parse_export
from theurgy.tables.transfer.export_table import export, smallest_export
from theurgy.tables.transfer.fork_table import fork_table
from theurgy.tables.transfer.import_table import ImportQuery, import_table
from theurgy.tables.transfer.transcript import transcript

MARKDOWN = "text/markdown"
# A generated Kotlin client asks for this, and can read no other kind of text.
PLAIN_TEXT = "text/plain"

# An import is held in memory while it is checked, so a process takes only so many at once.
_BUSY = "Other {} are under way. Send it again shortly."
_importing = threading.BoundedSemaphore(2)
_uploads = UploadBudget()
_FULL_TABLES_HELD = 3
# Each fork takes a time slice in turn, so many at once would make other requests wait.
_forking = threading.BoundedSemaphore(4)


class NewFork(Record):
    """Where to fork a table."""

    at: Annotated[int | None, within(1, 2**31 - 1), about("A version. The latest if none.")] = None
    seat_tokens: SeatTokens = None
    api_key: Annotated[
        str | None, about("A create key or the operator's API key, if the server wants one.")
    ] = None


def operations(rulebook: Rulebook) -> Iterator[Operation]:
    yield Operation(
        method="GET",
        path=f"{TABLE}/export",
        name="export-table",
        summary="Export a table",
        description="The whole log, as this seat may see it. The GM's can always be imported, "
        "and so can any whose masked events are `silent`.",
        handler=_export,
        answers=AnyExport,
    )
    yield Operation(
        method="POST",
        path="/imports",
        name="import-table",
        summary="Import a table",
        description="A new table with the export's log, a fresh seed and fresh tokens. The caller "
        "is the host, and gives each other seat back with `new-token`.",
        handler=_import,
        access="operator",
        query=ImportQuery,
        body=AnyExport,
        example=smallest_export(rulebook),
        status=201,
        answers=Seated,
    )
    yield Operation(
        method="POST",
        path=f"{TABLE}/forks",
        name="fork-table",
        summary="Fork a table",
        description="The host makes a new table with this one's log up to a version, fresh tokens "
        "and no webhooks. It holds only the secrets that the host may see. Seeded and scripted "
        "dice go on as they did, so the same requests give the same game. Fair dice get a fresh "
        "seed.",
        handler=_fork,
        body=NewFork,
        example={"at": 1},
        status=201,
        answers=Seated,
    )
    yield Operation(
        method="GET",
        path=f"{TABLE}/transcript",
        name="get-transcript",
        summary="Download the story",
        description="The table's story as Markdown, as this seat may see it.",
        handler=_transcript,
        media_type=MARKDOWN,
    )


def _export(ctx: RequestContext) -> Response:
    cached, actor = ctx.read_table()
    entries = ctx.services.log.entries(cached, 1)
    users = cached.secrets.external_ids
    chunks = export(cached.rulebook, cached.table_id, cached.table, actor, entries, users)
    return _download(ctx, chunks, JSON, "json")


def _transcript(ctx: RequestContext) -> Response:
    chunks = transcript(ctx.services.log, *ctx.read_table())
    media_type = request.accept_mimetypes.best_match((MARKDOWN, PLAIN_TEXT), MARKDOWN)
    return _download(ctx, chunks, f"{media_type}; charset=utf-8", "md")


def _download(
    ctx: RequestContext, chunks: Iterator[bytes], content_type: str, extension: str
) -> Response:
    disposition = f'attachment; filename="{ctx.rulebook.game.slug}-{ctx.table_id}.{extension}"'
    headers = {"Content-Disposition": disposition}
    chunks = one_chunk_at_a_time(ctx.table_id, chunks)
    return compressed(Response(chunks, content_type=content_type, headers=headers))


def _import(ctx: RequestContext) -> Response:
    ctx.authorize_creation()
    query, store = ctx.query(ImportQuery), ctx.services.store
    limits, busy = ctx.limits, Unavailable("busy_importing", _BUSY.format("imports"))
    with _uploads.share(_FULL_TABLES_HELD * limits.import_bytes, busy) as hold:
        # It arrives before it takes a place, so a slow sender keeps nobody waiting.
        body = [bodies.read_bytes(ctx.environ, limits, "import_bytes", hold)]
        with _one_of(_importing, busy):
            # Popped and nested, so that the bytes are freed before the text is parsed.
            document = parse_export(as_text(body.pop()))
            key = ctx.idempotency_key([document.checksum, document.seat_id, query])
            seated = import_table(ctx.repository, store, ctx.rulebook, limits, document, query, key)
    return seated_response(ctx, seated)


def _fork(ctx: RequestContext) -> Response:
    caller, services = ctx.caller(), ctx.services
    original = ctx.repository.read(caller.table_id, caller.token_hash)
    require_host(caller, original, "fork the table")
    asked = ctx.body(NewFork)
    ctx.authorize_creation_with(asked.api_key and asked.api_key.strip(), "as api_key, in the body")
    at, seat_tokens = asked.at, bool(asked.seat_tokens)
    scope = f"fork {caller.table_id} {caller.seat_id}"
    once = idempotency(ctx.idempotency_key(), scope)
    with _one_of(_forking, Unavailable("busy_forking", _BUSY.format("forks"))):
        seated = fork_table(
            ctx.repository,
            services.store,
            services.log,
            original,
            at,
            once,
            seat_tokens=seat_tokens,
        )
    return seated_response(ctx, seated)


@contextmanager
def _one_of(places: threading.BoundedSemaphore, busy: Unavailable) -> Iterator[None]:
    if not places.acquire(timeout=20):
        raise busy
    try:
        yield
    finally:
        places.release()
