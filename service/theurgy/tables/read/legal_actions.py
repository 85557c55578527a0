"""What a seat can do now, in enough detail to draw a form for it."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Annotated, Literal

from theurgy.core.limits import Limits
from theurgy.core.problems import Problem
from theurgy.core.records import Record, about, replace
from theurgy.core.shapes import Field, Shape, fields_of
from theurgy.games.contract.actions import Group
from theurgy.games.contract.offers import Choice, Constraint
from theurgy.games.contract.seats import Actor
from theurgy.tables.actions.decide import state_for
from theurgy.tables.model.state import TableState
from theurgy.tables.rulebook import Rulebook

InputKind = Literal["choice", "integer", "boolean", "id", "line", "text", "group"]


class ActionInput(Record):
    """One field of an action's body."""

    name: str
    label: str
    help: str | None = None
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
    initial: Annotated[str | None, about("A value to start from: `mortal`, `2`, `true`.")] = None
    fields: "tuple[ActionInput, ...] | None" = None


class LegalAction(Record):
    """One way to act now. Any choice of its required inputs, within their ranges, is accepted.

    An action may be listed several times, each with its own label and choices.
    """

    action: str
    label: str
    group: Annotated[Group, about("What kind of move it is, for laying out buttons.")]
    awaited: Annotated[bool, about("Whether the table is waiting for this move.")]
    rule: str | None = None
    inputs: tuple[ActionInput, ...]


_FACES = ActionInput(
    name="faces",
    label="Faces rolled",
    help="If this rolls dice: their faces. Sent with too few, it says what to roll.",
    kind="integer",
    required=False,
    many=True,
    min=1,
)


def legal_actions(rulebook: Rulebook, table: TableState, actor: Actor) -> Iterator[LegalAction]:
    on_a_die = Constraint(most=rulebook.game.largest_die)
    for action in rulebook.actions.values():
        if not action.who.includes(actor):
            continue
        state = state_for(action, table)
        try:
            action.guard(state, actor)
        except Problem:
            continue
        takes_faces = action.rolls and table.dice_mode == "entered"
        entered = (replace(_FACES, max=on_a_die.most),) if takes_faces else ()
        for offer in action.offers(state, actor):
            inputs = _inputs(action, {"faces": on_a_die, **offer.constraints}, "", actor.limits)
            if inputs is not None:
                yield LegalAction(
                    action=action.action,
                    label=offer.label or action.label,
                    group=action.group,
                    awaited=offer.awaited,
                    rule=action.rule,
                    inputs=inputs + entered,
                )


def _inputs(
    record: type[Record], constraints: Mapping[str, Constraint], prefix: str, limits: Limits
) -> tuple[ActionInput, ...] | None:
    """`None` if there is nothing to choose for a required one."""
    inputs = []
    for declared, inner, needs_constraint in _declared(record, limits):
        path = prefix + declared.name
        constraint = constraints.get(path)
        if constraint is None and needs_constraint:
            continue
        constrained = _constrained(declared, constraint) if constraint else declared
        if constrained and inner:
            fields = _inputs(inner, constraints, f"{path}__", limits)
            constrained = None if fields is None else replace(constrained, fields=fields)
        if constrained:
            inputs.append(constrained)
        elif declared.required or (constraint and constraint.required):
            return None
    return tuple(inputs)


def _constrained(declared: ActionInput, constraint: Constraint) -> ActionInput | None:
    least = declared.min if constraint.least is None else constraint.least
    most = min([n for n in (declared.max, constraint.most) if n is not None], default=None)
    if constraint.choices == () or (least is not None and most is not None and most < least):
        return None
    return replace(
        declared,
        kind="choice" if constraint.choices and declared.kind != "integer" else declared.kind,
        required=declared.required or constraint.required,
        choices=constraint.choices or declared.choices,
        min=least,
        max=most,
        step=constraint.step,
        initial=declared.initial if constraint.initial is None else _as_text(constraint.initial),
    )


@cache
def _declared(
    record: type[Record], limits: Limits
) -> list[tuple[ActionInput, type[Record] | None, bool]]:
    """Each input as its type alone has it, the record in it, and whether it is an optional id."""
    return [
        (
            _input(field, limits),
            (field.shape.item or field.shape).record,
            field.name.endswith(("_id", "_ids")) and not field.required,
        )
        for field in fields_of(record)
    ]


def _input(field: Field, limits: Limits) -> ActionInput:
    shape = field.shape.item or field.shape
    many, is_number = field.shape.kind == "list", shape.kind == "integer"
    return ActionInput(
        name=field.name,
        label=_words(field.name),
        help=field.shape.description,
        kind=_kind(shape),
        required=field.required,
        many=many,
        min_items=field.shape.least if many else None,
        max_items=field.shape.most if many else None,
        choices=tuple(Choice(value=word, label=_words(word)) for word in shape.words) or None,
        min=shape.least if is_number else None,
        max=shape.most if is_number else None,
        max_length=getattr(limits, shape.limit) if shape.limit else None,
        initial=_as_text(field.default),
    )


def _kind(shape: Shape) -> InputKind:
    match shape.kind:
        case "integer" | "boolean" as kind:
            return kind
        case "word":
            return "choice"
        case "record":
            return "group"
    return "id" if shape.pattern else "text" if shape.limit == "text_chars" else "line"


def _as_text(value: object) -> str | None:
    if isinstance(value, bool):
        return "true" if value else "false"
    return str(value) if isinstance(value, int | str) and value != "" else None


_SPELT = {"npc": "NPC", "tn": "TN", "gm": "GM"}


def _words(name: str) -> str:
    """`devotion_god_id` reads "Devotion god"."""
    stem = name.removesuffix("_id") if not name.endswith("_ids") else name[:-4] + "s"
    words = " ".join(_SPELT.get(word, word) for word in stem.split("_"))
    return words[:1].upper() + words[1:]
