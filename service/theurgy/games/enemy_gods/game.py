"""The `Game` that registers Enemy Gods with the service."""

from collections.abc import Iterator

from theurgy.games.contract import Game, ScheduledJob
from theurgy.games.enemy_gods import odds
from theurgy.games.enemy_gods.gods import (
    help_or_hinder,
    inspiration,
    interventions,
    killing,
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
from theurgy.games.enemy_gods.setup import new_sheets, ownership, places
from theurgy.games.enemy_gods.state import World
from theurgy.games.enemy_gods.story import corrections, moments, payouts, sessions
from theurgy.games.enemy_gods.view import WorldView, has_lost_secrets, view, waiting


def scheduled_jobs(world: World) -> Iterator[ScheduledJob]:
    if world.pending_payouts:
        # Only the oldest, so that Moments pay in the order in which they were marked.
        oldest = world.pending_payouts[0]
        owed = sum([payout.dice for payout in world.pending_payouts])
        yield ScheduledJob("payout", oldest.id, payouts.PayOut(payout_id=oldest.id), dice=owed)
    if (miracle := world.miracle) and miracle.deadline:
        expiry = help_or_hinder.ExpireIntervention(intervention_id=miracle.id)
        yield ScheduledJob("deadline", miracle.id, expiry, due=miracle.deadline)


GAME: Game[World] = Game(
    slug="enemy-gods",
    title="Enemy Gods",
    topics=(
        new_sheets,
        ownership,
        places,
        sessions,
        rolls,
        contests,
        contest_rounds,
        knockouts,
        inspiration,
        interventions,
        help_or_hinder,
        moments,
        payouts,
        shrines,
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
        odds,
    ),
    largest_die=SIDES,
    subject_inputs=("god_id", "hero_id", "opponent_id", "patron_id", "place_id"),
    options=HouseRules,
    blank=World(),
    begin=new_sheets.begin,
    view_type=WorldView,
    view=view,
    waiting=waiting,
    scheduled_jobs=scheduled_jobs,
    reseat=ownership.reseat,
    reveal=rolls.reveal,
    has_lost_secrets=has_lost_secrets,
    audit=audit,
)
