"""What follows by itself from any move. Rules that can be open at once meet here."""

from collections.abc import Sequence

from theurgy.games.contract import ActionContext, Event, after
from theurgy.games.enemy_gods.gods.help_or_hinder import awaited_gods
from theurgy.games.enemy_gods.gods.miracle_roll import closing
from theurgy.games.enemy_gods.gods.shrine_dice import dice_arriving, dice_leaving
from theurgy.games.enemy_gods.state import Events, World
from theurgy.games.enemy_gods.story.very_start import very_start_ending


def follow_up(world: World, events: Sequence[Event[World]], ctx: ActionContext) -> Events:
    followed: Events = []
    # Shrines' dice go first, since they decide who can answer a miracle and who is protected.
    while step := (
        very_start_ending(world, events)
        or dice_leaving(world)
        or dice_arriving(world)
        or _window_closing(world, ctx)
    ):
        world = after(world, step)
        followed += step
    return followed


def _window_closing(world: World, ctx: ActionContext) -> Events:
    """No window waits for nobody (EG-12)."""
    if world.miracle and not awaited_gods(world, ctx.actor.roster):
        return closing(world, ctx, world.miracle)
    return []
