"""The moves that the table is waiting for."""

from collections.abc import Iterator

from theurgy.games.contract import Actor, Waiting
from theurgy.games.contract.game import wait_for
from theurgy.games.enemy_gods.gods.help_or_hinder import AnswerIntervention, awaited_gods
from theurgy.games.enemy_gods.hazards.death import RecordDeath, past_deadline
from theurgy.games.enemy_gods.heroes.apotheosis import NameSphere
from theurgy.games.enemy_gods.heroes.contests import (
    CallOffContest,
    CommitPool,
    RollContestRound,
    is_deadlocked,
    title_of,
)
from theurgy.games.enemy_gods.heroes.devotion import GiveDevotion, yet_to_give
from theurgy.games.enemy_gods.setup.new_sheets import AddHero, to_replace
from theurgy.games.enemy_gods.setup.ownership import is_away
from theurgy.games.enemy_gods.setup.ready_parts import PickPart, yet_to_pick
from theurgy.games.enemy_gods.state import World
from theurgy.games.enemy_gods.story.sessions import StartSession


def waiting(world: World, actor: Actor) -> Iterator[Waiting]:
    due, app = _moves_due(world, actor), actor.roster.app
    return (each for each in due if each.seat_id != app.id) if app else due


def _moves_due(world: World, actor: Actor) -> Iterator[Waiting]:
    roster = actor.roster
    gm_id = roster.acting_gm_id
    giving = yet_to_give(world, roster)
    for hero in giving:
        reason = f"to give {hero.name}'s Devotion points"
        yield wait_for(hero.seat_id or gm_id, reason, GiveDevotion, hero.id)
    if not (world.in_session or giving or world.start_awaits_payout) and world.living_heroes:
        yield wait_for(gm_id, "to start a game session", StartSession)
    for seat in yet_to_pick(world, roster):
        yield wait_for(seat.id, "to pick a part", PickPart)
    if miracle := world.miracle:
        for god in awaited_gods(world, roster):
            seat_id, reason = god.seat_id or gm_id, f"to answer or pass for {god.name}"
            yield wait_for(seat_id, reason, AnswerIntervention, god.id, miracle.deadline)
    yield from _in_contests(world, actor)
    for hero in past_deadline(world):
        reason = f"to cure {hero.name}'s poison or record the death"
        yield wait_for(gm_id, reason, RecordDeath, hero.id)
    for god in world.gods.values():
        if god.sphere is None and not is_away(roster, god.seat_id):
            reason = f"to name {god.name}'s sphere"
            yield wait_for(god.seat_id or gm_id, reason, NameSphere, god.id)
    for seat_id, hero in to_replace(world, actor).items():
        yield wait_for(seat_id, f"to add a Hero in place of {hero.name}", AddHero, hero.patron_id)


def _in_contests(world: World, actor: Actor) -> Iterator[Waiting]:
    gm_id = actor.roster.acting_gm_id

    def holder(hero_id: str) -> str:
        seat_id = world.heroes[hero_id].seat_id
        return seat_id if seat_id and not is_away(actor.roster, seat_id) else gm_id

    for contest in world.contests.values():
        if is_deadlocked(world, contest, actor.limits):
            reason = f"to call off {title_of(world, contest)}, as neither side has a die"
            yield wait_for(gm_id, reason, CallOffContest, contest.id)
            continue
        for side in contest.sides:
            if side.committed is None:
                reason = f"to commit {world.heroes[side.hero_id].name}'s pool"
                yield wait_for(holder(side.hero_id), reason, CommitPool, side.hero_id)
        if contest.rounds:
            reason = f"to roll the next round of {title_of(world, contest)}"
            yield wait_for(holder(contest.sides[0].hero_id), reason, RollContestRound, contest.id)
