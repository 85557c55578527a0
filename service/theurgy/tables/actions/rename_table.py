"""Giving the table another name."""

from collections.abc import Iterable
from typing import Annotated

from theurgy.core.records import Name, asked, replace
from theurgy.games.contract.actions import Who
from theurgy.games.contract.changes import Changed, changes
from theurgy.games.contract.offers import Offer
from theurgy.games.contract.seats import Actor
from theurgy.tables.actions.base import Events, TableAction, TableActionContext
from theurgy.tables.model.state import TableState, UndoableTableEvent


class TableRenamed(UndoableTableEvent):
    """The table has a new name."""

    name: str
    changed: Changed

    def apply(self, state: TableState) -> TableState:
        return replace(state, name=self.name)

    def revert(self, state: TableState) -> TableState:
        return replace(state, name=self.changed[0].old or "") if self.changed else state


class RenameTable(TableAction):
    """Change what the table is called."""

    action = "rename-table"
    label = "Rename the table"
    verb = "Rename"
    help = "Change what the table is called."
    edits = True
    who = Who.HOST_OR_GM
    example = {"name": "Saturday"}

    name: Annotated[Name, asked("Name")]

    @classmethod
    def offers(cls, state: TableState, actor: Actor) -> Iterable[Offer]:
        return [Offer().showing(name=state.name)]

    def perform(self, table: TableState, ctx: TableActionContext) -> Events:
        summary = f"{ctx.actor.name} renames {table.name} to {self.name}"
        changed = changes(table, name=self.name)
        return [TableRenamed(summary=summary, name=self.name, changed=changed)]
