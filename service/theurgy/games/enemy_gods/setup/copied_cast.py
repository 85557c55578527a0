"""A new table takes another's Gods, Heroes and places, as they stand between game sessions."""

from collections.abc import Iterator
from typing import Annotated, TypeVar

from theurgy.core.records import Record, about, replace
from theurgy.games.contract import ActionContext, Actor, Event, Roster, counted
from theurgy.games.contract.changes import change
from theurgy.games.contract.ids import by_id
from theurgy.games.enemy_gods.setup.notes import NotesWritten
from theurgy.games.enemy_gods.sheets import Divinity, God, Hero, LedgerLine, StorySeconds
from theurgy.games.enemy_gods.state import Events, Moment, Place, Shrine, World, notes_key

Sheet = TypeVar("Sheet", God, Hero)

EARLIER_PAYOUT = "payout-0"
"""Stands for every payout at the table that was copied. A table's own are numbered from 1."""


class Cast(Record):
    """What a table takes from another."""

    gods: tuple[God, ...]
    heroes: Annotated[tuple[Hero, ...], about("With the NPCs.")]
    places: tuple[Place, ...]
    shrines: tuple[Shrine, ...]
    moments: tuple[Moment, ...]
    laws: str
    notes: str
    story_seconds: Annotated[StorySeconds, about("Poisons are timed by it.")]


class CastCopied(Event[World]):
    """A new table takes another's cast."""

    copied_cast: Cast

    def apply(self, state: World) -> World:
        if state.gods or state.heroes or state.places:
            raise ValueError("Only a new table takes a cast.")
        return replace(
            state,
            gods=by_id(self.copied_cast.gods),
            heroes=by_id(self.copied_cast.heroes),
            places=by_id(self.copied_cast.places),
            shrines=by_id(self.copied_cast.shrines),
            moments=by_id(self.copied_cast.moments),
            paid_versions={EARLIER_PAYOUT: 1},
            laws=self.copied_cast.laws,
            notes=self.copied_cast.notes,
            story_seconds=self.copied_cast.story_seconds,
        )


def copy_cast(source: World, reader: Actor, ctx: ActionContext) -> Events:
    parts = _part_ids(source, reader.roster, ctx)
    # Those who have died or ascended matter only for their Moments, on which Shrines stand.
    remembered = {moment.hero_id for moment in source.moments.values()}
    heroes = (each for each in source.heroes.values() if each.is_alive or each.id in remembered)
    cast = Cast(
        gods=tuple(_unseated(_with_earned_dice(god), parts) for god in source.gods.values()),
        heroes=tuple(_unseated(_at_rest(hero), parts) for hero in heroes),
        places=tuple(source.places.values()),
        shrines=tuple(_standing(each, source, ctx) for each in source.shrines.values()),
        moments=tuple(
            replace(each, roll_id=None, payout_id=EARLIER_PAYOUT if each.paid else None)
            for each in source.moments.values()
        ),
        laws=source.laws,
        notes=source.notes,
        story_seconds=source.story_seconds,
    )
    gods, living = counted(len(cast.gods), "God"), len(source.living_heroes)
    summary = f"{gods} and {counted(living, 'Hero', 'Heroes')} come from another table"
    gm_notes = _gm_notes(source, cast) if reader.acts_as_gm else ()
    return [CastCopied(summary=summary, copied_cast=cast), *gm_notes]


def _gm_notes(source: World, cast: Cast) -> Iterator[NotesWritten]:
    things: list[God | Hero | Place | None] = [None, *cast.gods, *cast.heroes, *cast.places]
    for thing in things:
        if text := source.gm_notes.get(notes_key(thing)):
            yield NotesWritten(
                summary=f"The GM's notes on {thing.name if thing else 'the table'} are copied",
                audience=(),
                changed=change("gm_notes", None, text),
                god_id=thing.id if isinstance(thing, God) else None,
                hero_id=thing.id if isinstance(thing, Hero) else None,
                place_id=thing.id if isinstance(thing, Place) else None,
            )


def _standing(shrine: Shrine, source: World, ctx: ActionContext) -> Shrine:
    """The id of a Moment that was removed is replaced, since a new Moment could be given it."""
    if shrine.moment_id not in source.moments:
        shrine = replace(shrine, moment_id=ctx.new_id("moment", taken=source.moments))
    return shrine.at_rest()


def _with_earned_dice(god: God) -> God:
    earned = god.divinity.earned
    ledger = (LedgerLine(purpose="carried_over", dice=earned),) if earned else ()
    divinity = Divinity(session=0, earned=earned, total=earned)
    return replace(god, divinity=divinity, ledger=ledger, modifier=None)


def _at_rest(hero: Hero) -> Hero:
    return replace(hero, inspiration=(), flaw_active=False, ordeal_id=None, modifier=None)


def _part_ids(source: World, roster: Roster, ctx: ActionContext) -> dict[str, str]:
    """By player's seat. They differ from the ids of the parts that nobody had picked."""
    sheets: list[God | Hero] = [*source.gods.values(), *source.heroes.values()]
    taken = {each.part_id for each in sheets if each.part_id}
    return {seat.id: ctx.new_id("part", taken=taken) for seat in roster.players}


def _unseated(sheet: Sheet, part_ids: dict[str, str]) -> Sheet:
    """All that one player held is one ready part, and what the GM had made her own is none."""
    if sheet.seat_id is None:
        return sheet
    is_npc = isinstance(sheet, Hero) and sheet.is_npc
    return replace(sheet, seat_id=None, part_id=None if is_npc else part_ids.get(sheet.seat_id))
