"""A God declares a miracle and pays for its dice (EG-12). `help_or_hinder` has what follows."""

from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from functools import partial
from typing import Annotated, Literal, get_args

from theurgy.core.limits import Limits
from theurgy.core.problems import BadField, Refusal
from theurgy.core.records import Id, Record, Text, about, asked, replace
from theurgy.games.contract import Action, ActionContext, Actor, Event
from theurgy.games.contract.game import DeadlineSeconds
from theurgy.games.contract.offers import OMIT, Constraint, Offer, among, one_of, only
from theurgy.games.contract.terms import Terms, offered
from theurgy.games.enemy_gods.constraints import (
    able_to_pay,
    alike,
    any_of,
    by_most_spent,
    paired,
    spendable,
    units_within,
)
from theurgy.games.enemy_gods.gods import divinity
from theurgy.games.enemy_gods.gods.divinity import (
    Spend,
    Transfers,
    buying,
    paying,
    transferred,
    unit_buys,
)
from theurgy.games.enemy_gods.gods.shrines import closed_to, require_open
from theurgy.games.enemy_gods.gods.spheres import DECLARATIONS, InSphere, is_in_sphere
from theurgy.games.enemy_gods.hazards.wounds import require_on_sheet
from theurgy.games.enemy_gods.inputs import GodId
from theurgy.games.enemy_gods.limits import Ids
from theurgy.games.enemy_gods.pool_parts import (
    Pool,
    PoolPart,
    dice,
    modified,
    require_rollable,
    size_of,
)
from theurgy.games.enemy_gods.setup.ownership import spender, spenders
from theurgy.games.enemy_gods.setup.ready_parts import unpicked_god_ids
from theurgy.games.enemy_gods.sheets import God, Hero
from theurgy.games.enemy_gods.state import Effects, Events, Miracle, World

Size = Literal["small", "major", "vast"]
Kind = Literal[Size, "killing"]

ROLLED_AT_DEADLINE = "If you set a time limit and it runs out, the dice are rolled for you."
_NO_AILMENTS = (OMIT, OMIT, OMIT)
_MOST_PLACES_REPEATED = 50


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


def lowest_price(world: World) -> int:
    return min(world.options.in_sphere_cost, world.options.out_of_sphere_cost)


def dice_per_unit(world: World, god: God, target: Hero | None) -> int:
    return world.multiplier(god, target) if target else world.options.untargeted_dice


def miracle_buys(world: World, offer: Offer) -> str:
    price = unit_price(world, is_in_sphere(offer))
    if not offered(offer, "hero_id"):
        return unit_buys(price, dice(world.options.untargeted_dice))
    return buying(world, offer, price, world.multiplier)


def is_rollable(world: World, god: God, target: Hero, limits: Limits) -> bool:
    """Whether a unit gives any dice, and they fit in a pool."""
    return 0 < dice_per_unit(world, god, target) <= limits.pool_dice


def bought(
    world: World, god: God, target: Hero | None, spend: int, price: int, limits: Limits, rule: str
) -> Pool:
    """Each unit gives the target's Devotion to the God in dice, or `untargeted_dice`."""
    units, each = divinity.units_bought(spend, price, rule), dice_per_unit(world, god, target)
    if target:
        world.require_devotion(god, target)
    require_rollable(units * each, limits, "spend")
    label = f"{god.name}: {units} x {dice(each)}"
    part = PoolPart(source="divinity", label=label, dice=units * each, god_id=god.id, paid=spend)
    return modified((part,), god.modifier, limits)


def by_spend(
    world: World, god: God, targets: Iterable[Hero], price: int, limits: Limits, *, fee: int = 0
) -> Iterator[tuple[Constraint, list[Hero], str | None]]:
    """Targets, grouped by what can be spent on them: high Devotion reaches the limit sooner."""

    def spends(target: Hero) -> Constraint:
        units = units_within(limits.pool_dice, dice_per_unit(world, god, target))
        return spendable(god, price, units, fee=fee)

    return by_most_spent(targets, spends)


class InterventionDeclared(Event[World]):
    """A God pays for an Intervention or a killing, and the window for answers opens."""

    intervention: Miracle
    transfers: Transfers

    def apply(self, state: World) -> World:
        if state.miracle is not None:
            raise ValueError("Two Interventions are open at once.")
        state = state.after_god_rolls(self.intervention.god_id, self.intervention.pool)
        state = replace(state, miracle=self.intervention, miracle_payments=self.transfers)
        return transferred(state, self.transfers)

    def prose(self) -> str | None:
        return self.intervention.text or None

    def answers_due(self) -> datetime | None:
        return self.intervention.deadline


class Declaration(Record):
    """What an Intervention and a killing have in common."""

    god_id: GodId
    spend: Spend
    in_sphere: InSphere
    text: Annotated[Text, about("What the God does."), asked("What the God does")] = ""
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
        in_sphere, wait = self.in_sphere, self.deadline_seconds
        price = unit_price(world, in_sphere)
        cut_off = world.cut_off_god_ids
        stronger = (
            each
            for each in world.gods.values()
            if each.divinity.total > god.divinity.total and each.id not in cut_off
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
            pool=bought(world, god, target, self.spend, price, ctx.actor.limits, "EG-12"),
            stronger_god_ids=tuple(each.id for each in stronger),
            answered_god_ids=unpicked_god_ids(world),
            deadline=ctx.now + timedelta(seconds=wait) if wait else None,
        )


def terms_of(miracle: Miracle) -> str:
    sphere = "in sphere" if miracle.in_sphere else "out of sphere"
    return f"{sphere}: {dice(size_of(miracle.pool))} against TN {miracle.tn}"


class Intervene(Declaration, Action[World]):
    """Work a miracle. Other Gods may then answer; if none can, it is rolled at once.

    On a success it can heal Wounds, cure poisons, put out fires and move its target. Anything else
    is text. It never kills a Hero: see `kill`.
    """

    action = "intervene"
    label = "Work an Intervention"
    verb = "Intervene"
    help = "Work a miracle. The other Gods may help or hinder before its dice are rolled."
    real_dice_warning = ROLLED_AT_DEADLINE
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

    size: Annotated[Size, asked("Size")]
    hero_id: Annotated[
        Id | None,
        about("Its target, whose Devotion multiplies the dice."),
        asked("Target", "Their Devotion to the God multiplies the dice."),
    ] = None
    place_id: Annotated[
        Id | None,
        about("Where it is worked, if it has no target or its target is off the map."),
        asked("Where", blank="Off the map", rare=True),
    ] = None
    heal_wound_ids: Annotated[Ids, asked("Wounds to heal")] = ()
    cure_poison_ids: Annotated[Ids, asked("Poisons to cure")] = ()
    put_out_fire_ids: Annotated[Ids, asked("Fires to put out")] = ()
    move_to_place_id: Annotated[
        Id | None, asked("Carry them to", blank="They stay where they are", rare=True)
    ] = None

    @classmethod
    def outline(cls, state: World, actor: Actor) -> Iterable[Offer]:
        gods, limits = able_to_pay(spenders(state, actor), lowest_price(state)), actor.limits
        closed = {god.id: closed_to(state, god) for god in gods}

        def can_act(god: God, hero: Hero) -> bool:
            return hero.place_id not in closed[god.id] and is_rollable(state, god, hero, limits)

        with_targets, heroes = paired(gods, state.living, can_act)
        untargeted = state.options.untargeted_dice <= limits.pool_dice
        if gods := gods if untargeted else with_targets:
            off_map = [hero for hero in heroes if hero.place_id is None]
            naming = gods if untargeted else paired(gods, off_map, can_act)[0]
            barred = set(state.places).intersection(*(closed[god.id] for god in naming))
            places = among(place for place in state.places.values() if place.id not in barred)
            yield Offer(god_id=among(gods), hero_id=among(heroes), place_id=places)

    @classmethod
    def offers(cls, state: World, actor: Actor) -> Iterable[Offer]:
        return _offers(state, spenders(state, actor), state.living, actor.limits)

    @classmethod
    def offers_on(cls, state: World, actor: Actor, subject_id: str) -> Iterable[Offer]:
        gods, heroes = spenders(state, actor), state.living
        if sum(subject_id in each for each in (state.gods, state.heroes, state.places)) == 1:
            gods = [god for god in gods if god.id == subject_id] or gods
            heroes = [hero for hero in heroes if hero.id == subject_id] or heroes
        return _offers(state, gods, heroes, actor.limits)

    @classmethod
    def terms(cls, state: World, offer: Offer) -> Terms:
        return paying(state, offer, effect=miracle_buys(state, offer))

    def decide(self, state: World, ctx: ActionContext) -> Events:
        god = spender(state, ctx.actor, self.god_id)
        target = state.living_hero(self.hero_id) if self.hero_id else None
        place_id = self._place_id(state, god, target)
        miracle = self.miracle(state, ctx, god, self.size, target)
        miracle = replace(
            miracle,
            place_id=place_id,
            effects=self._effects(state, target),
        )
        on = f" on {target.name}" if target else ""
        declared = InterventionDeclared(
            summary=f"{god.name} spends {self.spend} on a {self.size.capitalize()} Intervention"
            f"{on}, {terms_of(miracle)}",
            intervention=miracle,
            transfers=divinity.spending(god, self.spend, "intervention", "EG-12"),
        )
        return [declared]

    def _place_id(self, world: World, god: God, target: Hero | None) -> str | None:
        """A miracle's place is its target's, and must be open to the God (EG-15)."""
        named = world.place(self.place_id).id if self.place_id else None
        place_id = (target.place_id if target else None) or named
        require_open(world, god, place_id)
        if target and named not in (None, place_id):
            message = f"A miracle on {target.name} is worked where they are."
            detail = f"{message} Leave place_id out."
            raise BadField("place_id", detail, rule="EG-15", message=message)
        return place_id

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


def _offers(world: World, gods: list[God], heroes: list[Hero], limits: Limits) -> Iterator[Offer]:
    """A Hero with ailments needs offers of their own. If there are many such Heroes and places,
    those offers leave out the places, and Gods who can spend alike share them."""
    ailments = {hero.id: _ailments(hero) for hero in heroes}
    ailing = sum(each != _NO_AILMENTS for each in ailments.values())
    is_split = ailing > 1 and ailing * len(world.places) > _MOST_PLACES_REPEATED
    healers: dict[tuple[str, bool, Constraint], list[God]] = {}
    anywhere = among(world.places.values())
    sizes = one_of((size, size.capitalize(), f"TN {tn_of(world, size)}") for size in get_args(Size))
    most_units = limits.pool_dice // world.options.untargeted_dice

    def inputs_for(hero: Hero) -> tuple[tuple[Constraint, Constraint, Constraint], bool]:
        names_place = hero.place_id is None and bool(world.places)
        return _NO_AILMENTS if is_split else ailments[hero.id], names_place

    for god in gods:
        closed = closed_to(world, god)
        open_places = (place for place in world.places.values() if place.id not in closed)
        places = among(open_places) if closed else anywhere
        targets = [hero for hero in heroes if hero.place_id not in closed]
        for in_sphere, words, declared in DECLARATIONS:
            price, who = unit_price(world, in_sphere), f"{god.name}, {words}"
            offer = partial(Offer, god_id=only(god), in_sphere=declared, size=sizes)
            spend = spendable(god, price, most_units)
            way = f"{who}, with no target"
            untargeted = offer(f"Intervene as {way}", spend=spend, place_id=places)
            yield untargeted.named("untargeted", way=f"As {way}")
            for spend, sharing, _ in by_spend(world, god, targets, price, limits):
                if is_split:
                    for hero in sharing:
                        healers.setdefault((hero.id, in_sphere, spend), []).append(god)
                for ((wounds, poisons, fires), names_place), group in alike(sharing, inputs_for):
                    way = f"{who}, on {group[0].name if len(group) == 1 else 'someone'}"
                    yield offer(
                        f"Intervene as {way}",
                        spend=spend,
                        hero_id=any_of(group),
                        heal_wound_ids=wounds,
                        cure_poison_ids=poisons,
                        put_out_fire_ids=fires,
                        place_id=places if names_place else OMIT,
                        move_to_place_id=anywhere,
                    ).named("targeted", way=f"As {way}")
    for (hero_id, in_sphere, spend), able in healers.items():
        if ailments[hero_id] != _NO_AILMENTS:
            hero, (wounds, poisons, fires) = world.heroes[hero_id], ailments[hero_id]
            _, words, declared = DECLARATIONS[not in_sphere]
            who = f" as {able[0].name}" if len(able) == 1 else ""
            yield Offer(
                f"Intervene{who}, {words}, to aid {hero.name}",
                god_id=any_of(able),
                in_sphere=declared,
                size=sizes,
                spend=spend,
                hero_id=only(hero),
                heal_wound_ids=wounds,
                cure_poison_ids=poisons,
                put_out_fire_ids=fires,
            ).named("aid", way=f"To aid {hero.name}{who}, {words}")


def _ailments(hero: Hero) -> tuple[Constraint, Constraint, Constraint]:
    return among(hero.wounds), among(hero.poisons), among(hero.fires)
