"""Smiting, the curse that it lays, and the three ways out of one (EG-17)."""

from collections.abc import Iterable
from functools import partial
from math import ceil
from typing import Annotated

from theurgy.core.limits import Limits
from theurgy.core.problems import Refusal
from theurgy.core.records import Id, about, asked
from theurgy.dice.roll import Roll
from theurgy.games.contract import Action, ActionContext, Actor, Event
from theurgy.games.contract.ids import ChosenId, by_id, dropping, look_up
from theurgy.games.contract.offers import Constraint, Offer, among, one_of, only
from theurgy.games.contract.terms import Price, Terms, offered
from theurgy.games.enemy_gods.constraints import able_to_pay, alike, paired
from theurgy.games.enemy_gods.gods.divinity import (
    Spend,
    Transfers,
    buying,
    paying,
    spending,
    transferred,
)
from theurgy.games.enemy_gods.gods.interventions import bought, by_spend, is_rollable
from theurgy.games.enemy_gods.heroes.pools import described, successes_in, throw
from theurgy.games.enemy_gods.inputs import Doom, GodId, HeroId
from theurgy.games.enemy_gods.limits import has_room, require_room, require_room_for_curse
from theurgy.games.enemy_gods.pool_parts import Pool, size_of
from theurgy.games.enemy_gods.setup.ownership import (
    own_god,
    own_gods,
    own_heroes,
    require_held,
    require_may_help,
    spender,
    spenders,
)
from theurgy.games.enemy_gods.sheets import Curse, God, Hero
from theurgy.games.enemy_gods.state import Events, SessionAction, World

Cursed = tuple[Hero, Curse]
CurseId = Annotated[Id, asked("Curse")]


def curses_on(heroes: Iterable[Hero]) -> list[Cursed]:
    return [(hero, curse) for hero in heroes for curse in hero.curses]


def _cursable(world: World) -> list[Hero]:
    return [hero for hero in world.living if has_room(hero.curses)]


def by_curse_id(heroes: Iterable[Hero]) -> dict[str, Cursed]:
    return {curse.id: (hero, curse) for hero, curse in curses_on(heroes)}


def find_curse(world: World, curse_id: str) -> Cursed:
    return look_up(by_curse_id(world.living), curse_id, "curse_id", "curse on anyone living")


def atonement_for(world: World, strength: int) -> int:
    return ceil(strength * world.options.atonement_percent / 100)


def curse_choices(world: World, curses: Iterable[Cursed]) -> Constraint:
    return one_of(
        (
            curse.id,
            f"{world.gods[curse.god_id].name}'s curse on {hero.name}, strength {curse.strength}",
        )
        for hero, curse in curses
    )


def uncursed(world: World, hero_id: str, curse_id: str) -> World:
    left = dropping(world.heroes[hero_id].curses, curse_id)
    return world.with_hero(hero_id, curses=left)


def wrath_bought(world: World, god: God, hero: Hero, spend: int, limits: Limits) -> Pool:
    """Smiting and lifting buy dice alike, with no surcharge for the sphere."""
    return bought(world, god, hero, spend, world.options.smiting_cost, limits, "EG-17")


def tn_to_curse(world: World, hero: Hero) -> int:
    """A curse needs successes past the Hero's Hubris, and never has a strength of 0."""
    return max(1, hero.hubris + world.options.smiting_margin)


class HeroSmitten(Event[World]):
    """A God smites a Hero. On a success, `curse` is what it lays."""

    god_id: Id
    hero_id: Id
    pool: Pool
    roll: Roll
    tn: int
    succeeded: bool
    curse: Curse | None = None
    transfers: Transfers

    def apply(self, state: World) -> World:
        hero = state.heroes[self.hero_id]
        if self.curse:
            state = state.with_hero(hero.id, curses=(*hero.curses, self.curse))
        return transferred(state.after_god_rolls(self.god_id, self.pool), self.transfers)

    def prose(self) -> str | None:
        return self.curse.doom or None if self.curse else None

    def prose_key(self) -> str | None:
        return f"curse:{self.curse.id}" if self.curse else None


class Smite(SessionAction):
    """Smite any Hero or NPC. More successes than their Hubris lay a curse of that strength."""

    action = "smite"
    label = "Smite a Hero"
    verb = "Smite"
    help = "Roll against a Hero's Hubris, to lay a curse on them."
    rule = "EG-17"
    rolls = True
    example = {
        "id": "chill",
        "god_id": "frost",
        "hero_id": "isa",
        "spend": 3,
        "doom": "No fire will warm her.",
    }

    id: Annotated[ChosenId, about("For the curse, if one is laid.")] = None
    god_id: GodId
    hero_id: HeroId
    spend: Spend
    doom: Doom

    @classmethod
    def guard(cls, state: World, actor: Actor) -> None:
        state.require_session()
        require_room_for_curse(state, actor.limits)

    @classmethod
    def outline(cls, state: World, actor: Actor) -> Iterable[Offer]:
        gods = able_to_pay(spenders(state, actor), state.options.smiting_cost)
        gods, heroes = paired(
            gods, _cursable(state), partial(is_rollable, state, limits=actor.limits)
        )
        yield Offer(god_id=among(gods), hero_id=among(heroes))

    @classmethod
    def offers(cls, state: World, actor: Actor) -> Iterable[Offer]:
        living, price = _cursable(state), state.options.smiting_cost
        for god in spenders(state, actor):
            for spend, sharing, key in by_spend(state, god, living, price, actor.limits):
                yield Offer(
                    f"Smite as {god.name}", god_id=only(god), hero_id=among(sharing), spend=spend
                ).named(key, way=f"As {god.name}")

    @classmethod
    def terms(cls, state: World, offer: Offer) -> Terms:
        effect = buying(state, offer, state.options.smiting_cost, state.multiplier)
        tns = {tn_to_curse(state, state.heroes[each]) for each in offered(offer, "hero_id")}
        needed = f"{min(tns)} to {max(tns)}, by their Hubris" if len(tns) > 1 else min(tns)
        return paying(state, offer, effect=f"{effect} A curse has TN {needed}.")

    def decide(self, state: World, ctx: ActionContext) -> Events:
        god, hero = spender(state, ctx.actor, self.god_id), state.living_hero(self.hero_id)
        require_room(hero, hero.curses, "curses")
        curse_id = ctx.new_id("curse", self.id, by_curse_id(state.heroes.values()))
        transfers = spending(god, self.spend, "smiting", "EG-17")
        pool = wrath_bought(state, god, hero, self.spend, ctx.actor.limits)
        roll = throw(ctx, f"{god.name}'s Smiting", size_of(pool))
        strength, curse = successes_in(roll), None
        if strength >= tn_to_curse(state, hero):
            curse = Curse(
                id=curse_id,
                god_id=god.id,
                doom=self.doom,
                strength=strength,
                atonement=atonement_for(state, strength),
                penalty=0,
            )
        outcome = "a curse is laid" if curse else f"Hubris {hero.hubris} holds"
        smitten = HeroSmitten(
            summary=f"{god.name} smites {hero.name} with {described(roll)}, and {outcome}",
            god_id=god.id,
            hero_id=hero.id,
            pool=pool,
            roll=roll,
            tn=tn_to_curse(state, hero),
            succeeded=curse is not None,
            curse=curse,
            transfers=transfers,
        )
        return [smitten]


class LiftingRolled(Event[World]):
    """A God tries to lift another's curse. On a success it is gone."""

    god_id: Id
    hero_id: Id
    curse_id: Id
    pool: Pool
    roll: Roll
    tn: int
    succeeded: bool
    transfers: Transfers

    def apply(self, state: World) -> World:
        lifted = uncursed(state, self.hero_id, self.curse_id)
        state = lifted if self.succeeded else state
        return transferred(state.after_god_rolls(self.god_id, self.pool), self.transfers)


class LiftCurse(SessionAction):
    """Try to lift another God's curse, by rolling as many successes as its strength."""

    action = "lift-curse"
    label = "Lift a curse"
    verb = "Lift a curse"
    help = "Roll to end another God's curse. You need as many successes as its strength."
    rule = "EG-17"
    rolls = True
    example = {"god_id": "ember", "curse_id": "chill", "spend": 2}

    god_id: GodId
    curse_id: CurseId
    spend: Spend

    @classmethod
    def outline(cls, state: World, actor: Actor) -> Iterable[Offer]:
        gods = able_to_pay(spenders(state, actor), state.options.smiting_cost)
        curses = list(curses_on(state.living))

        def can_lift(god: God, hero: Hero, curse: Curse) -> bool:
            return curse.god_id != god.id and is_rollable(state, god, hero, actor.limits)

        able = [god for god in gods if any(can_lift(god, *each) for each in curses)]
        liftable = (each for each in curses if any(can_lift(god, *each) for god in able))
        yield Offer(god_id=among(able), curse_id=curse_choices(state, liftable))

    @classmethod
    def offers(cls, state: World, actor: Actor) -> Iterable[Offer]:
        cursed = [hero for hero in state.living if hero.curses]
        for god in spenders(state, actor):
            for spend, sharing, key in by_spend(
                state, god, cursed, state.options.smiting_cost, actor.limits
            ):
                others = (each for each in curses_on(sharing) if each[1].god_id != god.id)
                yield Offer(
                    f"Lift a curse as {god.name}",
                    god_id=only(god),
                    curse_id=curse_choices(state, others),
                    spend=spend,
                ).named(key, way=f"As {god.name}")

    @classmethod
    def terms(cls, state: World, offer: Offer) -> Terms:
        curse_ids = set(offered(offer, "curse_id"))
        heroes = (hero for hero, curse in curses_on(state.living) if curse.id in curse_ids)
        effect = buying(state, offer, state.options.smiting_cost, state.multiplier, heroes)
        return paying(state, offer, effect=effect)

    def decide(self, state: World, ctx: ActionContext) -> Events:
        god = spender(state, ctx.actor, self.god_id)
        hero, curse = find_curse(state, self.curse_id)
        if curse.god_id == god.id:
            detail = f"{god.name} laid this curse, and can forgive it for free."
            raise Refusal("EG-17", "own_curse", detail)
        transfers = spending(god, self.spend, "lifting", "EG-17")
        pool = wrath_bought(state, god, hero, self.spend, ctx.actor.limits)
        roll = throw(ctx, f"{god.name}, to lift the curse", size_of(pool))
        succeeded = successes_in(roll) >= curse.strength
        rolled = LiftingRolled(
            summary=f"{god.name} rolls {described(roll)}, and "
            f"{'lifts' if succeeded else 'fails to lift'} the curse on {hero.name}",
            god_id=god.id,
            hero_id=hero.id,
            curse_id=curse.id,
            pool=pool,
            roll=roll,
            tn=curse.strength,
            succeeded=succeeded,
            transfers=transfers,
        )
        return [rolled]


class Atoned(Event[World]):
    """A Hero buys off a curse with Hubris."""

    hero_id: Id
    curse_id: Id
    hubris_paid: int

    def apply(self, state: World) -> World:
        left = state.heroes[self.hero_id].hubris - self.hubris_paid
        return uncursed(state, self.hero_id, self.curse_id).with_hero(self.hero_id, hubris=left)


def require_hubris(hero: Hero, curse: Curse) -> None:
    if hero.hubris < curse.atonement:
        detail = f"{hero.name} needs {curse.atonement} Hubris and has {hero.hubris}."
        raise Refusal("EG-17", "too_little_hubris", detail)


class Atone(Action[World]):
    """Give up Hubris equal to half a curse's strength, rounded up, and the curse must go."""

    action = "atone"
    label = "Atone for a curse"
    verb = "Atone"
    help = "Give up Hubris, and the curse goes."
    rule = "EG-17"
    example = {"curse_id": "chill"}

    curse_id: CurseId

    @classmethod
    def offers(cls, state: World, actor: Actor) -> Iterable[Offer]:
        for hero in own_heroes(state, actor):
            if hero.curses:
                for price, curses in alike(hero.curses, lambda curse: curse.atonement):
                    if hero.hubris >= price:
                        choices = curse_choices(state, ((hero, each) for each in curses))
                        label = f"Atone as {hero.name}, for {price} Hubris"
                        yield Offer(label, curse_id=choices).named(f"hero-{hero.id}__for-{price}")

    @classmethod
    def terms(cls, state: World, offer: Offer) -> Terms:
        hero, curse = find_curse(state, offered(offer, "curse_id")[0])
        price = Price(
            text=f"Costs {curse.atonement} Hubris. {hero.name} has {hero.hubris}.",
            unit="Hubris",
            amount=curse.atonement,
            payer_id=hero.id,
            available=hero.hubris,
        )
        return Terms(price=price)

    def decide(self, state: World, ctx: ActionContext) -> Events:
        hero, curse = find_curse(state, self.curse_id)
        require_held(ctx.actor, hero)
        require_hubris(hero, curse)
        price = curse.atonement
        summary = f"{hero.name} gives up {price} Hubris, and the curse goes"
        return [Atoned(summary=summary, hero_id=hero.id, curse_id=curse.id, hubris_paid=price)]


class CurseForgiven(Event[World]):
    """A God takes back its own curse."""

    god_id: Id
    hero_id: Id
    curse_id: Id

    def apply(self, state: World) -> World:
        return uncursed(state, self.hero_id, self.curse_id)


class Forgive(Action[World]):
    """Take back a curse that your God laid. It costs nothing."""

    action = "forgive"
    label = "Forgive a curse"
    verb = "Forgive"
    help = "Take back a curse that your God laid. It costs nothing."
    warning = "The curse goes, and the dice that laid it stay spent."
    rule = "EG-17"
    example = {"curse_id": "chill"}

    curse_id: CurseId

    @classmethod
    def offers(cls, state: World, actor: Actor) -> Iterable[Offer]:
        mine = by_id(own_gods(state, actor))
        laid = (
            (hero, curse)
            for hero, curse in curses_on(state.living)
            if curse.god_id in mine and not hero.is_cut_off_from(curse.god_id)
        )
        yield Offer(curse_id=curse_choices(state, laid))

    def decide(self, state: World, ctx: ActionContext) -> Events:
        hero, curse = find_curse(state, self.curse_id)
        god = own_god(state, ctx.actor, curse.god_id)
        require_may_help(god, hero)
        summary = f"{god.name} forgives {hero.name}"
        return [CurseForgiven(summary=summary, god_id=god.id, hero_id=hero.id, curse_id=curse.id)]
