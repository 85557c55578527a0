"""Enemy Gods, as the service takes it."""

from collections.abc import Iterator

from theurgy.games.contract.game import Game, ScheduledJob
from theurgy.games.enemy_gods import (
    advantages,
    answers,
    apotheosis,
    cast,
    contest_rounds,
    contests,
    corrections,
    death,
    devotion,
    fire,
    flaw,
    holding,
    inspiration,
    interventions,
    killing,
    knockouts,
    moments,
    odds,
    payouts,
    places,
    poison,
    rolls,
    sessions,
    shrines,
    wounds,
    wrath,
)
from theurgy.games.enemy_gods.audit import audit
from theurgy.games.enemy_gods.options import HouseRules
from theurgy.games.enemy_gods.pools import SIDES
from theurgy.games.enemy_gods.view import WorldView, view, waiting
from theurgy.games.enemy_gods.world import World


def scheduled_jobs(world: World) -> Iterator[ScheduledJob]:
    if world.pending_payouts:
        # Only the oldest, so that Moments pay in the order in which they were marked.
        oldest = world.pending_payouts[0]
        owed = sum([payout.dice for payout in world.pending_payouts])
        yield ScheduledJob("payout", oldest.id, payouts.PayOut(payout_id=oldest.id), dice=owed)
    if (miracle := world.miracle) and miracle.deadline:
        expiry = answers.ExpireIntervention(intervention_id=miracle.id)
        yield ScheduledJob("deadline", miracle.id, expiry, due=miracle.deadline)


GAME: Game[World] = Game(
    slug="enemy-gods",
    title="Enemy Gods",
    topics=(
        cast,
        holding,
        places,
        sessions,
        rolls,
        contests,
        contest_rounds,
        knockouts,
        inspiration,
        interventions,
        answers,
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
    options=HouseRules,
    blank=World(),
    begin=cast.begin,
    view_type=WorldView,
    view=view,
    waiting=waiting,
    scheduled_jobs=scheduled_jobs,
    reseat=holding.reseat,
    reveal=rolls.reveal,
    audit=audit,
)
