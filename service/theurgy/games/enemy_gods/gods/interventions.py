"""A God declares a miracle and pays for its dice (EG-12). `help_or_hinder` has what follows."""

from collections.abc import Iterable, Iterator
from datetime import timedelta
from functools import partial
from typing import Annotated, Literal

from theurgy.core.limits import Limits
from theurgy.core.problems import BadField, Refusal
from theurgy.core.records import Id, Text, about, replace
from theurgy.games.contract import Action, ActionContext, Actor, Event
from theurgy.games.contract.game import DeadlineSeconds
from theurgy.games.contract.offers import OMIT, Constraint, Offer, among, only, required
from theurgy.games.enemy_gods.constraints import alike, spendable
from theurgy.games.enemy_gods.gods import divinity
from theurgy.games.enemy_gods.gods.divinity import Spend, Transfers, dice, transferred
from theurgy.games.enemy_gods.gods.help_or_hinder import cut_off, settled
from theurgy.games.enemy_gods.gods.shrines import closed_to, require_open
from theurgy.games.enemy_gods.gods.spheres import DECLARATIONS, Declaring
from theurgy.games.enemy_gods.hazards.wounds import require_on_sheet
from theurgy.games.enemy_gods.limits import Ids, require_rollable
from theurgy.games.enemy_gods.pool_parts import PoolPart
from theurgy.games.enemy_gods.setup.ownership import own_god, own_gods
from theurgy.games.enemy_gods.sheets import God, Hero
from theurgy.games.enemy_gods.state import Effects, Events, Miracle, World

Size = Literal["small", "major", "vast"]
Kind = Literal[Size, "killing"]


def tn_of(world: World, kind: Kind) -> int:
    options = world.options
    return {
        "small": options.small_tn,
        "major": options.major_tn,
        "vast": options.vast_tn,
        "killing": options.killing_tn,
    }[kind]


def unit_price(world: World, in_sphere: bool) -> int:
    return world.options.in_sphere_cost if in_sphere else world.options.out_of_sphere_cost


def dice_per_unit(world: World, god: God, target: Hero | None) -> int:
    return world.multiplier(god, target) if target else world.options.untargeted_dice


def bought(
    world: World, god: God, target: Hero | None, spend: int, price: int, limits: Limits, rule: str
) -> PoolPart:
    """Each unit gives the target's Devotion to the God in dice, or `untargeted_dice`."""
    units, each = divinity.units_bought(spend, price, rule), dice_per_unit(world, god, target)
    require_rollable(units * each, limits, "spend")
    label = f"{god.name}: {units} x {dice(each)}"
    return PoolPart(source="divinity", label=label, dice=units * each, god_id=god.id, paid=spend)


def by_spend(
    world: World, god: God, targets: Iterable[Hero], price: int, limits: Limits, *, fee: int = 0
) -> Iterator[tuple[Constraint, list[Hero]]]:
    """Targets, grouped by what can be spent on them: high Devotion reaches the limit sooner."""

    def spends(target: Hero) -> Constraint:
        return spendable(god, price, limits.pool_dice // dice_per_unit(world, god, target), fee=fee)

    return (group for group in alike(targets, spends) if not group[0].is_empty)


class InterventionDeclared(Event[World]):
    """A God pays for an Intervention or a killing, and the window for answers opens."""

    intervention: Miracle
    transfers: Transfers

    def apply(self, state: World) -> World:
        if state.miracle is not None:
            raise ValueError("Two Interventions are open at once.")
        return transferred(replace(state.under_way(), miracle=self.intervention), self.transfers)

    def prose(self) -> str | None:
        return self.intervention.text or None


class Declaration(Declaring):
    """What an Intervention and a killing have in common."""

    god_id: Id
    spend: Spend
    text: Annotated[Text, about("What the God does.")] = ""
    deadline_seconds: DeadlineSeconds | None = None

    @classmethod
    def guard(cls, state: World, actor: Actor) -> None:
        state.require_session()
        if state.miracle:
            detail = "An Intervention is open. Wait for its answers, or ask the GM to close it."
            raise Refusal("EG-12", "intervention_open", detail)

    def miracle(
        self, world: World, ctx: ActionContext, god: God, kind: Kind, target: Hero | None
    ) -> Miracle:
        in_sphere, wait = self.declared_in_sphere(), self.deadline_seconds
        price = unit_price(world, in_sphere)
        stronger = (
            each for each in world.gods.values() if each.divinity.total > god.divinity.total
        )
        return Miracle(
            id=ctx.new_id("intervention"),
            kind=kind,
            god_id=god.id,
            hero_id=target.id if target else None,
            place_id=target.place_id if target else None,
            in_sphere=in_sphere,
            tn=tn_of(world, kind),
            text=self.text,
            pool=(bought(world, god, target, self.spend, price, ctx.actor.limits, "EG-12"),),
            stronger_god_ids=tuple(each.id for each in stronger),
            answered_god_ids=(),
            deadline=ctx.now + timedelta(seconds=wait) if wait else None,
        )


def terms_of(miracle: Miracle) -> str:
    sphere = "in sphere" if miracle.in_sphere else "out of sphere"
    return f"{sphere}: {dice(miracle.pool[0].dice)} against TN {miracle.tn}"


class Intervene(Declaration, Action[World]):
    """Work a miracle. Other Gods may then answer; if none can, it is rolled at once.

    On a success it can heal Wounds, cure poisons, put out fires and move its target. Anything else
    is text. It never kills a Hero: see `kill`.
    """

    action = "intervene"
    label = "Work an Intervention"
    rule = "EG-12"
    rolls = True
    example = {
        "god_id": "ember",
        "hero_id": "isa",
        "size": "small",
        "spend": 3,
        "in_sphere": True,
        "text": "The broken bars knit together.",
    }

    size: Size
    hero_id: Annotated[Id | None, about("Its target, whose Devotion multiplies the dice.")] = None
    place_id: Annotated[Id | None, about("Where it is worked. By default, at its target.")] = None
    heal_wound_ids: Ids = ()
    cure_poison_ids: Ids = ()
    put_out_fire_ids: Ids = ()
    move_to_place_id: Id | None = None

    @classmethod
    def offers(cls, state: World, actor: Actor) -> Iterable[Offer]:
        anywhere = among(state.places.values())
        most_units = actor.limits.pool_dice // state.options.untargeted_dice
        for god in own_gods(state, actor):
            closed = closed_to(state, god)
            places = among(place for place in state.places.values() if place.id not in closed)
            targets = [
                hero
                for hero in state.living
                if hero.place_id not in closed and not hero.is_cut_off_from(god.id)
            ]
            for in_sphere, words, declared in DECLARATIONS:
                price = unit_price(state, in_sphere)
                offer = partial(
                    Offer, god_id=only(god), in_sphere=OMIT, reach=declared, place_id=places
                )
                spend = spendable(god, price, most_units)
                yield offer(f"Intervene as {god.name}, {words}, with no target", spend=spend)
                for spend, sharing in by_spend(state, god, targets, price, actor.limits):
                    for ailments, heroes in alike(sharing, _ailments):
                        whom = heroes[0].name if len(heroes) == 1 else "someone"
                        yield offer(
                            f"Intervene as {god.name}, {words}, on {whom}",
                            spend=spend,
                            hero_id=required(among(heroes)),
                            heal_wound_ids=ailments[0],
                            cure_poison_ids=ailments[1],
                            put_out_fire_ids=ailments[2],
                            move_to_place_id=anywhere,
                        )

    def decide(self, state: World, ctx: ActionContext) -> Events:
        god = own_god(state, ctx.actor, self.god_id)
        target = state.living_hero(self.hero_id) if self.hero_id else None
        miracle = self.miracle(state, ctx, god, self.size, target)
        miracle = replace(
            miracle,
            place_id=state.place(self.place_id).id if self.place_id else miracle.place_id,
            effects=self._effects(state, target),
        )
        if target and target.is_cut_off_from(god.id):
            raise cut_off(god, target)
        require_open(state, god, miracle.place_id)
        on = f" on {target.name}" if target else ""
        declared = InterventionDeclared(
            summary=f"{god.name} spends {self.spend} on a {self.size.capitalize()} Intervention"
            f"{on}, {terms_of(miracle)}",
            intervention=miracle,
            transfers=divinity.spending(god, self.spend, "intervention", "EG-12"),
        )
        return settled(state, ctx, declared)

    def _effects(self, world: World, target: Hero | None) -> Effects | None:
        heal, cure, put_out = self.heal_wound_ids, self.cure_poison_ids, self.put_out_fire_ids
        if not (heal or cure or put_out or self.move_to_place_id):
            return None
        if target is None:
            raise BadField("hero_id", "Name the target whom these effects are for.", rule="EG-12")
        require_on_sheet(target, target.wounds, heal, "heal_wound_ids", "Wound")
        require_on_sheet(target, target.poisons, cure, "cure_poison_ids", "poison")
        require_on_sheet(target, target.fires, put_out, "put_out_fire_ids", "fire")
        if self.move_to_place_id:
            world.place(self.move_to_place_id, "move_to_place_id")
        return Effects(
            heal_wound_ids=heal,
            cure_poison_ids=cure,
            put_out_fire_ids=put_out,
            move_to_place_id=self.move_to_place_id,
        )


def _ailments(hero: Hero) -> tuple[Constraint, Constraint, Constraint]:
    return among(hero.wounds), among(hero.poisons), among(hero.fires)
