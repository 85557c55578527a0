"""The declaration of a query: a read of a table, such as the odds of a roll."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, Generic, TypeVar

from theurgy.core.records import Record
from theurgy.games.contract.events import Event
from theurgy.games.contract.seats import Actor

S = TypeVar("S")

ReadEvents = Callable[[int], Sequence[Event[Any]]]
"""Reads the events of one version from the log, for facts that the state no longer holds."""


class Query(Record, Generic[S]):
    """A GET under the table's URL.

    Its fields, which are scalars or lists of them, come from the path and the query string.
    """

    path: ClassVar[str]
    """Such as `odds/roll` or `payouts/{payout_id}`."""
    name: ClassVar[str]
    """Its operation's name, such as `get-roll-odds`."""
    label: ClassVar[str]
    answers: ClassVar[type[Record]]
    example: ClassVar[Mapping[str, Any]] = {}

    def answer(self, state: S, actor: Actor, read_events: ReadEvents) -> Record:
        raise NotImplementedError
