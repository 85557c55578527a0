"""What a game gives the service. A new game fills in one `Game` and touches nothing else."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from types import ModuleType
from typing import Annotated, Any, Generic, Protocol, TypeVar

from theurgy.core.error_codes import ErrorCodes
from theurgy.core.records import Id, Record, about, asked, within
from theurgy.games.contract.actions import Action
from theurgy.games.contract.casts import Casts
from theurgy.games.contract.context import ActionContext
from theurgy.games.contract.events import Event
from theurgy.games.contract.metadata import MetadataKind
from theurgy.games.contract.offers import Named
from theurgy.games.contract.seats import Actor, Roster

S = TypeVar("S")
T = TypeVar("T")

DeadlineSeconds = Annotated[
    int,
    within(1, 30 * 86_400),
    about("Close by itself this many seconds from now."),
    asked("Time limit, in seconds", blank="No limit", rare=True),
]


class Options(Record, omit_defaults=False):
    """A table's house rules. Each has a default that is not `None`.

    They are stored in full, so a default that changes never changes a table that exists.
    """


class Waiting(Record):
    """A move that the table is waiting for. A seat may have several."""

    seat_id: Id
    reason: Annotated[str, about("In words, such as 'to narrate the sacrifice'.")]
    action: Annotated[
        str, about("The action that makes the move. The reason may name another that also does.")
    ]
    subject_id: Annotated[
        Id | None, about("What the move is with or on. `legal-actions` takes it with the action.")
    ] = None
    deadline: Annotated[datetime | None, about("When the table stops waiting by itself.")] = None


def wait_for(
    seat_id: str,
    reason: str,
    action: type[Action[Any]],
    subject_id: str | None = None,
    deadline: datetime | None = None,
) -> Waiting:
    return Waiting(
        seat_id=seat_id,
        reason=reason,
        action=action.action,
        subject_id=subject_id,
        deadline=deadline,
    )


class Speaker(Named, Protocol):
    """Someone in the story, such as a Hero, and the seat that holds them."""

    @property
    def seat_id(self) -> str | None: ...


@dataclass(frozen=True, slots=True)
class ScheduledJob:
    """Background work that the state calls for: a payout, or a deadline to enforce.

    It goes into the outbox in the commit that first lists it, and leaves in the one that no longer
    does. When it is due, the worker takes its action.
    """

    kind: str
    id: str
    action: Action[Any]
    due: datetime | None = None

    @property
    def key(self) -> str:
        return f"{self.kind}:{self.id}"


@dataclass(frozen=True, eq=False, kw_only=True)
class Game(Generic[S]):
    slug: str
    title: str
    topics: Sequence[ModuleType]
    """The modules whose actions, events and queries make up the game."""
    largest_die: int
    blank: S
    """The state before any event. States are never mutated: `apply` returns a new one."""
    view_type: type[Record]
    view: Callable[[S, Actor], Record]
    """The game as one seat may see it. Its fields join those that every table's view has."""

    gm_optional: bool = False
    subject_inputs: Mapping[str, str] = field(default_factory=dict)
    """The inputs whose choices are an action's `subject_ids`, and the kind that each names."""
    named: Sequence[Mapping[str, str]] = ()
    """The state's dicts of things with a `name`, by kind. Namesakes are numbered in each group."""
    session: Callable[[S], int | None] = lambda state: None
    """The number of the game session in play, to which every move of the group `play` is pinned."""
    options: type[Options] = Options
    begin: Callable[[Any], Sequence[Event[S]]] = lambda options: ()
    """The events that put a new table's options into its state."""
    casts: Casts[S] | None = None
    """Its starters, and how a new table copies another's cast."""
    waiting: Callable[[S, Actor], Iterable[Waiting]] = lambda state, actor: ()
    """Whom the table is waiting for, as far as this seat may know."""
    phase: Callable[[S], str] = lambda state: "play"
    """Where the game stands, as one word for a table's summary."""
    speakers: Callable[[S], Iterable[Speaker]] = lambda state: ()
    """Those whom `say` can speak as."""
    error_codes: ErrorCodes = field(default_factory=dict)
    """The codes of its own refusals, for the spec."""
    metadata_kinds: Sequence[MetadataKind[S]] = ()
    """What `set-metadata` can name, besides the table and its seats."""
    scheduled_jobs: Callable[[S], Iterable[ScheduledJob]] = lambda state: ()
    """It runs on every action, so it does not walk the whole state."""
    reserved_bytes: Callable[[S], int] = lambda state: 0
    """The most that the jobs which it owes, scheduled yet or not, can add to an export.

    The log keeps that much room, so that a full table can be paid. It runs on every action.
    """
    follow_up: Callable[[S, Sequence[Event[S]], ActionContext], Sequence[Event[S]]] = (
        lambda state, events, ctx: ()
    )
    """What follows by itself from an action's events, given the state after them.

    It runs on every action, and never refuses. One that it can roll dice after declares `rolls`.
    """
    reseat: Callable[[S, ActionContext], Sequence[Event[S]]] = lambda state, ctx: ()
    """What follows when a seat leaves, changes its role, goes away or comes back.

    `ctx` has the new roster. What a departed seat held goes to the GM, and a seat that is away
    keeps it. Nothing may go on waiting for either.
    """
    new_gm_warning: Callable[[S, Collection[str]], str | None] = lambda state, seat_ids: None
    """What `reseat` would do if one of these seats became the GM, to tell the player first."""
    reveal: Callable[[S, str], S] = lambda state, roll_id: state
    """The state once the secret roll with this id has been shown to all."""
    has_lost_secrets: Callable[[S, Actor, S, Actor], bool] = lambda then, was, now, actor: False
    """Whether `then` shows `was` a secret, the GM's notes apart, that `now` hides from `actor`."""
    audit: Callable[[S, Roster], Iterable[str]] = lambda state, roster: ()
    """What is impossible about a state, such as a negative pool. Imports must pass it."""


def declared_in(modules: Iterable[ModuleType], base: type[T]) -> list[type[T]]:
    """The public subclasses of `base` that these modules define, in order."""
    return [
        each
        for module in modules
        for name, each in vars(module).items()
        if isinstance(each, type)
        and issubclass(each, base)
        and each.__module__ == module.__name__
        and not name.startswith("_")
    ]
