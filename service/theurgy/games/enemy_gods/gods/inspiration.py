"""A God adds dice to its Hero's next roll (EG-11)."""

from collections.abc import Iterable
from functools import partial

from theurgy.core.problems import Refusal
from theurgy.core.records import Id, replace
from theurgy.games.contract import ActionContext, Actor, Event
from theurgy.games.contract.offers import Constraint, Offer, among, only
from theurgy.games.contract.terms import Terms
from theurgy.games.enemy_gods.constraints import (
    able_to_pay,
    by_most_spent,
    paired,
    spendable,
    units_within,
)
from theurgy.games.enemy_gods.gods import divinity
from theurgy.games.enemy_gods.gods.divinity import Spend, Transfers, buying, paying, transferred
from theurgy.games.enemy_gods.gods.spheres import DECLARATIONS, InSphere, is_in_sphere
from theurgy.games.enemy_gods.inputs import GodId, HeroId
from theurgy.games.enemy_gods.pool_parts import dice, require_rollable
from theurgy.games.enemy_gods.setup.ownership import spender, spenders
from theurgy.games.enemy_gods.sheets import God, Hero, Inspiration
from theurgy.games.enemy_gods.state import Events, SessionAction, World


def _dice_per_unit(world: World, god: God, hero: Hero, in_sphere: bool) -> int:
    return world.multiplier(god, hero) if in_sphere else world.options.out_of_sphere_inspiration


def _may_inspire(world: World, god: God, hero: Hero) -> bool:
    return hero.patron_id == god.id or world.options.any_god_inspires


def _waiting(hero: Hero) -> int:
    return sum(each.dice for each in hero.inspiration)


def _spends(world: World, actor: Actor, god: God, in_sphere: bool, hero: Hero) -> Constraint:
    room = actor.limits.pool_dice - _waiting(hero)
    units = units_within(room, _dice_per_unit(world, god, hero, in_sphere))
    return spendable(god, world.options.inspiration_cost, units)


class HeroInspired(Event[World]):
    """A God gives dice, which wait for the Hero's next roll or contest round."""

    god_id: Id
    hero_id: Id
    in_sphere: InSphere
    inspiration: Inspiration
    transfers: Transfers

    def apply(self, state: World) -> World:
        waiting = {each.god_id: each for each in state.heroes[self.hero_id].inspiration}
        gift = self.inspiration
        if earlier := waiting.get(gift.god_id):
            gift = replace(gift, dice=earlier.dice + gift.dice, paid=earlier.paid + gift.paid)
        waiting[gift.god_id] = gift
        inspiration = tuple(each for each in waiting.values() if each.dice)
        state = state.with_hero(self.hero_id, inspiration=inspiration)
        return transferred(state.under_way(), self.transfers)


class Inspire(SessionAction):
    """Add dice to your Hero's next roll.

    A unit costs the option `inspiration_cost`. It gives the Hero's Devotion in dice inside your
    sphere, and one die outside it.
    """

    action = "inspire"
    label = "Inspire a Hero"
    verb = "Inspire"
    help = "Add dice to a Hero's next roll. They lapse when the game session ends."
    rule = "EG-11"
    rolls = True
    example = {"god_id": "ember", "hero_id": "isa", "spend": 1, "in_sphere": True}

    god_id: GodId
    hero_id: HeroId
    spend: Spend
    in_sphere: InSphere

    @classmethod
    def outline(cls, state: World, actor: Actor) -> Iterable[Offer]:
        def can_act(god: God, hero: Hero) -> bool:
            return _may_inspire(state, god, hero) and any(
                not _spends(state, actor, god, in_sphere, hero).is_empty
                for in_sphere in (True, False)
            )

        gods = able_to_pay(spenders(state, actor), state.options.inspiration_cost)
        gods, heroes = paired(gods, state.living, can_act)
        yield Offer(god_id=among(gods), hero_id=among(heroes))

    @classmethod
    def offers(cls, state: World, actor: Actor) -> Iterable[Offer]:
        for god in spenders(state, actor):
            heroes = [hero for hero in state.living if _may_inspire(state, god, hero)]
            for in_sphere, words, declared in DECLARATIONS:
                spends = partial(_spends, state, actor, god, in_sphere)
                for spend, sharing, key in by_most_spent(heroes, spends):
                    yield Offer(
                        f"Inspire as {god.name}, {words}",
                        god_id=only(god),
                        hero_id=among(sharing),
                        spend=spend,
                        in_sphere=declared,
                    ).named(key, way=f"As {god.name}, {words}")

    @classmethod
    def terms(cls, state: World, offer: Offer) -> Terms:
        rate = partial(_dice_per_unit, state, in_sphere=is_in_sphere(offer))
        bought = buying(state, offer, state.options.inspiration_cost, rate)
        return paying(state, offer, effect=bought)

    def decide(self, state: World, ctx: ActionContext) -> Events:
        god, hero = spender(state, ctx.actor, self.god_id), state.living_hero(self.hero_id)
        in_sphere = self.in_sphere
        if not _may_inspire(state, god, hero):
            detail = f"{god.name} is not {hero.name}'s patron, and only a patron inspires."
            raise Refusal("EG-11", "not_the_patron", detail)
        if in_sphere:
            state.require_devotion(god, hero)
        transfers = divinity.spending(god, self.spend, "inspiration", "EG-11")
        units = divinity.units_bought(self.spend, state.options.inspiration_cost, "EG-11")
        given = units * _dice_per_unit(state, god, hero, in_sphere)
        require_rollable(_waiting(hero) + given, ctx.actor.limits, "spend")
        inspired = HeroInspired(
            summary=f"{god.name} spends {self.spend} {'in' if in_sphere else 'out of'} sphere "
            f"to inspire {hero.name} with {dice(given)}",
            god_id=god.id,
            hero_id=hero.id,
            in_sphere=in_sphere,
            inspiration=Inspiration(god_id=god.id, dice=given, paid=self.spend),
            transfers=transfers,
        )
        return [inspired]
