"""What a seat can do now: in brief, or in enough detail to draw a form."""

from collections.abc import Callable, Iterator
from functools import cache
from operator import attrgetter
from typing import Annotated, Any, Literal

from theurgy.core.problems import Problem
from theurgy.core.records import Id, Record, about, replace
from theurgy.core.shapes import fields_of
from theurgy.games.contract.actions import Action, Group
from theurgy.games.contract.game import Game
from theurgy.games.contract.offers import Constraint, Offer
from theurgy.games.contract.seats import Actor
from theurgy.games.contract.terms import Price, Terms, sentences
from theurgy.tables.actions.base import TableAction
from theurgy.tables.actions.decide import state_for
from theurgy.tables.model.namesakes import told_apart
from theurgy.tables.model.state import TableState
from theurgy.tables.read.action_inputs import (
    ActionInput,
    faces_input,
    inputs_of,
    is_possible,
    session_input,
)

AnyAction = type[Action[Any]]

_value = attrgetter("value")


class Pin(Record):
    """A `pinned` input, and its value as text."""

    name: str
    value: str


class Term(Record):
    """Something to tell the player before the move is sent."""

    key: Annotated[str, about("The same under any wording, and unique in its entry.")]
    kind: Annotated[
        Literal["price", "effect", "audience", "warning"],
        about("`effect` is what the move buys, and `audience` is who will see it."),
    ]
    text: str


class LegalAction(Record):
    """One way to act now. Any choice of its required inputs, within their ranges, is accepted.

    An action may be listed several times, each with its own label and choices. The brief view lists
    it once, with no inputs, and `legal-actions` gives those.
    """

    action: str
    key: Annotated[
        str | None,
        about("Not in the brief view. The same for the same offer, and unique in its answer."),
    ] = None
    label: str
    verb: Annotated[str | None, about("For its button. If absent, use `label`.")] = None
    help: Annotated[str | None, about("Not in the brief view. What it does, for a player.")] = None
    way: Annotated[str | None, about("What sets it apart from the move's other entries.")] = None
    edit: Annotated[
        bool | None, about("Not in the brief view. True if each `initial` is a present value.")
    ] = None
    upkeep: Annotated[
        bool | None,
        about("True if it does not play the game. Nor do the groups `correction` and `table`."),
    ] = None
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
    subject_kinds: Annotated[
        dict[str, str] | None,
        about("For those of `subject_ids` that two things share: the one kind that is meant."),
    ] = None
    other_ids: Annotated[
        tuple[Id, ...] | None,
        about("In the brief view: what else it can act on, such as a curse, a roll or a seat."),
    ] = None
    pins: Annotated[
        tuple[Pin, ...] | None,
        about("In the brief view: the pinned inputs of all its entries. `undo` lists none."),
    ] = None
    terms: Annotated[
        tuple[Term, ...] | None,
        about("Not in the brief view. All that is to be shown first, `price` and `warning` too."),
    ] = None
    price: Annotated[Price | None, about("Not in the brief view. Show it first.")] = None
    warning: Annotated[
        str | None, about("Not in the brief view. A consequence to tell the player of first.")
    ] = None
    irreversible: Annotated[
        bool | None, about("Not in the brief view. True if `undo` may be unable to take it back.")
    ] = None


def brief_entry(
    game: Game[Any], action: AnyAction, state: Any, actor: Actor, in_game: Any = None
) -> LegalAction | None:
    """An action's one entry in the brief view, if the seat can take it.

    `in_game` stands in for a table's `game`, so that what is read of each can be tracked apart.
    """
    if not _passes_guard(action, state, actor):
        return None
    subject_inputs, other_inputs = _id_inputs(game, action)
    subjects: dict[str, str] = {}
    others: dict[str, None] = {}
    pins: dict[Pin, None] = {}
    is_open = awaited = False
    for offer in action.outline(state, actor):
        if is_possible(action, offer, actor.limits):
            is_open, awaited = True, awaited or offer.awaited
            for name, constraint in offer.constraints.items():
                if constraint.pinned:
                    pins[Pin(name=name, value=str(constraint.initial))] = None
                elif constraint.choices and name in subject_inputs:
                    kind = game.subject_inputs[name]
                    for choice in constraint.choices:
                        is_one_kind = subjects.get(choice.value, kind) == kind
                        subjects[choice.value] = kind if is_one_kind else ""
                elif constraint.choices and name in other_inputs:
                    others |= dict.fromkeys(map(_value, constraint.choices))
    if not is_open:
        return None
    if action.group == "play":
        if in_game is None:
            in_game = state.game if issubclass(action, TableAction) else state
        if (session := game.session(in_game)) is not None:
            pins[Pin(name="session_number", value=str(session))] = None
    entry = _bare_entry(action, awaited and not actor.is_app)
    if not (subjects or others or pins):
        return entry
    return replace(
        entry,
        subject_ids=tuple(subjects),
        subject_kinds=(subjects and _shared_ids(game, state, subjects)) or None,
        other_ids=tuple(others) or None,
        pins=tuple(pins) or None,
    )


def _shared_ids(game: Game[Any], state: Any, subjects: dict[str, str]) -> dict[str, str]:
    """The kinds of those subjects whose id also names a thing of another kind."""
    shared: dict[str, str] = {}
    for group in game.named:
        for other, field in group.items():
            if unlike := [id_ for id_, kind in subjects.items() if kind not in ("", other)]:
                things = getattr(state, field, ())
                shared |= {id_: subjects[id_] for id_ in unlike if id_ in things}
    return shared


@cache
def _bare_entry(action: AnyAction, awaited: bool) -> LegalAction:
    """Most entries name nothing, so thousands of streams can hold the same one."""
    is_upkeep = (action.upkeep or action.edits) and action.group not in ("correction", "table")
    return LegalAction(
        action=action.action,
        label=action.label,
        verb=None if action.verb == action.label else action.verb or None,
        upkeep=is_upkeep or None,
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
    subject_kind: str | None = None,
) -> Iterator[LegalAction]:
    keys: set[str] = set()
    for offer, numbered, inputs in open_offers(
        game, action, table, actor, subject_id, subject_kind
    ):
        terms = action.terms(state_for(action, numbered), offer)
        told = tuple(_terms(game, action, numbered, offer, terms))
        warnings = (t.text for t in told if t.kind == "warning" and t is not _IRREVERSIBLE)
        yield replace(
            _bare_entry(action, offer.awaited and not actor.is_app),
            key=_new_key(action, offer, keys),
            label=offer.label or action.label,
            verb=offer.verb or action.verb or action.label,
            help=action.help or None,
            way=offer.way,
            edit=action.edits or None,
            inputs=inputs(offer),
            subject_ids=None,
            terms=told or None,
            price=terms.price,
            warning=sentences(warnings),
            irreversible=terms.irreversible or None,
        )


def open_offers(
    game: Game[Any],
    action: AnyAction,
    table: TableState,
    actor: Actor,
    subject_id: str | None = None,
    subject_kind: str | None = None,
) -> Iterator[tuple[Offer, TableState, Callable[[Offer], tuple[ActionInput, ...]]]]:
    """Each entry's offer, the table with namesakes numbered, and what draws an offer's inputs."""
    if not _passes_guard(action, state_for(action, table), actor):
        return
    table, actor, stored_names = told_apart(game, table, actor)
    state = state_for(action, table)
    if subject_id is None:
        offers = action.offers(state, actor)
    else:
        offers = _narrowed(game, action, state, actor, subject_id, subject_kind)
    common = {"faces": Constraint(most=game.largest_die)}
    if issubclass(action, TableAction):
        common |= action.game_constraints(game, table, actor)

    def inputs(offer: Offer) -> tuple[ActionInput, ...]:
        needs_subject = action.edits and not offer.is_filled_in
        own = inputs_of(action, common | offer.constraints, actor.limits)
        drawn = [_finished(game, each, stored_names, needs_subject) for each in own]
        if action.group == "play" and (session := game.session(table.game)) is not None:
            drawn.append(session_input(session))
        if action.rolls and table.dice_mode == "entered":
            drawn.append(faces_input(action.largest_die or game.largest_die))
        return tuple(drawn)

    for offer in offers:
        if is_possible(action, offer, actor.limits):
            yield offer, table, inputs


_IRREVERSIBLE = Term(key="irreversible", kind="warning", text="This cannot be undone.")


def _terms(
    game: Game[Any], action: AnyAction, table: TableState, offer: Offer, terms: Terms
) -> Iterator[Term]:
    if terms.price:
        yield Term(key="price", kind="price", text=terms.price.text)
    if terms.effect:
        yield Term(key="effect", kind="effect", text=terms.effect)
    if audience := terms.audience or action.audience:
        yield Term(key="audience", kind="audience", text=audience)
    warnings = {
        "in_the_game": issubclass(action, TableAction) and action.game_warning(game, table, offer),
        action.action: terms.warning,
        **terms.warnings,
        "real_dice": table.dice_mode == "entered" and action.real_dice_warning,
    }
    yield from (Term(key=key, kind="warning", text=text) for key, text in warnings.items() if text)
    if terms.irreversible:
        yield _IRREVERSIBLE


def _finished(
    game: Game[Any], each: ActionInput, stored_names: dict[str, str], needs_subject: bool
) -> ActionInput:
    if each.name == "name" and each.initial in stored_names:
        return replace(each, initial=stored_names[each.initial])
    if not each.name.endswith("_id") or each.pinned:
        return each
    reload = needs_subject and each.required and bool(each.choices) and not each.fixed
    return replace(each, refers_to=game.subject_inputs.get(each.name), reload=reload or None)


def _new_key(action: AnyAction, offer: Offer, taken: set[str]) -> str:
    """The action, and what sets the offer apart."""
    parts = [
        f"{name.removesuffix('_id')}-{each.choices[0].value}"
        for name, each in sorted(offer.constraints.items())
        if each.choices and (each.fixed or each.keyed)
    ]
    key = "__".join(filter(None, [action.action, *parts, offer.key]))
    while key in taken:  # A chosen id can hold the separator, and so spell another's key.
        key += "__again"
    taken.add(key)
    return key


def _passes_guard(action: AnyAction, state: Any, actor: Actor) -> bool:
    if not action.who.includes(actor):
        return False
    try:
        action.guard(state, actor)
    except Problem:
        return False
    return True


def _narrowed(
    game: Game[Any], action: AnyAction, state: Any, actor: Actor, subject_id: str, kind: str | None
) -> Iterator[Offer]:
    """The offers in which an input can name the subject, with it as that input's only choice."""
    subject_inputs, other_inputs = _id_inputs(game, action)
    for offer in action.offers_on(state, actor, subject_id):
        needed = (n for n, c in offer.constraints.items() if c.required and not c.pinned)
        for name in dict.fromkeys((*subject_inputs, *other_inputs, *needed)):
            if not name.endswith("_id"):
                continue
            if kind and game.subject_inputs.get(name, kind) != kind:
                continue
            constraint = offer.constraints.get(name)
            choices = constraint.choices or () if constraint else ()
            if constraint and action.edits and constraint.initial is not None:
                continue  # It holds a present value, such as a Hero's patron, and not the subject.
            if constraint and (chosen := [each for each in choices if each.value == subject_id]):
                fixed = replace(constraint, choices=tuple(chosen), required=True, fixed=True)
                yield offer.constrained(name, fixed)


@cache
def _id_inputs(game: Game[Any], action: AnyAction) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The inputs that name a subject, and the required ones that name anything else."""
    fields = [field for field in fields_of(action) if field.name.endswith("_id")]
    subjects = tuple(field.name for field in fields if field.name in game.subject_inputs)
    return subjects, tuple(f.name for f in fields if f.required and f.name not in subjects)
