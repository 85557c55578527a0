"""Creating, joining, viewing and deleting a table, and asking it questions."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from flask import Response

from theurgy.api.answers import json_answer
from theurgy.api.calls import Call
from theurgy.api.operations import TABLE, AnyTable, Operation
from theurgy.games.events import Event
from theurgy.games.questions import Question
from theurgy.shapes import description_of
from theurgy.tables import founding
from theurgy.tables.deleting import delete_table
from theurgy.tables.founding import Seated
from theurgy.tables.rulebook import Rulebook
from theurgy.tables.seating import Join
from theurgy.tables.views import view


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
    for question in rulebook.questions:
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


def seated_answer(call: Call, seated: Seated) -> Response:
    location = f"/v1/{call.rulebook.game.slug}/tables/{seated.table_id}"
    return json_answer(seated, 201, {"Location": location})


def _create(call: Call) -> Response:
    call.admit_founder()
    creating = call.body(call.rulebook.creating)
    return seated_answer(call, founding.create(call.clerk, call.rulebook, creating, call.key()))


def _join(call: Call) -> Response:
    game, rates = call.rulebook.game.slug, call.services.rates
    joining, key = call.body(Join), call.key()
    seated = founding.join(call.clerk, rates, game, call.table_id, joining, key, call.address())
    return seated_answer(call, seated)


def _view(call: Call) -> Response:
    held, actor = call.look()
    headers = {"ETag": f'"{held.table.version}"'}
    seen = call.versions_in("HTTP_IF_NONE_MATCH") or ()
    if held.table.version in seen or call.environ.get("HTTP_IF_NONE_MATCH") == "*":
        return Response(status=304, headers=headers)
    shown = view(held.rulebook, held.table_id, held.table, held.vault, actor)
    return json_answer(shown, headers=headers)


def _delete(call: Call) -> Response:
    delete_table(call.clerk, call.caller())
    return Response(status=204)


def _ask(question: type[Question[Any]], call: Call) -> Response:
    held, actor = call.look()

    def recall(version: int) -> Sequence[Event[Any]]:
        (entry,) = call.clerk.entries(held, version, version)
        return [event for event in entry.events if actor.sees(event.audience)]

    return json_answer(call.query(question).answer(held.table.game, actor, recall))
