"""The invariants of a game of Enemy Gods. An imported log must end in a state that keeps them."""

from collections.abc import Container, Iterable, Iterator

from theurgy.games.contract import Roster
from theurgy.games.enemy_gods.pool_parts import size_of
from theurgy.games.enemy_gods.setup.ownership import holders_of
from theurgy.games.enemy_gods.sheets import Hero
from theurgy.games.enemy_gods.state import World, notes_key

_MOST_DICE = 100_000
"""Far above any sane limit on a pool. An edited log must not make the service roll a billion."""
_MOST_VALUE = 6 * _MOST_DICE


def audit(world: World, roster: Roster) -> Iterator[str]:
    seats = {seat.id for seat in roster.participants}
    yield from _absent("A sheet", "seat", seats, *holders_of(world))
    for god in world.gods.values():
        pool = god.divinity
        if min(pool.session, pool.earned) < 0 or pool.total != pool.session + pool.earned:
            yield f"{god.name}'s pool is negative or does not add up."
        held = [each.dice for each in pool.shrines or ()]
        if min(held, default=1) < 1 or sum(held) > pool.session:
            yield f"{god.name}'s Shrines' dice are not among its session dice."
        if sum(line.dice for line in god.ledger) != pool.total:
            yield f"{god.name}'s ledger does not add up to the pool."
    for hero in world.heroes.values():
        yield from _sheet(world, hero)
    noted = (None, *world.gods.values(), *world.heroes.values(), *world.places.values())
    yield from _absent("A note", "thing", set(map(notes_key, noted)), *world.gm_notes)
    yield from _moments(world)
    yield from _in_progress(world)
    if min(world.story_seconds, world.sessions_started) < 0:
        yield "Time has run backwards."


def _absent(where: str, what: str, known: Container[str], *ids: str | None) -> Iterator[str]:
    for each in ids:
        if each is not None and each not in known:
            yield f"{where} names the {what} '{each}', which is not at the table."


def _repeats(ids: Iterable[str]) -> bool:
    listed = list(ids)
    return len(set(listed)) < len(listed)


def _sheet(world: World, hero: Hero) -> Iterator[str]:
    where = f"{hero.name}'s sheet"
    gods = [
        *(each.god_id for each in hero.devotion),
        *(each.god_id for each in hero.curses),
        *(each.god_id for each in hero.inspiration),
    ]
    yield from _absent(where, "God", world.gods, hero.patron_id, *gods)
    yield from _absent(where, "place", world.places, hero.place_id)
    numbers = [
        hero.hubris,
        hero.repartee,
        hero.devotion_points,
        *(each.rank for each in hero.devotion),
        *(bonus.dice for _, bonus in hero.bonuses),
        *(each.penalty for each in hero.wounds),
        *(each.dice for each in hero.fires),
        *(each.dice for each in hero.inspiration),
        *(min(each.penalty, each.strength, each.atonement) for each in hero.curses),
        *(min(each.penalty, each.seconds - 1, each.segments - 1) for each in hero.poisons),
    ]
    if min(numbers) < 0:
        yield f"{where} has a number that is too low."
    if sum(fire.dice for fire in hero.fires) > _MOST_DICE:
        yield f"{where} has too many dice of fire."
    lists = (hero.wounds, hero.fires, hero.poisons, hero.curses, hero.advantages)
    if any(_repeats(line.id for line in lines) for lines in lists):
        yield f"{where} uses an id twice."
    if hero.flaw_active and (hero.is_npc or not hero.is_alive or not world.in_session):
        yield f"{hero.name} is in an ordeal that cannot be under way."
    rolls = world.unmarked_rolls.get(hero.id, ())
    if any(hero.is_npc or not 0 <= roll.value <= _MOST_VALUE for roll in rolls):
        yield f"{hero.name} has a roll that could never be a Moment."


def _moments(world: World) -> Iterator[str]:
    pending = {(payout.id, each) for payout in world.pending_payouts for each in payout.moment_ids}
    for moment in world.moments.values():
        where = f"The Moment '{moment.id}'"
        yield from _absent(where, "Hero", world.heroes, moment.hero_id)
        yield from _absent(where, "God", world.gods, moment.god_id)
        yield from _absent(where, "place", world.places, moment.place_id)
        if not 0 <= moment.value <= _MOST_VALUE:
            yield f"{where} has an impossible value."
        if moment.paid != (moment.payout_id in world.paid_versions):
            yield f"{where} and its payout disagree on whether it is paid."
        if moment.payout_id and moment.paid == ((moment.payout_id, moment.id) in pending):
            yield f"{where} would never pay, or would pay twice."
    if any(each not in world.moments for _, each in pending):
        yield "A payout waits for a Moment that is gone."
    if _repeats(moment.roll_id for moment in world.moments.values() if moment.roll_id):
        yield "One roll made two Moments."
    yield from _absent("A roll", "Hero", world.heroes, *world.unmarked_rolls)
    for shrine in world.shrines.values():
        where = f"The Shrine '{shrine.id}'"
        yield from _absent(where, "God", world.gods, shrine.god_id)
        yield from _absent(where, "place", world.places, shrine.place_id)
        if (shrine.unspent_dice or 0) < 0:
            yield f"{where} owes dice."
    if _repeats(shrine.moment_id for shrine in world.shrines.values()):
        yield "One Moment has two Shrines."


def _in_progress(world: World) -> Iterator[str]:
    if not world.in_session and (world.miracle or world.contests or world.flaw_calls):
        yield "A miracle, a contest or a Flaw call is open between game sessions."
    able = {hero.id for hero in world.living if not hero.knocked_out}
    for contest in world.contests.values():
        if len(contest.sides) != 2 or any(side.hero_id not in able for side in contest.sides):
            yield f"The contest '{contest.id}' lacks two sides that can roll."
        if contest.rounds and any((side.dice or 0) < 1 for side in contest.sides):
            yield f"The contest '{contest.id}' should have ended."
        if any(max(s.dice or 0, size_of(s.committed or ())) > _MOST_DICE for s in contest.sides):
            yield f"The contest '{contest.id}' has too many dice."
    if _repeats(side.hero_id for contest in world.contests.values() for side in contest.sides):
        yield "Someone is in two contests at once."
    if miracle := world.miracle:
        where = "The open Intervention"
        destination = miracle.effects.move_to_place_id if miracle.effects else None
        yield from _absent(where, "God", world.gods, miracle.god_id)
        yield from _absent(where, "Hero", world.heroes, miracle.hero_id)
        yield from _absent(where, "place", world.places, miracle.place_id, destination)
        victim = world.heroes.get(miracle.hero_id or "")
        if miracle.kind == "killing" and (victim is None or victim.is_npc):
            yield "The open killing is aimed at no Hero."
        for paid in world.miracle_payments:
            yield from _absent(where, "God", world.gods, paid.god_id)
            if max(paid.session, paid.earned, *(each.dice for each in paid.shrines or ())) > 0:
                yield f"{where} was paid for with a gain of dice."
        if size_of(miracle.pool) > _MOST_DICE:
            yield f"{where} has too many dice."
        if miracle.deadline and miracle.deadline.tzinfo is None:
            yield "The open Intervention's deadline has no time zone."
    heroes = {hero.id for hero in world.heroes.values() if not hero.is_npc}
    for call in world.flaw_calls.values():
        yield from _absent("A Flaw call", "God", world.gods, call.god_id)
        yield from _absent("A Flaw call", "Hero", heroes, call.hero_id)
