"""A table as a seat sees it: now, when it next changes, or as it was; and an action's inputs."""

from collections.abc import Iterator
from typing import Annotated

from flask import Response

from theurgy.api.compression import compressed
from theurgy.api.operations import TABLE, AnyTable, Operation
from theurgy.api.request_context import RequestContext
from theurgy.api.responses import json_response
from theurgy.core.problems import BadField, did_you_mean
from theurgy.core.records import Id, Record, about, within
from theurgy.core.text_matching import match_key
from theurgy.tables.read.legal_actions import LegalAction
from theurgy.tables.read.read_locks import read_lock
from theurgy.tables.read.views import legal_actions, view
from theurgy.tables.rulebook import Rulebook

Inputs = Annotated[
    bool | None,
    about("`false` gives the brief view, whose `legal_actions` has one short entry for each."),
]
Version = Annotated[int, within(0, 2**31 - 1)]


class ViewQuery(Record):
    inputs: Inputs = None
    since: Annotated[Version | None, about("Answer as soon as the version is past this.")] = None
    wait: Annotated[
        Annotated[int, within(0, 60)] | None, about("With `since`: the most seconds to wait.")
    ] = None
    at: Annotated[Version | None, about("The view as it stood at this version.")] = None


class LegalActionsQuery(Record):
    action: Annotated[str, about("Its name, as in the brief view.")]
    subject_id: Annotated[
        Id | None, about("One of its `subject_ids` or `other_ids`: only the ways that name it.")
    ] = None
    subject_kind: Annotated[
        str | None, about("Such as `god`, where two things have that id. See `subject_kinds`.")
    ] = None


class LegalActionList(Record):
    """The ways in which this seat can take one action now. There are none if it is refused."""

    version: int
    legal_actions: tuple[LegalAction, ...]


def operations(rulebook: Rulebook) -> Iterator[Operation]:
    yield Operation(
        method="GET",
        path=TABLE,
        name="get-table",
        summary="View a table",
        description="The table as this seat may see it, and what the seat can do now. Send "
        "`inputs=false`: the full view of a large table is slow, or is refused with 413.",
        handler=_view,
        headers=("If-None-Match",),
        query=ViewQuery,
        example={"inputs": False},
        answers=AnyTable,
        may_be_too_large=True,
    )
    yield Operation(
        method="GET",
        path=f"{TABLE}/legal-actions",
        name="list-legal-actions",
        summary="Get an action's inputs",
        description="One action's full entries, for when its form opens.",
        handler=_legal_actions,
        query=LegalActionsQuery,
        example={"action": "rename-seat"},
        answers=LegalActionList,
        may_be_too_large=True,
    )


def _view(ctx: RequestContext) -> Response:
    caller = ctx.caller()
    query = ctx.parse_input(lambda: _view_query(ctx))
    cached, actor = ctx.read_table()
    if query.since is not None and query.wait and cached.table.version <= query.since:
        del cached, actor  # A waiting request must not keep an old state alive.
        cached, actor = ctx.services.feed.wait_past(caller, query.since, query.wait)
    version = cached.table.version if query.at is None else query.at
    if not 1 <= version <= cached.table.version:
        detail = f"This table has versions 1 to {cached.table.version}. Name one of them."
        raise BadField("at", detail, code="unknown_version")
    etag, brief = ("ETag", f'"{version}"'), query.inputs is False
    seen = ctx.versions_in("HTTP_IF_NONE_MATCH") or ()
    if version in seen or ctx.environ.get("HTTP_IF_NONE_MATCH") == "*":
        return Response(status=304, headers=[etag])
    if query.at is None:
        with read_lock(cached):
            shown = view(cached, actor, brief=brief)
    else:
        shown = ctx.services.past.view_at(cached, actor, version, brief=brief)
    return compressed(json_response(shown, 200, etag))


def _view_query(ctx: RequestContext) -> ViewQuery:
    query = ctx.query(ViewQuery)
    if query.at is not None and query.since is not None:
        raise BadField("at", "A past version never changes. Leave out at, or since.")
    if query.wait and query.since is None:
        raise BadField("since", "Say which version you have, so that wait knows what is new.")
    return query


def _legal_actions(ctx: RequestContext) -> Response:
    cached, actor = ctx.read_table()
    query, actions = ctx.query(LegalActionsQuery), ctx.rulebook.actions
    action = actions.get(match_key(query.action).replace("_", "-"))
    if action is None:
        detail = f"There is no such action.{did_you_mean(query.action, actions)}"
        raise BadField("action", detail, code="unknown_action")
    with read_lock(cached):
        entries = legal_actions(cached, actor, action, query.subject_id, query.subject_kind)
    return compressed(json_response({"version": cached.table.version, "legal_actions": entries}))
