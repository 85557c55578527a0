"""What every correction has: a reason, and a record of what changed."""

from typing import Annotated

from theurgy.core.records import Name, about, asked
from theurgy.games.contract import Action, Event, Who
from theurgy.games.contract.changes import Changed
from theurgy.games.divine_right.state import State


class Correction(Action[State]):
    who = Who.GM
    group = "correction"

    reason: Annotated[Name, about("Why. The log shows it."), asked("Reason", "The story shows it.")]


class Corrected(Event[State]):
    changed: Changed
    reason: str

    is_bookkeeping = True
