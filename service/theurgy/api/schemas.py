"""Validates a request body against the record that declares it, with marshmallow's fields."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache, partial
from itertools import islice
from typing import Annotated, Any, Generic, TypeVar

from marshmallow import ValidationError
from marshmallow.fields import Function
from msgspec import Meta

from theurgy.api import fields
from theurgy.core.limits import Limits
from theurgy.core.problems import FacesWanted, FieldProblem, Invalid, did_you_mean
from theurgy.core.records import Name, Record, about, within
from theurgy.core.shapes import Field, Shape, fields_of
from theurgy.games.contract.actions import Action, Who
from theurgy.tables.actions.decide import Move
from theurgy.tables.actions.scripted_dice import MOST_FACES, Faces

R = TypeVar("R", bound=Record)

_MOST_ERRORS = 20
_MESSAGES: dict[str, Any] = {"required": "This field is required.", "null": "Must not be null."}
_SCALARS: dict[str, Callable[[Shape, Limits, object], object]] = {
    "boolean": fields.boolean,
    "integer": fields.integer,
    "string": fields.string,
    "word": fields.word,
    "map": fields.string_map,
}

ExpectedVersion = Annotated[
    int | None, within(0, 2**31 - 1), about("Refuse with 412 unless the table is at this version.")
]


class Extras(Record):
    """What the body of any action may also hold."""

    client_ref: Annotated[Name | None, about("Your own reference, echoed on the events.")] = None
    expected_version: ExpectedVersion = None
    session_number: Annotated[
        int | None,
        within(0, 2**31 - 1),
        about("Refuse with 409 unless this game session is the one in play."),
    ] = None
    faces: Annotated[Faces | None, about("At an `entered` table: the faces rolled.")] = None
    faces_wanted: Annotated[
        Annotated[tuple[FacesWanted, ...], Meta(max_length=MOST_FACES)] | None,
        about("As a refusal gave it. If the rolls have changed since, they are asked for again."),
    ] = None


@cache
def body_fields(record: type[Record]) -> tuple[Field, ...]:
    """The fields of a body: a record's own, and for an action the extras that apply to it."""
    own = fields_of(record)
    if not issubclass(record, Action) or record.who is Who.SERVICE:
        return own
    rolls, plays = record.rolls, record.group == "play"
    applies = {"faces": rolls, "faces_wanted": rolls, "session_number": plays}
    return (*own, *(each for each in fields_of(Extras) if applies.get(each.name, True)))


class Schema(Generic[R]):
    def __init__(self, record: type[R], limits: Limits) -> None:
        self.record = record
        self._loaders = {each.name: _loader(each.shape, limits) for each in body_fields(record)}
        self._required = {each.name for each in body_fields(record) if each.required}

    def values(self, body: object) -> dict[str, Any]:
        """The body's values, cleaned. Raises marshmallow's `ValidationError`."""
        if not isinstance(body, dict):
            raise ValidationError(f"Must be a JSON object, not {fields.described(body)}.")
        # `marshmallow.Schema.load` works through absent fields too, at three times the cost.
        values: dict[str, Any] = {}
        errors: dict[str, object] = {}
        for name, value in body.items():
            if value is None:
                continue
            if (load := self._loaders.get(name)) is None:
                raise self._unknown_fields(body)
            try:
                values[name] = load(value)
            except ValidationError as error:
                errors[name] = error.messages
        if errors or not values.keys() >= self._required:
            absent = {name: [_MESSAGES["required"]] for name in self._required - values.keys()}
            errors = absent | errors
            raise ValidationError({name: errors[name] for name in self._loaders if name in errors})
        return values

    def load(self, body: object) -> R:
        return self.record(**self.checked(body))

    def checked(self, body: object, path: str = "") -> dict[str, Any]:
        try:
            return self.values(body)
        except ValidationError as error:
            errors = [
                FieldProblem(
                    field=".".join(filter(None, (path, *names))) or "body",
                    detail=detail,
                    message=_for_player(self.record, names, detail),
                )
                for names, detail in islice(_flatten(error.messages), _MOST_ERRORS)
            ]
        detail = " ".join(f"{each.field}: {each.detail}" for each in errors)
        message = " ".join(dict.fromkeys(each.message for each in errors))
        raise Invalid("invalid_field", detail, errors=errors, message=message)

    def _unknown_fields(self, body: dict[str, object]) -> ValidationError:
        given = [name for name, value in body.items() if value is not None]
        unknown = [name for name in given if name not in self._loaders][:_MOST_ERRORS]
        return ValidationError({printable(name): [self._no_field(name)] for name in unknown})

    def _no_field(self, name: str) -> str:
        hint = did_you_mean(name, self._loaders)
        known = f" The fields are {', '.join(self._loaders)}." if self._loaders else ""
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
    wanted = values.pop("faces_wanted", None)
    session = values.pop("session_number", None) if action.group == "play" else None
    move = Move(action(**values), client_ref, faces, faces_wanted=wanted, session_number=session)
    return move, expected_version


def _loader(shape: Shape, limits: Limits) -> Callable[[object], object]:
    if shape.item:
        load = _loader(shape.item, limits)
        item = Function(deserialize=load, required=True, error_messages=_MESSAGES)
        return partial(fields.items, shape, item)
    if shape.record:
        nested = schema_for(shape.record, limits)
        return lambda body: nested.record(**nested.values(body))
    return partial(_SCALARS[shape.kind], shape, limits)


def _flatten(messages: object, *names: str) -> Iterator[tuple[tuple[str, ...], str]]:
    if isinstance(messages, Mapping):
        for name, inner in messages.items():
            yield from _flatten(inner, *names, name)
    elif isinstance(messages, list):
        for inner in messages:
            yield from _flatten(inner, *names)
    else:
        yield names, str(messages)


def _for_player(record: type[Record], names: tuple[str, ...], detail: str) -> str:
    """An error under its input's label. One that a player cannot cause by typing is kept vague."""
    shape, inner = Shape("record"), record
    for name in names:
        if found := next((f.shape for f in body_fields(inner) if f.name == name), None):
            shape, inner = found, (found.item or found).record or Record
    value = shape.item or shape
    if detail == _MESSAGES["required"]:
        detail = "This is needed."
    elif value.words or value.pattern:
        detail = "Choose one of those offered."
    elif value.kind not in ("string", "integer") and not detail.startswith("Must have"):
        return "That cannot be sent as it stands. Reload, and try again."
    label = (
        shape.label or names[-1 if not names[-1].isdigit() else -2].replace("_", " ").capitalize()
    )
    return f"{label}: {detail.partition(' (THEURGY_')[0].removesuffix('.')}."


def printable(name: str) -> str:
    return name[:80].encode(errors="backslashreplace").decode()
