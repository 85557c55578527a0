"""The core spec: the few operations that play any game, and the schemas that all games share."""

import dataclasses
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce

from theurgy.api.openapi.components import Components, Json, merged
from theurgy.api.openapi.document import PROBLEMS, describe_operation, games_paths, whole_document
from theurgy.api.operations import AnyEvent, AnyTable, Operation
from theurgy.api.routes import operations_of
from theurgy.core.limits import Limits
from theurgy.core.records import Record
from theurgy.core.shapes import Field, fields_of
from theurgy.tables.read.summaries import CommonEvent
from theurgy.tables.read.views import TableView
from theurgy.tables.rulebook import BUILT_IN_EVENTS, Rulebook
from theurgy.webhooks.messages import YourMove

_OPERATIONS = {
    "Tables": ("list-starters", "create-table", "join-table", "delete-table"),
    "Play": ("get-table", "list-legal-actions", "make-move"),
    "Events": ("list-events", "stream-events", "create-stream-ticket"),
    "Tokens": ("list-tokens", "revoke-token"),
    "Webhooks": ("create-webhook", "list-webhooks", "delete-webhook", "list-deliveries"),
}
_ABOUT = """\
This is the core spec, which is enough to play every game. Create or join a table, and read its \
brief view. Get the form of one of its `legal_actions`, and send what the player entered to \
`moves`. `/openapi.yaml` is the full spec, which types each game's actions, events and sheets, \
and lists its own error codes."""


def core_openapi(rulebooks: Iterable[Rulebook], limits: Limits) -> Json:
    rulebooks = list(rulebooks)
    slugs = [rulebook.game.slug for rulebook in rulebooks]
    schemas: Json = {"GameName": {"type": "string", "enum": slugs}}
    components = _CommonComponents(schemas, limits, rulebooks)
    schema = {"$ref": "#/components/schemas/GameName"}
    game = {"name": "game", "in": "path", "required": True, "schema": schema, "example": slugs[0]}
    paths: Json = {}
    for tag, operation in _operations(rulebooks):
        described = describe_operation(operation, operation.name, tag, components)
        described["parameters"].insert(0, game)
        paths.setdefault(f"/v1/{{game}}{operation.path}", {})[operation.method.lower()] = described
    paths |= games_paths(components, "Tables")
    document = whole_document("Theurgy core", _ABOUT, _OPERATIONS, paths, components, games=())
    _share_what_repeats(document)
    return document


def _share_what_repeats(document: Json) -> None:
    """Declares the errors once, since all have one body, and the table's path parameters."""
    shared = document["components"]
    problem, *_ = shared["responses"].values()
    statuses = "\n".join(f"- {status}: {means}" for status, (_, means) in PROBLEMS.items())
    shared["responses"] = {"Problem": {**problem, "description": statuses}}
    for operation in (each for methods in document["paths"].values() for each in methods.values()):
        done = {code: each for code, each in operation["responses"].items() if int(code) < 400}
        operation["responses"] = done | {"default": {"$ref": "#/components/responses/Problem"}}
        for index, parameter in enumerate(operation.get("parameters", ())):
            if (name := parameter.get("name")) in ("game", "table_id"):
                shared["parameters"][name] = parameter
                operation["parameters"][index] = {"$ref": f"#/components/parameters/{name}"}


def _operations(rulebooks: list[Rulebook]) -> Iterator[tuple[str, Operation]]:
    """Each with its tag. They differ between games only in what `_CommonComponents` replaces."""
    declared = {each.name: each for book in rulebooks for each in operations_of(book)}
    return ((tag, declared[name]) for tag, names in _OPERATIONS.items() for name in names)


class _CommonComponents(Components):
    """Where each game has a schema of its own, this has the part that they share."""

    def __init__(self, schemas: Json, limits: Limits, rulebooks: list[Rulebook]) -> None:
        super().__init__(schemas, limits)
        self._rulebooks = rulebooks

    def ref(self, record: type[Record], *, request: bool = False) -> Json:
        common: dict[type[Record], type[Record]] = {AnyEvent: CommonEvent, AnyTable: TableView}
        return super().ref(common.get(record, record), request=request)

    def _build(self, record: type[Record], request: bool) -> Json:
        if record is CommonEvent:
            return self._common_event()
        if record is TableView:
            views = [rulebook.game.view_type for rulebook in self._rulebooks]
            fields = (*fields_of(TableView), *_common_fields(views, least=len(views)))
            description = "A table, as one seat may see it. Each game adds fields of its own."
            return self._object(description, fields, request=False)
        if record in (bodies := [rulebook.creating for rulebook in self._rulebooks]):
            description = "A new table. Its `options` are in the full spec, and a move sets them."
            return self._object(description, _common_fields(bodies, least=1), request=True)
        return super()._build(record, request)

    def _common_event(self) -> Json:
        event = self._flat_event([*BUILT_IN_EVENTS, YourMove])
        del event["x-event-types"]
        event["description"] += " Each game adds types and parts of its own."
        return event


def _common_fields(records: Sequence[type[Record]], *, least: int) -> Iterator[Field]:
    """The fields that at least so many of the records have, all with one type."""
    by_name: dict[str, list[Field]] = {}
    for record in records:
        for field in fields_of(record):
            by_name.setdefault(field.name, []).append(field)
    for alike in by_name.values():
        types = {(f.shape.wire_type, (f.shape.item or f.shape).record) for f in alike}
        if len(alike) >= least and len(types) == 1:
            required = len(alike) == len(records) and all(field.required for field in alike)
            yield dataclasses.replace(reduce(merged, alike), required=required)
