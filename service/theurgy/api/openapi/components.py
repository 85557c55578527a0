"""Turns records into named schemas.

A request's schema is strict. A response's is open, and gives a set of words as a described string,
because a generated enum or a closed object would crash on what a later release adds.
"""

import copy
import dataclasses
from collections.abc import Callable, Iterable
from typing import Any

from theurgy.api.operations import AnyBatchItem, AnyEvent, AnyExport, AnyTable
from theurgy.api.routes.actions import ActionAnswer, BatchItemExtras
from theurgy.api.schemas import body_fields
from theurgy.core.limits import Limits
from theurgy.core.records import Record
from theurgy.core.shapes import (
    Field,
    Shape,
    description_of,
    fields_of,
    records_in,
    require_no_defaults,
)
from theurgy.games.contract.events import event_type
from theurgy.tables.model.state import TableEvent
from theurgy.tables.read.redaction import DERIVED, Envelope
from theurgy.tables.read.views import TableView
from theurgy.tables.rulebook import Rulebook, pascal, schema_name
from theurgy.tables.transfer.export_table import ExportHead, ExportTail
from theurgy.webhooks.messages import YourMove

Json = dict[str, Any]

_STAND_INS = (AnyEvent, AnyTable, AnyBatchItem, AnyExport)


class Components:
    """The schemas of the whole document, as one game refers to them."""

    def __init__(self, schemas: Json, limits: Limits) -> None:
        self.schemas = schemas
        self._limits = limits
        self._sources: dict[str, type] = {}
        self._rulebook: Rulebook | None = None
        self._rulebooks: list[Rulebook] = []
        self._games_own: set[type[Record]] = set()

    def for_game(self, rulebook: Rulebook) -> "Components":
        """It shares `_sources`, so that no game can take a name that another schema has."""
        components = copy.copy(self)
        components._rulebook = rulebook
        components._rulebooks = [rulebook]
        components._games_own = rulebook.own_records - records_in([TableView])
        return components

    def ref(self, record: type[Record], *, request: bool = False) -> Json:
        request = request and record is not AnyExport
        name = self._name(record, request)
        if self._sources.setdefault(name, record) is not record:
            raise TypeError(f"{record} and {self._sources[name]} would both be {name}.")
        if name not in self.schemas:
            self.schemas[name] = {}
            self.schemas[name] = self._build(record, request)
        return {"$ref": f"#/components/schemas/{name}"}

    def stream_messages(self) -> Json:
        """The schema of each message's `data`, by its `event` name."""
        path = "A JSON Pointer into the brief view."
        operation = {
            "op": {"type": "string", "description": "An operation of RFC 6902, such as `add`."},
            "path": {"type": "string", "description": path},
            "value": {"description": "Any JSON. Absent from `remove`."},
        }
        patch = {"type": "array", "items": {"$ref": "#/components/schemas/PatchOperation"}}
        self.schemas["PatchOperation"] = {
            "type": "object",
            "description": "One step of a patch.",
            "required": ["op", "path"],
            "properties": operation,
        }
        self.schemas["StreamPatch"] = {
            "type": "object",
            "description": "A stream's `patch` message: it brings the brief view to `version`.",
            "required": ["version", "patch"],
            "properties": {"version": {"type": "integer"}, "patch": patch},
        }
        return {
            "message": self.ref(AnyEvent),
            "table": self.ref(AnyTable),
            "patch": {"$ref": "#/components/schemas/StreamPatch"},
        }

    def property(self, field: Field, *, request: bool) -> Json:
        schema = self._type(field.shape, request)
        if not request or field.default is None or "$ref" in schema:
            return schema
        if field.shape.kind == "word":
            described = f"{schema.get('description', '')} The default is `{field.default}`."
            return {**schema, "description": described.strip()}
        return schema if field.default in ((), "") else {**schema, "default": field.default}

    def _name(self, record: type[Record], request: bool) -> str:
        name = schema_name(record, request=request)
        name = name.removeprefix("Any") if record in _STAND_INS else name
        if self._rulebook is None:
            return name
        is_the_games = record in self._games_own or _has_stand_in(record)
        return pascal(self._rulebook.game.slug) + name if is_the_games else name

    def _build(self, record: type[Record], request: bool) -> Json:
        if record in _STAND_INS:
            assert self._rulebook is not None
            builders: dict[type, Callable[[Rulebook], Json]] = {
                AnyEvent: self._event,
                AnyTable: self._table,
                AnyBatchItem: self._batch_item,
                AnyExport: self._export,
            }
            return builders[record](self._rulebook)
        if not request:
            require_no_defaults(record)
        fields = body_fields(record) if request else fields_of(record)
        if record is ActionAnswer:
            actions = (each for book in self._rulebooks for each in book.actions.values())
            queued = {each.queued: each.action for each in actions if each.queued}
            shapes = {name: Shape("string", f"From `{action}`.") for name, action in queued.items()}
            fields = (*fields, *(Field(name, shape, False) for name, shape in shapes.items()))
        always = not request and not record.__struct_config__.omit_defaults
        return self._object(description_of(record), fields, request=request, always=always)

    def _object(
        self, description: str, fields: Iterable[Field], *, request: bool, always: bool = False
    ) -> Json:
        fields = list(fields)
        properties = {field.name: self.property(field, request=request) for field in fields}
        for field in fields:
            # Dart's generator sends `[]` for any other list, which would empty one to be kept.
            if request and field.shape.item and not field.required and field.default is None:
                properties[field.name]["nullable"] = True
        required = [field.name for field in fields if field.required or always]
        return {
            "type": "object",
            **({"description": description} if description else {}),
            **({"required": required} if required else {}),
            "properties": properties,
        }

    def _type(self, shape: Shape, request: bool) -> Json:
        if shape.record:
            return self.ref(shape.record, request=request)
        schema: Json = {"type": "string"}
        description = shape.description
        if shape.item:
            schema = {"type": "array", "items": self._type(shape.item, request)}
        elif shape.kind == "map":
            schema = {"type": "object", "additionalProperties": {"type": "string"}}
        elif shape.kind == "time":
            schema["format"] = "date-time"
        elif shape.kind == "number":
            schema = {"type": "number", "format": "double"}
        elif shape.kind in ("integer", "boolean"):
            schema = {"type": shape.kind}
            if (shape.most or 0) >= 2**31:
                schema["format"] = "int64"
        elif shape.words and not request:
            words = ", ".join(f"`{word}`" for word in shape.words)
            description = f"{description or ''} One of {words}; more may be added.".strip()
        if request:
            schema |= self._bounds(shape)
        return {**schema, "description": description} if description else schema

    def _bounds(self, shape: Shape) -> Json:
        least, most = {"integer": ("minimum", "maximum"), "list": ("minItems", "maxItems")}.get(
            shape.kind, ("minLength", "maxLength")
        )
        bounds = {
            least: 1 if shape.limit == "name_chars" else shape.least,
            most: getattr(self._limits, shape.limit) if shape.limit else shape.most,
            "pattern": shape.pattern,
            "enum": [*shape.words, *shape.aliases] or None,
        }
        return {name: value for name, value in bounds.items() if value is not None}

    def _event(self, rulebook: Rulebook) -> Json:
        return self._flat_event([*rulebook.events, YourMove])

    def _flat_event(self, events: Iterable[type[Record]]) -> Json:
        kinds = []
        types: Json = {}
        parts: dict[str, Field] = {}
        for event in events:
            own = [f for f in fields_of(event) if f.name not in ("summary", "audience", *DERIVED)]
            has = f" Has {', '.join(f'`{field.name}`' for field in own)}." if own else ""
            first_line = description_of(event).partition("\n")[0]
            kinds.append(f"- `{event_type(event.__name__)}`: {first_line}{has}")
            types[event_type(event.__name__)] = {
                "always": [field.name for field in own if field.required],
                "sometimes": [field.name for field in own if not field.required],
            }
            for field in own:
                parts[field.name] = merged(parts.get(field.name), field)
        kind = Shape("string", "\n".join(["Ignore a type that you do not know.", "", *kinds]))
        fields = (*fields_of(Envelope), Field("type", kind, True), *fields_of(TableEvent))
        description = "Something that happened. Which of the parts it has depends on its `type`."
        flat = self._object(description, (*fields, *parts.values()), request=False)
        # Each type's parts, from which our clients make types that narrow. Generators ignore it.
        return {**flat, "x-event-types": types}

    def _table(self, rulebook: Rulebook) -> Json:
        fields = (*fields_of(TableView), *fields_of(rulebook.game.view_type))
        return self._object("A table, as one seat may see it.", fields, request=False)

    def _batch_item(self, rulebook: Rulebook) -> Json:
        actions = [
            Field(name, Shape("record", record=action), False)
            for name, action in rulebook.actions.items()
            if action.batchable
        ]
        description = "Exactly one action, under its name."
        return self._object(description, (*fields_of(BatchItemExtras), *actions), request=True)

    def _export(self, rulebook: Rulebook) -> Json:
        events = Field("events", Shape("list", item=Shape("record", record=AnyEvent)), True)
        fields = (*fields_of(ExportHead), events, *fields_of(ExportTail))
        return self._object("A whole table.", fields, request=False)


def merged(earlier: Field | None, field: Field) -> Field:
    """One part of the flat event. It keeps a description only if all of its events agree on it."""
    if earlier is None:
        return Field(field.name, field.shape, False)
    same = earlier.shape.description == field.shape.description
    words = tuple(dict.fromkeys((*earlier.shape.words, *field.shape.words)))
    shape = dataclasses.replace(
        earlier.shape, description=earlier.shape.description if same else None, words=words
    )
    return Field(field.name, shape, False)


def _has_stand_in(record: type[Record]) -> bool:
    shapes = (field.shape.item or field.shape for field in fields_of(record))
    return record in _STAND_INS or any(shape.record in _STAND_INS for shape in shapes)
