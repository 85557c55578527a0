"""The `Game` that registers Enemy Gods with the service."""

from collections.abc import Iterator

from theurgy.games.contract import ActionContext, Game, ScheduledJob
from theurgy.games.contract.casts import Casts
from theurgy.games.contract.metadata import MetadataKind
from theurgy.games.enemy_gods import odds
from theurgy.games.enemy_gods.error_codes import ERROR_CODES
from theurgy.games.enemy_gods.follow_up import follow_up
from theurgy.games.enemy_gods.gods import (
    help_or_hinder,
    inspiration,
    interventions,
    killing,
    miracle_roll,
    shrine_dice,
    shrines,
    wrath,
)
from theurgy.games.enemy_gods.hazards import death, fire, knockouts, poison, wounds
from theurgy.games.enemy_gods.heroes import (
    advantages,
    apotheosis,
    contest_rounds,
    contests,
    devotion,
    flaw,
    rolls,
)
from theurgy.games.enemy_gods.heroes.pools import SIDES
from theurgy.games.enemy_gods.invariants import audit
from theurgy.games.enemy_gods.options import HouseRules
from theurgy.games.enemy_gods.setup import (
    copied_cast,
    house_rules,
    new_sheets,
    notes,
    ownership,
    places,
    ready_parts,
    removal,
    renaming,
    starters,
)
from theurgy.games.enemy_gods.state import Events, World
from theurgy.games.enemy_gods.story import (
    corrections,
    modifiers,
    moments,
    payouts,
    sessions,
    shrine_corrections,
    very_start,
)
from theurgy.games.enemy_gods.view import WorldView, has_lost_secrets, phase, view
from theurgy.games.enemy_gods.waiting import waiting


def scheduled_jobs(world: World) -> Iterator[ScheduledJob]:
    if world.pending_payouts:
        # Only the oldest, so that Moments pay in the order in which they were marked.
        oldest = world.pending_payouts[0]
        yield ScheduledJob("payout", oldest.id, payouts.PayOut(payout_id=oldest.id))
    if (miracle := world.miracle) and miracle.deadline:
        expiry = help_or_hinder.ExpireIntervention(intervention_id=miracle.id)
        yield ScheduledJob("deadline", miracle.id, expiry, due=miracle.deadline)


def reseat(world: World, ctx: ActionContext) -> Events:
    left = ready_parts.parts_left(world, ctx.actor.roster)
    return [*left, *ownership.reseat(world, ctx)]


GAME: Game[World] = Game(
    slug="enemy-gods",
    title="Enemy Gods",
    topics=(
        house_rules,
        new_sheets,
        notes,
        renaming,
        ownership,
        places,
        ready_parts,
        copied_cast,
        removal,
        sessions,
        very_start,
        rolls,
        contests,
        contest_rounds,
        knockouts,
        inspiration,
        interventions,
        help_or_hinder,
        miracle_roll,
        moments,
        payouts,
        shrines,
        shrine_dice,
        wrath,
        killing,
        death,
        flaw,
        devotion,
        apotheosis,
        wounds,
        fire,
        poison,
        advantages,
        corrections,
        shrine_corrections,
        modifiers,
        odds,
    ),
    largest_die=SIDES,
    subject_inputs={
        "god_id": "god",
        "hero_id": "hero",
        "opponent_id": "hero",
        "patron_id": "god",
        "place_id": "place",
    },
    named=({"god": "gods", "hero": "heroes"}, {"place": "places"}),
    session=lambda world: world.sessions_started if world.in_session else None,
    options=HouseRules,
    blank=World(),
    casts=Casts(
        setups=starters.SETUPS, options_of=lambda world: world.options, copy=copied_cast.copy_cast
    ),
    begin=house_rules.begin,
    view_type=WorldView,
    view=view,
    waiting=waiting,
    phase=phase,
    speakers=lambda world: [*world.gods.values(), *world.heroes.values()],
    error_codes=ERROR_CODES,
    metadata_kinds=(
        MetadataKind("god", lambda world: world.gods, ("gods",)),
        MetadataKind("hero", lambda world: world.heroes, ("heroes", "npcs")),
        MetadataKind("place", lambda world: world.places, ("places",)),
    ),
    scheduled_jobs=scheduled_jobs,
    reserved_bytes=payouts.reserved_bytes,
    follow_up=follow_up,
    reseat=reseat,
    reveal=rolls.reveal,
    has_lost_secrets=has_lost_secrets,
    audit=audit,
)
