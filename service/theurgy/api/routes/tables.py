"""Creating, joining, viewing and deleting a table, and asking it questions."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from flask import Response

from theurgy.api.operations import TABLE, AnyTable, Operation
from theurgy.api.request_context import RequestContext
from theurgy.api.responses import json_response
from theurgy.core.shapes import description_of
from theurgy.games.contract.events import Event
from theurgy.games.contract.queries import Query
from theurgy.tables.actions.seats import Join
from theurgy.tables.commands.create_table import Seated, create_table, join_table
from theurgy.tables.commands.delete_table import delete_table
from theurgy.tables.commit.receipts import idempotency
from theurgy.tables.read.views import view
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
        description="Take a seat with the join code that the host was given.",
        handler=_join,
        access="anyone",
        body=Join,
        example={"join_code": "7QK2M9XA", "name": "Jun"},
        status=201,
        answers=Seated,
    )
    yield Operation(
        method="GET",
        path=TABLE,
        name="get-table",
        summary="View a table",
        description="The table as this seat may see it, and what the seat can do now.",
        handler=_view,
        headers=("If-None-Match",),
        answers=AnyTable,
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
    for question in rulebook.queries:
        yield Operation(
            method="GET",
            path=f"{TABLE}/{question.path}",
            name=question.name,
            summary=question.label,
            description=description_of(question),
            handler=partial(_ask, question),
            query=question,
            example=question.example,
            answers=question.answers,
        )


def seated_response(call: RequestContext, seated: Seated) -> Response:
    location = f"/v1/{call.rulebook.game.slug}/tables/{seated.table_id}"
    return json_response(seated, 201, {"Location": location})


def _create(call: RequestContext) -> Response:
    call.authorize_creation()
    action = call.body(call.rulebook.creating)
    once = idempotency(call.key(), f"create {call.rulebook.game.slug}", action)
    seated = create_table(call.repository, call.rulebook, call.limits, action, once)
    return seated_response(call, seated)


def _join(call: RequestContext) -> Response:
    game, throttle = call.rulebook.game.slug, call.services.throttle
    action, key = call.body(Join), call.key()
    seated = join_table(call.repository, throttle, game, call.table_id, action, key, call.address())
    return seated_response(call, seated)


def _view(call: RequestContext) -> Response:
    cached, actor = call.read_table()
    headers = {"ETag": f'"{cached.table.version}"'}
    seen = call.versions_in("HTTP_IF_NONE_MATCH") or ()
    if cached.table.version in seen or call.environ.get("HTTP_IF_NONE_MATCH") == "*":
        return Response(status=304, headers=headers)
    shown = view(cached.rulebook, cached.table_id, cached.table, cached.secrets, actor)
    return json_response(shown, headers=headers)


def _delete(call: RequestContext) -> Response:
    delete_table(call.repository, call.caller())
    return Response(status=204)


def _ask(question: type[Query[Any]], call: RequestContext) -> Response:
    cached, actor = call.read_table()

    def recall(version: int) -> Sequence[Event[Any]]:
        (entry,) = call.services.log.entries(cached, version, version)
        return [event for event in entry.events if actor.sees(event.audience)]

    return json_response(call.query(question).answer(cached.table.game, actor, recall))
