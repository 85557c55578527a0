"""Whoever is knocked out cannot roll until the GM wakes them (EG-9)."""

from collections.abc import Iterable

from theurgy.core.problems import Refusal
from theurgy.core.records import Id
from theurgy.games.contract import Action, ActionContext, Actor, Event, Who
from theurgy.games.contract.offers import Offer, among
from theurgy.games.enemy_gods.inputs import HeroId
from theurgy.games.enemy_gods.state import Events, World


class KnockedOut(Event[World]):
    """A Hero or NPC is knocked out."""

    hero_id: Id

    def apply(self, state: World) -> World:
        return state.with_hero(self.hero_id, knocked_out=True)


class Woke(Event[World]):
    """A Hero or NPC who was knocked out can roll again."""

    hero_id: Id

    def apply(self, state: World) -> World:
        return state.with_hero(self.hero_id, knocked_out=False)


class Wake(Action[World]):
    """Wake a Hero or an NPC who was knocked out."""

    action = "wake"
    label = "Wake someone"
    verb = "Wake"
    help = "Someone who was knocked out can roll again."
    rule = "EG-9"
    who = Who.GM
    example = {"hero_id": "bram"}

    hero_id: HeroId

    @classmethod
    def offers(cls, state: World, actor: Actor) -> Iterable[Offer]:
        yield Offer(hero_id=among(hero for hero in state.living if hero.knocked_out))

    def decide(self, state: World, ctx: ActionContext) -> Events:
        hero = state.living_hero(self.hero_id)
        if not hero.knocked_out:
            raise Refusal("EG-9", "not_knocked_out", f"{hero.name} is awake.")
        return [Woke(summary=f"{hero.name} wakes", hero_id=hero.id)]
