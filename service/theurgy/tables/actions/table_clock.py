"""The test clock: a table's time is real time plus an offset that its log sets."""

from datetime import timedelta
from typing import Annotated

from theurgy.core.problems import BadField, Refusal
from theurgy.core.records import about, asked, replace, within
from theurgy.games.contract.actions import Who
from theurgy.games.contract.seats import Actor
from theurgy.tables.actions.base import Events, TableAction, TableActionContext
from theurgy.tables.model.state import TableEvent, TableState

TEST_DICE = ("seeded", "scripted")
"""The dice modes of the tables that have a test clock."""

_YEAR = 366 * 86_400
_LARGEST_OFFSET = 100 * _YEAR


class _ClockMoved(TableEvent):
    seconds: int

    def _moved(self, state: TableState, by: int) -> TableState:
        if state.dice_mode not in TEST_DICE or abs(state.clock_offset + by) > _LARGEST_OFFSET:
            raise ValueError("this table's clock cannot be moved so")
        return replace(state, clock_offset=state.clock_offset + by)


class ClockAdvanced(_ClockMoved):
    """The table's time jumps ahead."""

    def apply(self, state: TableState) -> TableState:
        return self._moved(state, self.seconds)


class ClockSetBack(_ClockMoved):
    """A fork goes back to the time of its version, so that its deadlines are still open."""

    def apply(self, state: TableState) -> TableState:
        return self._moved(state, -self.seconds)


class AdvanceClock(TableAction):
    """Move a seeded or scripted table's time ahead. It runs on from there.

    Each deadline that this passes is enforced before the answer, earliest first, in a version of
    its own.
    """

    action = "advance-clock"
    label = "Skip ahead in time"
    verb = "Skip ahead"
    help = "Move this test table's time on. Any time limit that passes takes effect."
    who = Who.HOST
    ends_absence = False
    example = {"seconds": 86_400}

    seconds: Annotated[int, within(1, _YEAR), about("How far ahead."), asked("Seconds")]

    @classmethod
    def guard(cls, state: TableState, actor: Actor) -> None:
        if state.dice_mode not in TEST_DICE:
            detail = (
                f"This table's dice are {state.dice_mode}, so it keeps real time. "
                "Use a table with seeded or scripted dice."
            )
            raise Refusal(None, "no_test_clock", detail)

    def perform(self, table: TableState, ctx: TableActionContext) -> Events:
        if table.clock_offset + self.seconds > _LARGEST_OFFSET:
            raise BadField("seconds", "A table's clock can be at most 100 years ahead.")
        summary = f"{ctx.actor.name} moves the clock ahead by {timedelta(seconds=self.seconds)}"
        return [ClockAdvanced(seconds=self.seconds, summary=summary)]
