"""The declaration of an action. Its route, its OpenAPI operation and its legality come from it."""

from collections.abc import Iterable, Mapping, Sequence
from enum import Enum
from typing import Any, ClassVar, Generic, Literal, TypeVar

from theurgy.core.problems import NotYours
from theurgy.core.records import Record
from theurgy.games.contract.context import ActionContext
from theurgy.games.contract.events import Event
from theurgy.games.contract.offers import Offer
from theurgy.games.contract.seats import Actor
from theurgy.games.contract.terms import Terms

S = TypeVar("S")

Group = Literal["play", "setup", "flow", "correction", "table"]


class Who(Enum):
    """Who may take an action. The value finishes the sentence "Only … can"."""

    ANY_SEAT = "someone with a seat"
    PARTICIPANT = "a player or the GM"
    PLAYER = "a player"
    GM = "the GM"
    """Or the host, at a table with no GM."""
    HOST = "the host"
    HOST_OR_GM = "the host or the GM"
    SERVICE = "the service"
    """A scheduled job's action. It has no route."""

    def includes(self, actor: Actor) -> bool:
        if actor.seat is None:
            return self is Who.SERVICE
        match self:
            case Who.PARTICIPANT:
                return actor.seat.plays or actor.acts_as_gm
            case Who.PLAYER:
                return actor.is_player
            case Who.GM:
                return actor.acts_as_gm
            case Who.HOST:
                return actor.is_host
            case Who.HOST_OR_GM:
                return actor.is_host or actor.acts_as_gm
        return self is Who.ANY_SEAT


class Action(Record, Generic[S]):
    """A move on a state of type `S`. The fields are its input, and the docstring describes it."""

    action: ClassVar[str]
    """Its name in the URL."""
    label: ClassVar[str]
    """Its form's title, and its summary in `openapi.yaml`."""
    verb: ClassVar[str] = ""
    """The word or two on its button."""
    help: ClassVar[str] = ""
    """What it does, for a player. The docstring is for a programmer."""
    edits: ClassVar[bool] = False
    """Whether it changes present values, which its offers give with `Offer.showing`."""
    upkeep: ClassVar[bool] = False
    """Whether it looks after the table and does not play the game. Every edit does."""
    rule: ClassVar[str | None] = None
    who: ClassVar[Who] = Who.PARTICIPANT
    group: ClassVar[Group] = "play"
    """`setup` adds characters and places, `flow` opens and closes game sessions, scenes and
    stories, and `correction` edits the state outside the rules."""
    example: ClassVar[Mapping[str, Any]] = {}
    """A body for `openapi.yaml`. A test plays every example."""
    rolls: ClassVar[bool] = False
    """Whether it can roll dice, and so takes `faces` at a table that enters its own."""
    largest_die: ClassVar[int | None] = None
    """Set if it can roll a die larger than any of the game's."""
    batchable: ClassVar[bool] = True
    """False where its response has a field that a batch's response lacks."""
    when_full: ClassVar[bool] = False
    """Whether it is still accepted once the table's log is full."""
    adds_to_state: ClassVar[bool] = False
    """Whether it adds something that lasts, and so is refused once the state is at its limit."""
    queued: ClassVar[str | None] = None
    """For an action that the worker finishes: the event field that its 202 response repeats."""
    warning: ClassVar[str | None] = None
    """A consequence to tell the player of first, in a player's words."""
    real_dice_warning: ClassVar[str | None] = None
    """One that is added at a table that enters its own dice."""
    audience: ClassVar[str | None] = None
    """Who will see it, where that is not simply everyone."""
    irreversible: ClassVar[bool] = False
    """Whether it has an effect that `undo` cannot take back."""

    @classmethod
    def guard(cls, state: S, actor: Actor) -> None:
        """Raise a `Problem` if no input could succeed now. It runs before `decide` and `offers`."""

    @classmethod
    def offers(cls, state: S, actor: Actor) -> Iterable[Offer]:
        """The ways in which this seat could take the action. With no offer, it is not legal now."""
        return [Offer()]

    @classmethod
    def outline(cls, state: S, actor: Actor) -> Iterable[Offer]:
        """For the brief view: offers that name the same things as `offers`, in any pairing.

        Override it where `offers` multiplies one list by another.
        """
        return cls.offers(state, actor)

    @classmethod
    def offers_on(cls, state: S, actor: Actor, subject_id: str) -> Iterable[Offer]:
        """At least the offers that can name this subject. Override it to skip the others early."""
        return cls.offers(state, actor)

    @classmethod
    def terms(cls, state: S, offer: Offer) -> Terms:
        """Override it for a price, or a warning that depends on the state. Brief views skip it."""
        return Terms(warning=cls.warning, irreversible=cls.irreversible)

    def decide(self, state: S, ctx: ActionContext) -> Sequence[Event[S]]:
        """What happens, as one event or more, or a `Problem` that says why not."""
        raise NotImplementedError

    @classmethod
    def check_allowed(cls, state: S, actor: Actor) -> None:
        """Raise a `Problem` unless `who` and `guard` both let this seat act."""
        if not cls.who.includes(actor):
            raise cls.only_for(cls.who)
        cls.guard(state, actor)

    @classmethod
    def only_for(cls, who: Who) -> NotYours:
        detail = f"Only {who.value} can {cls.action}. Ask them to."
        return NotYours(cls.rule, detail, message=f"Only {who.value} can do that. Ask them to.")
