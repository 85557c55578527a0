"""The inputs of an action's form: its declared fields, under an offer's constraints."""

from collections.abc import Mapping
from functools import cache
from typing import Annotated, Literal

import msgspec

from theurgy.core.limits import Limits
from theurgy.core.records import Record, about, replace
from theurgy.core.shapes import Field, Shape, fields_of
from theurgy.games.contract.offers import Choice, Constraint, Offer

InputKind = Literal["choice", "integer", "boolean", "id", "line", "text", "group"]


class ActionInput(Record):
    """One field of an action's body."""

    name: str
    label: str
    help: str | None = None
    blank: Annotated[str | None, about("What leaving it out means, for a player.")] = None
    rare: Annotated[bool | None, about('True if it belongs under "More options".')] = None
    item_label: Annotated[str | None, about("For a list of groups: the name of one.")] = None
    kind: Annotated[
        InputKind,
        about("`choice`, `id`, `line` and `text` are strings. A `group` is an object of `fields`."),
    ]
    required: bool
    many: Annotated[bool, about("Whether to send a list of such values.")]
    min_items: int | None = None
    max_items: int | None = None
    choices: tuple[Choice, ...] | None = None
    min: int | None = None
    max: int | None = None
    step: Annotated[int | None, about("Values go up from `min` in steps of this.")] = None
    max_length: int | None = None
    initial: Annotated[
        str | None,
        about("A value to start from: `mortal`, `2`, `true`. A list or a group is JSON text."),
    ] = None
    fields: "tuple[ActionInput, ...] | None" = None
    pinned: Annotated[
        bool | None,
        about("It names what the move answers. Do not ask for it: send `initial` as you saw it."),
    ] = None
    fixed: Annotated[
        bool | None, about("Its one choice is what the entry is about. Send it, and do not ask.")
    ] = None
    refers_to: Annotated[str | None, about("The kind of subject that it names, such as `god`.")] = (
        None
    )
    reload: Annotated[
        bool | None,
        about("Once it is chosen, ask `legal-actions` for it as `subject_id`, for present values."),
    ] = None


def session_input(number: int) -> ActionInput:
    return ActionInput(
        name="session_number",
        label="Game session",
        kind="integer",
        required=True,
        many=False,
        min=number,
        max=number,
        initial=str(number),
        pinned=True,
    )


def faces_input(largest_die: int) -> ActionInput:
    return ActionInput(
        name="faces",
        label="Faces rolled",
        help="Leave this empty at first, and you are told what to roll.",
        kind="integer",
        required=False,
        many=True,
        min=1,
        max=largest_die,
    )


def is_possible(action: type[Record], offer: Offer, limits: Limits) -> bool:
    """Whether there is something to choose for each required input."""
    declared = _by_path(action, limits)
    for path, constraint in offer.constraints.items():
        each = declared.get(path)
        if each and (each.required or constraint.required) and _is_empty(each, constraint):
            return False
    return True


def inputs_of(
    record: type[Record], constraints: Mapping[str, Constraint], limits: Limits, prefix: str = ""
) -> tuple[ActionInput, ...]:
    """The offer's inputs, except those that have nothing to choose from."""
    inputs = []
    for each, inner, needs_constraint in _declared(record, limits):
        path = prefix + each.name
        if constraint := constraints.get(path):
            if _is_empty(each, constraint):
                continue
            each = _constrained(each, constraint, inner)
        elif needs_constraint:
            continue
        if inner:
            fields = inputs_of(inner, constraints, limits, f"{path}__")
            needed = {field.name for field in fields_of(inner) if field.required}
            if not needed <= {field.name for field in fields}:
                continue
            each = replace(each, fields=fields)
        inputs.append(each)
    return tuple(inputs)


def _range(declared: ActionInput, constraint: Constraint) -> tuple[int | None, int | None]:
    least, most = constraint.least, constraint.most
    if most is None or (declared.max is not None and declared.max < most):
        most = declared.max
    return declared.min if least is None else least, most


def _is_empty(declared: ActionInput, constraint: Constraint) -> bool:
    if constraint.choices is not None:
        return not constraint.choices
    least, most = _range(declared, constraint)
    return least is not None and most is not None and most < least


def _constrained(
    declared: ActionInput, constraint: Constraint, inner: type[Record] | None
) -> ActionInput:
    least, most = _range(declared, constraint)
    initial = constraint.initial
    is_text = declared.kind not in ("integer", "boolean")
    return replace(
        declared,
        kind="choice" if constraint.choices and is_text else declared.kind,
        required=declared.required or constraint.required,
        choices=constraint.choices or declared.choices,
        min=least,
        max=most,
        step=constraint.step,
        initial=declared.initial if initial is None else _as_text(_as_input(initial, inner)),
        label=constraint.label or declared.label,
        help=constraint.help or declared.help,
        blank=None if constraint.required else constraint.blank or declared.blank,
        rare=None if constraint.required else declared.rare,
        fixed=constraint.fixed or None,
        pinned=constraint.pinned or None,
    )


@cache
def _by_path(record: type[Record], limits: Limits) -> dict[str, ActionInput]:
    """The inputs that an offer can fail on: the record's own, and those of its required groups."""
    inputs = {}
    for each, inner, _ in _declared(record, limits):
        inputs[each.name] = each
        if inner and each.required:
            inputs |= {f"{each.name}__{path}": i for path, i in _by_path(inner, limits).items()}
    return inputs


@cache
def _declared(
    record: type[Record], limits: Limits
) -> list[tuple[ActionInput, type[Record] | None, bool]]:
    """The inputs before any offer constrains them.

    Each comes with its nested record, if it has one, and whether it is an optional id.
    """
    return [
        (
            _input(field, limits),
            (field.shape.item or field.shape).record,
            field.name.endswith(("_id", "_ids")) and not field.required,
        )
        for field in fields_of(record)
        if field.shape.is_asked
    ]


def _input(field: Field, limits: Limits) -> ActionInput:
    shape = field.shape.item or field.shape
    many, is_number = field.shape.kind == "list", shape.kind == "integer"
    choices = [
        Choice(value=w, label=shape.labels.get(w) or _words(w)) for w in shape.declared_order
    ]
    return ActionInput(
        name=field.name,
        label=field.shape.label or _words(field.name),
        help=field.shape.help,
        blank=field.shape.blank,
        rare=field.shape.rare or None,
        item_label=field.shape.item_label,
        kind=_kind(shape),
        required=field.required,
        many=many,
        min_items=field.shape.least if many else None,
        max_items=field.shape.most if many else None,
        choices=tuple(choices) or None,
        min=shape.least if is_number else None,
        max=shape.most if is_number else None,
        max_length=getattr(limits, shape.limit) if shape.limit else None,
        initial=None if many or shape.record else _as_text(field.default),
        # A map is listed as a group with no fields, so a client that knows no maps sends {}.
        fields=() if shape.kind == "map" else None,
    )


def _kind(shape: Shape) -> InputKind:
    match shape.kind:
        case "integer" | "boolean" as kind:
            return kind
        case "word":
            return "choice"
        case "record" | "map":
            return "group"
    return "id" if shape.pattern else "text" if shape.limit == "text_chars" else "line"


def _as_input(value: object, record: type[Record] | None) -> object:
    """A present value, with only the fields that its input has."""
    if record is None:
        return value
    if isinstance(value, list | tuple):
        return [_as_input(each, record) for each in value]
    parts = (
        (f, value.get(f.name) if isinstance(value, dict) else getattr(value, f.name, None))
        for f in fields_of(record)
    )
    return {
        f.name: _as_input(part, (f.shape.item or f.shape).record)
        for f, part in parts
        if part is not None and f.shape.is_asked
    }


def _as_text(value: object) -> str | None:
    if value is None or isinstance(value, str):
        return value or None
    return msgspec.json.encode(value).decode()


_SPELT = {"npc": "NPC", "tn": "TN", "gm": "GM"}


def _words(name: str) -> str:
    """`devotion_god_id` reads "Devotion god"."""
    stem = name.removesuffix("_id") if not name.endswith("_ids") else name[:-4] + "s"
    words = " ".join(_SPELT.get(word, word) for word in stem.split("_"))
    return words[:1].upper() + words[1:]
