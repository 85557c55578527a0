"""A whole table as a document: export, import and transcript."""

import threading
from collections.abc import Iterator
from typing import Annotated

from flask import Response, request

from theurgy.api import bodies
from theurgy.api.compression import compressed
from theurgy.api.operations import TABLE, AnyExport, Operation
from theurgy.api.request_context import RequestContext
from theurgy.api.responses import JSON
from theurgy.api.routes.tables import seated_response
from theurgy.core.problems import Unavailable
from theurgy.core.records import Name, Record, about
from theurgy.tables.commands.create_table import Seated
from theurgy.tables.rulebook import Rulebook
from theurgy.tables.transfer.export_table import export, smallest_export
from theurgy.tables.transfer.import_table import import_table
from theurgy.tables.transfer.transcript import transcript

MARKDOWN = "text/markdown"
# A generated Kotlin client asks for this, and can read no other kind of text.
PLAIN_TEXT = "text/plain"

# An import is held in memory while it is checked, so a process takes only so many at once.
_importing = threading.BoundedSemaphore(2)


class ImportQuery(Record):
    seed: Annotated[Name | None, about("For a seeded table: its new seed. Random if none.")] = None
    as_exporter: Annotated[
        bool | None, about("Take the seat that made the export, which becomes the host.")
    ] = None


def operations(rulebook: Rulebook) -> Iterator[Operation]:
    yield Operation(
        method="GET",
        path=f"{TABLE}/export",
        name="export-table",
        summary="Export a table",
        description="The whole log, as this seat may see it. The GM's can always be imported.",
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
    chunks = export(cached.rulebook, cached.table_id, cached.table, actor, entries)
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
    return compressed(Response(chunks, content_type=content_type, headers=headers))


def _import(ctx: RequestContext) -> Response:
    ctx.authorize_creation()
    query, key = ctx.query(ImportQuery), ctx.idempotency_key()
    if not _importing.acquire(timeout=20):
        raise Unavailable("busy_importing", "Other imports are under way. Send it again shortly.")
    try:
        data = bodies.read_bytes(ctx.environ, ctx.limits, "import_bytes")
        store = ctx.services.store
        seated = import_table(
            ctx.repository,
            store,
            ctx.rulebook,
            ctx.limits,
            data,
            query.seed,
            key,
            as_exporter=bool(query.as_exporter),
        )
        return seated_response(ctx, seated)
    finally:
        _importing.release()
