"""Validates a request body against the record that declares it, with marshmallow."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import Annotated, Any, Generic, TypeVar

import marshmallow
from marshmallow import ValidationError

from theurgy.api import fields
from theurgy.core.limits import Limits
from theurgy.core.problems import FieldProblem, Invalid, did_you_mean
from theurgy.core.records import Name, Record, about, within
from theurgy.core.shapes import Field, Shape, fields_of
from theurgy.games.contract.actions import Action, Who
from theurgy.tables.actions.decide import Move
from theurgy.tables.actions.scripted_dice import Faces

R = TypeVar("R", bound=Record)

_MOST_ERRORS = 20
_SCALARS = {
    "boolean": fields.Boolean,
    "integer": fields.Whole,
    "string": fields.String,
    "word": fields.Word,
}

ExpectedVersion = Annotated[
    int | None, within(0, 2**31 - 1), about("Refuse with 412 unless the table is at this version.")
]


class Extras(Record):
    """What the body of any action may also hold."""

    client_ref: Annotated[Name | None, about("Your own reference, echoed on the events.")] = None
    expected_version: ExpectedVersion = None
    faces: Annotated[Faces | None, about("At an `entered` table: the faces rolled.")] = None


@cache
def body_fields(record: type[Record]) -> tuple[Field, ...]:
    """The fields of a body: a record's own, and for an action the extras that apply to it."""
    own = fields_of(record)
    if not issubclass(record, Action) or record.who is Who.SERVICE:
        return own
    return (*own, *(each for each in fields_of(Extras) if record.rolls or each.name != "faces"))


class Schema(Generic[R]):
    def __init__(self, record: type[R], limits: Limits) -> None:
        self.record = record
        self._schema = marshmallow.Schema.from_dict(
            {
                each.name: _field(each.shape, limits, required=each.required)
                for each in body_fields(record)
            }
        )()
        self._names = frozenset(self._schema.fields)

    def values(self, body: object) -> dict[str, Any]:
        """The body's values, cleaned. Raises marshmallow's `ValidationError`."""
        if not isinstance(body, dict):
            raise ValidationError(f"Must be a JSON object, not {fields.described(body)}.")
        given = {name: value for name, value in body.items() if value is not None}
        if not self._names.issuperset(given):
            unknown = [name for name in given if name not in self._names][:_MOST_ERRORS]
            raise ValidationError({printable(name): [self._no_field(name)] for name in unknown})
        loaded: dict[str, Any] = self._schema.load(given)
        return loaded

    def load(self, body: object) -> R:
        return self.record(**self.checked(body))

    def checked(self, body: object, path: str = "") -> dict[str, Any]:
        try:
            return self.values(body)
        except ValidationError as error:
            raise invalid(error.messages, path) from None

    def _no_field(self, name: str) -> str:
        hint = did_you_mean(name, self._names)
        known = f" The fields are {', '.join(self._schema.fields)}." if self._names else ""
        return f"There is no such field.{hint or known}"


def schema_for(record: type[R], limits: Limits) -> Schema[R]:
    return _schemas(record, limits)


_schemas: Callable[[type, Limits], Schema[Any]] = cache(Schema)


def load_move(
    action: type[Action[Any]], limits: Limits, body: object, path: str = ""
) -> tuple[Move, int | None]:
    """An action's body as a move, and the version that it expects."""
    values = schema_for(action, limits).checked(body, path)
    client_ref = values.pop("client_ref", None)
    expected_version = values.pop("expected_version", None)
    faces = values.pop("faces", None) if action.rolls else None
    return Move(action(**values), client_ref, faces), expected_version


class _Nested(marshmallow.fields.Field[Record]):
    def __init__(self, schema: Schema[Record], **options: Any) -> None:
        super().__init__(**options)
        self._schema = schema

    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> Record:
        return self._schema.record(**self._schema.values(value))


def _field(shape: Shape, limits: Limits, *, required: bool) -> marshmallow.fields.Field[Any]:
    options: dict[str, Any] = {
        "required": required,
        "error_messages": {"required": "This field is required.", "null": "Must not be null."},
    }
    if shape.item:
        return fields.Items(shape, _field(shape.item, limits, required=True), **options)
    if shape.record:
        return _Nested(schema_for(shape.record, limits), **options)
    return _SCALARS[shape.kind](shape, limits, **options)


def invalid(messages: object, path: str = "") -> Invalid:
    errors = list(_flatten(messages, path))[:_MOST_ERRORS]
    detail = " ".join(f"{error.field}: {error.detail}" for error in errors)
    return Invalid("invalid_field", detail, errors=errors)


def _flatten(messages: object, path: str) -> Iterator[FieldProblem]:
    if isinstance(messages, Mapping):
        for name, inner in messages.items():
            yield from _flatten(inner, f"{path}.{name}" if path else name)
    elif isinstance(messages, list):
        for inner in messages:
            yield from _flatten(inner, path)
    else:
        yield FieldProblem(field=path or "body", detail=str(messages))


def printable(name: str) -> str:
    return name[:80].encode(errors="backslashreplace").decode()
