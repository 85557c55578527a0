"""Creating, joining and deleting a table, and its game's queries."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from flask import Response

from theurgy.api.operations import TABLE, Operation
from theurgy.api.path_prefix import path_prefix
from theurgy.api.request_context import RequestContext
from theurgy.api.responses import json_response
from theurgy.core.shapes import description_of
from theurgy.games.contract.events import Event
from theurgy.games.contract.queries import Query
from theurgy.games.contract.seats import Actor
from theurgy.tables.actions.seats import Join
from theurgy.tables.commands.app_users import seat_app_user
from theurgy.tables.commands.copy_cast import create_from_cast
from theurgy.tables.commands.create_table import Seated, create_table, join_table
from theurgy.tables.commands.delete_table import delete_table
from theurgy.tables.commit.cache import CachedTable
from theurgy.tables.commit.receipts import idempotency
from theurgy.tables.model.sight import is_hidden
from theurgy.tables.read.log_reader import LogReader
from theurgy.tables.read.read_locks import read_lock
from theurgy.tables.rulebook import Rulebook


def operations(rulebook: Rulebook) -> Iterator[Operation]:
    yield Operation(
        method="POST",
        path="/tables",
        name="create-table",
        summary="Create a table",
        description="The caller is the host, and the GM unless the table has none.",
        handler=_create,
        access="operator",
        body=rulebook.creating,
        example={"name": "Friday", "host_name": "Mara"},
        status=201,
        answers=Seated,
    )
    yield Operation(
        method="POST",
        path=f"{TABLE}/seats",
        name="join-table",
        summary="Join a table",
        description="Take a seat with the join code that the host was given, and no token. An app "
        "that hosts the table sends its own token in place of the code, to seat one of its users. "
        "A join link is `SERVICE/#/join/GAME/TABLE_ID/JOIN_CODE`.",
        handler=_join,
        access="anyone or app",
        body=Join,
        example={"join_code": "7QK2M9XA", "name": "Jun"},
        status=201,
        answers=Seated,
    )
    yield Operation(
        method="DELETE",
        path=TABLE,
        name="delete-table",
        summary="Delete a table",
        description="The host removes the table and its whole log, for good.",
        handler=_delete,
        status=204,
    )
    for query in rulebook.queries:
        yield Operation(
            method="GET",
            path=f"{TABLE}/{query.path}",
            name=query.name,
            summary=query.label,
            description=description_of(query),
            handler=partial(_run_query, query),
            query=query,
            example=query.example,
            answers=query.answers,
        )


def seated_response(ctx: RequestContext, seated: Seated) -> Response:
    location = f"{path_prefix(ctx.environ)}/v1/{ctx.rulebook.game.slug}/tables/{seated.table_id}"
    return json_response(seated, 201, ("Location", location))


def _create(ctx: RequestContext) -> Response:
    ctx.authorize_creation()
    action = ctx.body(ctx.rulebook.creating)
    scope, name = f"create {ctx.rulebook.game.slug}", getattr(action, "name", None)
    once = idempotency(ctx.idempotency_key(), scope, name)
    if source := getattr(action, "cast_from", None):
        seated = create_from_cast(ctx.repository, ctx.rulebook, ctx.limits, action, source, once)
    else:
        seated = create_table(ctx.repository, ctx.rulebook, ctx.limits, action, once)
    return seated_response(ctx, seated)


def _join(ctx: RequestContext) -> Response:
    game, throttle = ctx.rulebook.game.slug, ctx.services.throttle
    action, key, address = ctx.body(Join), ctx.idempotency_key(), ctx.client_address()
    if action.external_id or (not action.join_code and "HTTP_AUTHORIZATION" in ctx.environ):
        seated = seat_app_user(ctx.repository, ctx.caller(), action, key)
    else:
        seated = join_table(ctx.repository, throttle, game, ctx.table_id, action, key, address)
    return seated_response(ctx, seated)


def _delete(ctx: RequestContext) -> Response:
    delete_table(ctx.repository, ctx.caller())
    return Response(status=204)


def _run_query(query: type[Query[Any]], ctx: RequestContext) -> Response:
    cached, actor = ctx.read_table()
    with read_lock(cached):
        return json_response(answer_query(ctx.services.log, cached, actor, ctx.query(query)))


def answer_query(log: LogReader, cached: CachedTable, actor: Actor, query: Query[Any]) -> object:
    def recall(version: int) -> Sequence[Event[Any]]:
        (entry,) = log.entries(cached, version, version)
        return [event for event in entry.events if not is_hidden(actor, event)]

    return query.answer(cached.table.game, actor, recall)
