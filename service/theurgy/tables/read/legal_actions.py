"""What a seat can do now: in brief, or in enough detail to draw a form."""

from collections.abc import Iterator
from functools import cache
from typing import Annotated, Any

from theurgy.core.problems import Problem
from theurgy.core.records import Id, Record, about, replace
from theurgy.core.shapes import fields_of
from theurgy.games.contract.actions import Action, Group
from theurgy.games.contract.game import Game
from theurgy.games.contract.offers import Constraint, Offer
from theurgy.games.contract.seats import Actor
from theurgy.games.contract.terms import Price, sentences
from theurgy.tables.actions.base import TableAction
from theurgy.tables.actions.decide import state_for
from theurgy.tables.model.state import TableState
from theurgy.tables.read.action_inputs import ActionInput, faces_input, inputs_of, is_possible

AnyAction = type[Action[Any]]


class Pin(Record):
    """A `pinned` input, and its value as text."""

    name: str
    value: str


class LegalAction(Record):
    """One way to act now. Any choice of its required inputs, within their ranges, is accepted.

    An action may be listed several times, each with its own label and choices. The brief view lists
    it once, with no inputs, and `legal-actions` gives those.
    """

    action: str
    label: str
    group: Annotated[Group, about("What kind of move it is, for laying out buttons.")]
    awaited: Annotated[bool, about("Whether the table is waiting for this move.")]
    rule: str | None = None
    inputs: tuple[ActionInput, ...]
    subject_ids: Annotated[
        tuple[Id, ...] | None,
        about(
            "In the brief view: the Gods, Heroes, characters, votes or places that it can act "
            "with or on."
        ),
    ] = None
    other_ids: Annotated[
        tuple[Id, ...] | None,
        about("In the brief view: what else it can act on, such as a curse, a roll or a seat."),
    ] = None
    pins: Annotated[
        tuple[Pin, ...] | None,
        about("In the brief view: the pinned inputs of all its entries. `undo` lists none."),
    ] = None
    price: Annotated[Price | None, about("Not in the brief view. Show it first.")] = None
    warning: Annotated[
        str | None, about("Not in the brief view. A consequence to tell the player of first.")
    ] = None
    irreversible: Annotated[
        bool | None, about("Not in the brief view. True if `undo` may be unable to take it back.")
    ] = None


def brief_entry(game: Game[Any], action: AnyAction, state: Any, actor: Actor) -> LegalAction | None:
    """An action's one entry in the brief view, if the seat can take it."""
    if not _passes_guard(action, state, actor):
        return None
    subject_inputs, other_inputs = _id_inputs(game, action)
    subjects: dict[str, None] = {}
    others: dict[str, None] = {}
    pins: dict[Pin, None] = {}
    is_open = awaited = False
    for offer in action.outline(state, actor):
        if is_possible(action, offer, actor.limits):
            is_open, awaited = True, awaited or offer.awaited
            for name, constraint in offer.constraints.items():
                if constraint.pinned:
                    pins[Pin(name=name, value=str(constraint.initial))] = None
                elif constraint.choices and (name in subject_inputs or name in other_inputs):
                    ids = subjects if name in subject_inputs else others
                    ids |= {choice.value: None for choice in constraint.choices}
    if not is_open:
        return None
    entry = _bare_entry(action, awaited and not actor.is_app)
    if not (subjects or others or pins):
        return entry
    return replace(
        entry,
        subject_ids=tuple(subjects),
        other_ids=tuple(others) or None,
        pins=tuple(pins) or None,
    )


@cache
def _bare_entry(action: AnyAction, awaited: bool) -> LegalAction:
    """Most entries name nothing, so thousands of streams can hold the same one."""
    return LegalAction(
        action=action.action,
        label=action.label,
        group=action.group,
        awaited=awaited,
        rule=action.rule,
        inputs=(),
        subject_ids=(),
    )


def full_entries(
    game: Game[Any],
    action: AnyAction,
    table: TableState,
    actor: Actor,
    subject_id: str | None = None,
) -> Iterator[LegalAction]:
    state = state_for(action, table)
    if not _passes_guard(action, state, actor):
        return
    if subject_id is None:
        offers = action.offers(state, actor)
    else:
        offers = _narrowed(game, action, state, actor, subject_id)
    common = {"faces": Constraint(most=game.largest_die)}
    if issubclass(action, TableAction):
        common |= action.game_constraints(game, table, actor)
    takes_faces = action.rolls and table.dice_mode == "entered"
    faces = (faces_input(action.largest_die or game.largest_die),) if takes_faces else ()
    for offer in offers:
        if is_possible(action, offer, actor.limits):
            terms = action.terms(state, offer)
            warning = terms.warning
            if issubclass(action, TableAction):
                warning = sentences([action.game_warning(game, table, offer), warning])
            yield LegalAction(
                action=action.action,
                label=offer.label or action.label,
                group=action.group,
                awaited=offer.awaited and not actor.is_app,
                rule=action.rule,
                inputs=inputs_of(action, common | offer.constraints, actor.limits) + faces,
                price=terms.price,
                warning=warning,
                irreversible=terms.irreversible or None,
            )


def _passes_guard(action: AnyAction, state: Any, actor: Actor) -> bool:
    if not action.who.includes(actor):
        return False
    try:
        action.guard(state, actor)
    except Problem:
        return False
    return True


def _narrowed(
    game: Game[Any], action: AnyAction, state: Any, actor: Actor, subject_id: str
) -> Iterator[Offer]:
    """The offers in which an input can name the subject, with it as that input's only choice."""
    subject_inputs, other_inputs = _id_inputs(game, action)
    for offer in action.offers_on(state, actor, subject_id):
        for name in (*subject_inputs, *other_inputs):
            constraint = offer.constraints.get(name)
            choices = constraint.choices or () if constraint else ()
            if constraint and (chosen := [each for each in choices if each.value == subject_id]):
                fixed = {name: replace(constraint, choices=tuple(chosen), required=True)}
                yield Offer(offer.label, awaited=offer.awaited, **offer.constraints | fixed)


@cache
def _id_inputs(game: Game[Any], action: AnyAction) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The inputs that name a subject, and the required ones that name anything else."""
    fields = [field for field in fields_of(action) if field.name.endswith("_id")]
    subjects = tuple(field.name for field in fields if field.name in game.subject_inputs)
    return subjects, tuple(f.name for f in fields if f.required and f.name not in subjects)
