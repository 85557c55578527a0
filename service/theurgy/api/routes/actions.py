"""One operation for each action, one for any action's form, and one for a batch."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Annotated, Any, Literal

from flask import Response

from theurgy.api.compression import compressed
from theurgy.api.fields import described
from theurgy.api.form_values import typed_values
from theurgy.api.operations import TABLE, AnyBatchItem, AnyEvent, AnyTable, Operation
from theurgy.api.request_context import RequestContext
from theurgy.api.responses import json_response
from theurgy.api.routes.views import Inputs
from theurgy.api.schemas import ExpectedVersion, Extras, load_move, printable, schema_for
from theurgy.core.problems import BadField, Invalid, NotFound, OverLimit, did_you_mean
from theurgy.core.records import Id, Record, about, replace
from theurgy.core.shapes import description_of
from theurgy.games.contract.actions import Action
from theurgy.games.contract.terms import sentences
from theurgy.tables.actions.decide import Move
from theurgy.tables.commands.take_actions import ActionRequest, take_actions
from theurgy.tables.rulebook import Rulebook


class Include(Record):
    include: Annotated[Literal["table"] | None, about("Answer with the new view too.")] = None
    inputs: Inputs = None


class ActionAnswer(Record):
    """What an accepted action, or batch, did."""

    version: int
    events: tuple[AnyEvent, ...]
    table: AnyTable | None = None
    token: Annotated[str | None, about("From `new-token` and `add-token`.")] = None
    join_code: Annotated[str | None, about("From `new-join-code` or `remove-seat`.")] = None


class FormMove(Extras):
    """A form of `legal_actions`, filled in. The other fields may stand in `values` instead."""

    action: Annotated[str, about("The entry's `action`.")]
    values: Annotated[
        dict[str, str] | None,
        about(
            "By each input's `name`, as `initial` and `choices` write it: a list or a group is "
            "JSON text. An empty string clears a `text` input, and leaves out any other."
        ),
    ] = None


class _BatchExtras(Record):
    expected_version: ExpectedVersion = None


class Batch(_BatchExtras):
    """Actions to take in order, all or none. Each raises the version by one."""

    actions: tuple[AnyBatchItem, ...]


class BatchItemExtras(Record):
    seat_id: Annotated[Id | None, about("The host takes this action for that seat.")] = None


def operations(rulebook: Rulebook) -> Iterator[Operation]:
    for action in rulebook.actions.values():
        yield Operation(
            method="POST",
            path=f"{TABLE}/actions/{action.action}",
            name=action.action,
            summary=action.label,
            description=_description(action),
            handler=partial(_action, action),
            headers=("If-Match",),
            query=Include,
            body=action,
            example=action.example,
            status=202 if action.queued else 200,
            answers=ActionAnswer,
            action=action.action,
            rule=action.rule,
        )
    yield Operation(
        method="POST",
        path=f"{TABLE}/moves",
        name="make-move",
        summary="Take any action, with its form's values as strings",
        description="It answers as that action does, and an error's `field` is an input's `name`.",
        handler=_form_move,
        headers=("If-Match",),
        query=Include,
        body=FormMove,
        example={"action": "rename-seat", "values": {"name": "Mara"}},
        may_queue=True,
        answers=ActionAnswer,
    )
    yield Operation(
        method="POST",
        path=f"{TABLE}/batch",
        name="batch",
        summary="Take several actions at once",
        description="All or nothing. A refusal's `batch_index` says which action failed.",
        handler=_batch,
        headers=("If-Match",),
        query=Include,
        body=Batch,
        example={"actions": [{"rename-seat": {"name": "Mara"}}, {"new-join-code": {}}]},
        answers=ActionAnswer,
    )


def _description(action: type[Action[Any]]) -> str:
    is_final = "It cannot be undone." if action.irreversible else None
    notes = sentences([f"For {action.who.value}.", action.warning, is_final])
    return f"{description_of(action)}\n\n{notes}"


def no_such_action(rulebook: Rulebook, name: str) -> NotFound:
    hint = did_you_mean(name, rulebook.actions) or " The view's legal_actions lists yours."
    return NotFound("unknown_action", f"{rulebook.game.title} has no such action.{hint}")


def _action(action: type[Action[Any]], ctx: RequestContext) -> Response:
    def read() -> ActionRequest:
        move, expected_version = load_move(action, ctx.limits, ctx.json())
        return _request(ctx, [move], expected_version, is_batch=False)

    return _respond(ctx, read)


def _form_move(ctx: RequestContext) -> Response:
    def read() -> ActionRequest:
        action, values = _read_form(ctx.rulebook, ctx.json())
        ctx.environ["theurgy.operation"] = f"{ctx.rulebook.game.slug}/{action.action}"
        move, expected_version = load_move(action, ctx.limits, typed_values(action, values))
        return _request(ctx, [move], expected_version, is_batch=False)

    return _respond(ctx, read)


def _read_form(rulebook: Rulebook, body: object) -> tuple[type[Action[Any]], dict[str, object]]:
    """A `FormMove`'s action, and its values with the extras among them."""
    if not isinstance(body, dict):
        raise _bad_form("body", f"Must be a JSON object, not {described(body)}.")
    extras = {name: value for name, value in body.items() if value is not None}
    name, values = extras.pop("action", None), extras.pop("values", {})
    if not isinstance(name, str):
        raise _bad_form("action", f"Must be an action's name, not {described(name)}.")
    action = rulebook.actions.get(name.strip().lower().replace("_", "-"))
    if action is None:
        detail = no_such_action(rulebook, name).detail
        raise BadField("action", detail, code="unknown_action", message="There is no such move.")
    if not isinstance(values, dict):
        raise _bad_form("values", f"Must be a JSON object of strings, not {described(values)}.")
    for extra in extras:
        if extra not in Extras.__struct_fields__:
            raise _bad_form(printable(extra), "There is no such field. An input goes in values.")
        if values.get(extra) not in (None, ""):
            raise _bad_form(extra, "It is given twice: here, and in values.")
    return action, values | extras


def _bad_form(field: str, detail: str) -> BadField:
    return BadField(field, detail, message="That move cannot be sent as it stands.")


def _batch(ctx: RequestContext) -> Response:
    def read() -> ActionRequest:
        limits, body, items = ctx.limits, ctx.json(), None
        if isinstance(body, dict):
            body = dict(body)
            items = body.pop("actions", None)
        extras = schema_for(_BatchExtras, limits).load(body)
        if not isinstance(items, list) or not items:
            raise BadField("actions", 'Must list at least one action, such as {"undo": {}}.')
        if len(items) > limits.batch_actions:
            most = limits.batch_actions
            raise OverLimit("batch_actions", most, "actions in a batch", field="actions")
        moves = []
        for index, item in enumerate(items):
            try:
                moves.append(_batch_move(ctx, item, f"actions.{index}"))
            except Invalid as problem:
                problem.batch_index = index
                raise
        return _request(ctx, moves, extras.expected_version, is_batch=True)

    return _respond(ctx, read)


def _batch_move(ctx: RequestContext, item: object, path: str) -> Move:
    limits, actions = ctx.limits, ctx.rulebook.actions
    if not isinstance(item, dict):
        raise BadField(path, f"Must be a JSON object, not {described(item)}.")
    given = [(name, body) for name, body in item.items() if body is not None and name != "seat_id"]
    if len(given) != 1:
        raise BadField(path, 'Must hold one action\'s name and its body, such as {"undo": {}}.')
    ((name, body),) = given
    action = actions.get(name.replace("_", "-"))
    if action is None:
        hint = did_you_mean(name, actions)
        raise BadField(f"{path}.{printable(name)}", f"There is no such action.{hint}")
    if not action.batchable:
        raise BadField(f"{path}.{name}", "This action cannot be in a batch. Send it by itself.")
    move, expected_version = load_move(action, limits, body, f"{path}.{name}")
    if expected_version is not None:
        raise BadField(f"{path}.{name}.expected_version", "Put it beside actions, on the batch.")
    if item.get("seat_id") is None:
        return move
    seat = schema_for(BatchItemExtras, limits).checked({"seat_id": item["seat_id"]}, path)
    return replace(move, **seat)


def _request(
    ctx: RequestContext, moves: list[Move], expected: int | None, *, is_batch: bool
) -> ActionRequest:
    with_table: Literal["full", "brief"] | None = None
    if ctx.environ.get("QUERY_STRING") and (query := ctx.query(Include)).include:
        with_table = "brief" if query.inputs is False else "full"
    if_match = ctx.versions_in("HTTP_IF_MATCH")
    return ActionRequest(moves, ctx.idempotency_key(), expected, if_match, with_table, is_batch)


def _respond(ctx: RequestContext, read: Callable[[], ActionRequest]) -> Response:
    caller = ctx.caller()
    request = ctx.parse_input(read)
    answer = take_actions(ctx.repository, ctx.services.log, ctx.services.past, caller, request)
    status = 202 if request.moves[0].action.queued and not request.is_batch else 200
    response = json_response(answer, status, ("ETag", f'"{answer["version"]}"'))
    return compressed(response) if request.with_table else response
