"""A God tries to kill another God's unprotected Hero (EG-18)."""

from collections.abc import Iterable
from typing import Annotated

from theurgy.core.problems import Refusal
from theurgy.core.records import Id, asked
from theurgy.games.contract import Action, ActionContext, Actor
from theurgy.games.contract.offers import Offer, among, only
from theurgy.games.contract.terms import Terms
from theurgy.games.enemy_gods.constraints import able_to_pay, paired
from theurgy.games.enemy_gods.gods import interventions
from theurgy.games.enemy_gods.gods.divinity import paying, spending
from theurgy.games.enemy_gods.gods.interventions import (
    ROLLED_AT_DEADLINE,
    Declaration,
    by_spend,
    is_rollable,
    lowest_price,
    miracle_buys,
    unit_price,
)
from theurgy.games.enemy_gods.gods.shrines import closed_to, require_open
from theurgy.games.enemy_gods.gods.spheres import DECLARATIONS
from theurgy.games.enemy_gods.hazards.death import is_protected, require_unprotected
from theurgy.games.enemy_gods.setup.ownership import spender, spenders
from theurgy.games.enemy_gods.sheets import God, Hero
from theurgy.games.enemy_gods.state import Events, World


def _exposed(world: World) -> list[Hero]:
    return [hero for hero in world.living_heroes if not is_protected(world, hero)]


def _is_victim(god: God, hero: Hero, closed: set[str]) -> bool:
    return hero.patron_id != god.id and hero.place_id not in closed


class Kill(Declaration, Action[World]):
    """Try to kill another God's Hero, while that Hero is unprotected.

    It costs the option `killing_cost` on top of `spend`, and is answered and rolled like an
    Intervention. If it fails, the victim's patron earns `spend`, and what helpers spent.
    If the victim is protected by the time of the roll, it is called off and repaid.
    """

    action = "kill"
    label = "Try to kill a Hero"
    verb = "Try to kill"
    help = (
        "Strike at another God's Hero while they are unprotected. The other Gods may help or "
        "hinder."
    )
    real_dice_warning = ROLLED_AT_DEADLINE
    warning = "If it fails, the victim's patron gains from what was spent on the roll."
    rule = "EG-18"
    rolls = True
    example = {"god_id": "ember", "hero_id": "bram", "spend": 6, "in_sphere": False}

    hero_id: Annotated[Id, asked("Victim")]

    @classmethod
    def outline(cls, state: World, actor: Actor) -> Iterable[Offer]:
        fee = state.options.killing_cost
        gods = able_to_pay(spenders(state, actor), lowest_price(state), fee=fee)
        closed = {god.id: closed_to(state, god) for god in gods}

        def can_act(god: God, hero: Hero) -> bool:
            in_reach = _is_victim(god, hero, closed[god.id])
            return in_reach and is_rollable(state, god, hero, actor.limits)

        gods, victims = paired(gods, _exposed(state) if gods else [], can_act)
        yield Offer(god_id=among(gods), hero_id=among(victims))

    @classmethod
    def offers(cls, state: World, actor: Actor) -> Iterable[Offer]:
        fee, exposed = state.options.killing_cost, _exposed(state)
        for god in spenders(state, actor):
            closed = closed_to(state, god)
            victims = [hero for hero in exposed if _is_victim(god, hero, closed)]
            for in_sphere, words, declared in DECLARATIONS:
                price = unit_price(state, in_sphere)
                for spend, sharing, key in by_spend(
                    state, god, victims, price, actor.limits, fee=fee
                ):
                    yield Offer(
                        f"Try to kill as {god.name}, {words}, for {fee} more than you spend",
                        god_id=only(god),
                        hero_id=among(sharing),
                        spend=spend,
                        in_sphere=declared,
                    ).named(key, way=f"As {god.name}, {words}")

    @classmethod
    def terms(cls, state: World, offer: Offer) -> Terms:
        effect = f"{miracle_buys(state, offer)} The killing has TN {state.options.killing_tn}."
        return paying(state, offer, state.options.killing_cost, cls.warning, effect=effect)

    def decide(self, state: World, ctx: ActionContext) -> Events:
        god, victim = spender(state, ctx.actor, self.god_id), state.living_hero(self.hero_id)
        if victim.is_npc:
            detail = f"{victim.name} is an NPC. Work an Intervention, and the GM records a death."
            raise Refusal("EG-18", "not_a_hero", detail)
        if victim.patron_id == god.id:
            raise Refusal("EG-18", "own_hero", f"{god.name} cannot kill its own Hero.")
        require_unprotected(state, victim)
        require_open(state, god, victim.place_id)
        miracle = self.miracle(state, ctx, god, "killing", victim)
        cost = state.options.killing_cost + self.spend
        declared = interventions.InterventionDeclared(
            summary=f"{god.name} spends {cost} to try to kill {victim.name}, "
            f"{interventions.terms_of(miracle)}",
            intervention=miracle,
            transfers=spending(god, cost, "killing", "EG-18"),
        )
        return [declared]
