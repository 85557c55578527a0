"""What a seat can do now, in enough detail to draw a form for it."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Annotated, Any, Literal

from theurgy.games.actions import Action, Group
from theurgy.games.offers import OMIT, Choice, Narrowing, Offer
from theurgy.games.seats import Actor
from theurgy.limits import Limits
from theurgy.problems import Problem
from theurgy.records import Record, about
from theurgy.shapes import Field, Shape, fields_of
from theurgy.tables.moves import state_for
from theurgy.tables.rulebook import Rulebook
from theurgy.tables.state import Table

InputKind = Literal["choice", "integer", "boolean", "id", "line", "text", "group"]

_ANYTHING = Narrowing()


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


class _NothingToChoose(Exception):
    pass


def legal_actions(rulebook: Rulebook, table: Table, actor: Actor) -> Iterator[LegalAction]:
    for action in rulebook.actions.values():
        if not action.who.includes(actor):
            continue
        state = state_for(action, table)
        try:
            action.guard(state, actor)
        except Problem:
            continue
        for offer in action.offers(state, actor):
            try:
                yield _legal_action(action, offer, table, rulebook, actor.limits)
            except _NothingToChoose:
                continue


def _legal_action(
    action: type[Action[Any]], offer: Offer, table: Table, rulebook: Rulebook, limits: Limits
) -> LegalAction:
    faces = {"faces": Narrowing(most=rulebook.game.largest_die)}
    inputs = _inputs(action, {**faces, **offer.narrowings}, "", limits)
    return LegalAction(
        action=action.action,
        label=offer.label or action.label,
        group=action.group,
        awaited=offer.awaited,
        rule=action.rule,
        inputs=(*inputs, _FACES) if action.rolls and table.dice_mode == "entered" else inputs,
    )


def _inputs(
    record: type[Record], narrowings: Mapping[str, Narrowing], prefix: str, limits: Limits
) -> tuple[ActionInput, ...]:
    inputs = []
    for field in fields_of(record):
        path = prefix + field.name
        names_something = field.name.endswith(("_id", "_ids")) and not field.required
        narrowing = narrowings.get(path, OMIT if names_something else _ANYTHING)
        try:
            inputs.append(_input(field, narrowing, narrowings, path, limits))
        except _NothingToChoose:
            if field.required or narrowing.required:
                raise
    return tuple(inputs)


def _input(
    field: Field,
    narrowing: Narrowing,
    narrowings: Mapping[str, Narrowing],
    path: str,
    limits: Limits,
) -> ActionInput:
    shape = field.shape.item or field.shape
    many = field.shape.kind == "list"
    if shape.kind == "integer":
        least = shape.least if narrowing.least is None else narrowing.least
        most = min((n for n in (shape.most, narrowing.most) if n is not None), default=None)
        narrowing = replace(narrowing, least=least, most=most)
    if narrowing.is_empty:
        raise _NothingToChoose
    choices = narrowing.choices or tuple(Choice(value=w, label=_words(w)) for w in shape.words)
    initial = field.default if narrowing.initial is None else narrowing.initial
    return ActionInput(
        name=field.name,
        label=_words(field.name),
        help=field.shape.description,
        kind="choice" if choices and shape.kind != "integer" else _kind(shape),
        required=field.required or narrowing.required,
        many=many,
        min_items=field.shape.least if many else None,
        max_items=field.shape.most if many else None,
        choices=choices or None,
        min=narrowing.least,
        max=narrowing.most,
        step=narrowing.step,
        max_length=getattr(limits, shape.limit) if shape.limit else None,
        initial=_as_text(initial),
        fields=_inputs(shape.record, narrowings, f"{path}__", limits) if shape.record else None,
    )


def _kind(shape: Shape) -> InputKind:
    match shape.kind:
        case "integer" | "boolean" as kind:
            return kind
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
