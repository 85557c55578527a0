"""What a game declares so that a table can begin with a cast: a starter's, or another table's."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Generic, TypeVar

from theurgy.core.records import Id, Record, about
from theurgy.games.contract.actions import Action
from theurgy.games.contract.context import ActionContext
from theurgy.games.contract.events import Event
from theurgy.games.contract.seats import Actor

S = TypeVar("S")


class StarterPart(Record):
    """A part that a starter has ready for one player."""

    id: Annotated[Id, about("What `pick-part` takes as `part_id`.")]
    name: str
    description: str


class Starter(Record):
    """A ready set-up, from which a new table can start play at once."""

    id: Annotated[Id, about("What a create takes as `starter`.")]
    name: str
    description: Annotated[str, about("The premise, in a few sentences.")]
    parts: tuple[StarterPart, ...]


@dataclass(frozen=True)
class Setup(Generic[S]):
    """How a starter is put on a table."""

    starter: Starter
    actions: Sequence[Action[S]]
    """Taken as the host, so that they follow the table's options and the service's limits."""
    parts_readied: Sequence[Event[S]]


@dataclass(frozen=True, kw_only=True)
class Casts(Generic[S]):
    setups: Sequence[Setup[S]]
    options_of: Callable[[S], Any]
    copy: Callable[[S, Actor, ActionContext], Sequence[Event[S]]]
    """The events that give a new table this state's cast, as far as that seat may see it."""
