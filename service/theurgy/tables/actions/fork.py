"""How a fork goes on from the log that it copied: its dice, its clock and its host's token."""

from datetime import datetime

from theurgy.core.records import replace
from theurgy.games.contract.actions import Who
from theurgy.tables.actions.base import Events, TableAction, TableActionContext
from theurgy.tables.actions.seeds import resume_seeds
from theurgy.tables.actions.table_clock import TEST_DICE, ClockSetBack
from theurgy.tables.model.state import DiceMode, TableEvent, TableState
from theurgy.tables.model.table_secrets import TopUp


class TableForked(TableEvent):
    """The log above is another table's, and the dice from here on are not from its seeds."""

    dice_mode: DiceMode

    def apply(self, state: TableState) -> TableState:
        return replace(state, dice_mode=self.dice_mode)


class Fork(TableAction):
    """It gives no event where the dice and the clock can go on as they were."""

    action = "fork"
    label = "Fork a table"
    who = Who.SERVICE

    seed: str | None = None
    script: tuple[int, ...] | None = None
    """If it is given, the fork's dice are scripted, whatever the original's were."""
    top_ups: tuple[TopUp, ...] = ()
    back_to: datetime | None = None
    """The table's time at this version, unless the original is still at it."""

    def perform(self, table: TableState, ctx: TableActionContext) -> Events:
        mode = table.dice_mode if self.script is None else "scripted"
        ctx.secrets = replace(
            ctx.secrets,
            script=self.script or (),
            script_start=table.faces_given,
            top_ups=self.top_ups,
        )
        ctx.grant_token(table.roster.host_id)
        events = [*resume_seeds(table, ctx, self.seed)]
        if events or mode != table.dice_mode:
            summary = f"{table.name} is forked at version {table.version}, with new {mode} dice"
            events.insert(0, TableForked(dice_mode=mode, summary=summary))
        has_deadline = any(job.due for job in ctx.game.scheduled_jobs(table.game))
        if has_deadline and mode in TEST_DICE and self.back_to:
            seconds = max(0, int((ctx.now - self.back_to).total_seconds()))
            events.append(ClockSetBack(seconds=seconds, summary="The clock goes back to this move"))
        return events
