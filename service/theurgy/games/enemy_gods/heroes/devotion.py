"""A Hero gives the Devotion points of each game session to Gods of their choice (EG-20)."""

from collections.abc import Iterable
from typing import Annotated

from theurgy.core.problems import Refusal
from theurgy.core.records import Id, asked, within
from theurgy.games.contract import Action, ActionContext, Actor, Event, Roster, counted
from theurgy.games.contract.offers import Offer, among, between
from theurgy.games.enemy_gods.constraints import alike, any_of
from theurgy.games.enemy_gods.inputs import GodId, HeroId, listed
from theurgy.games.enemy_gods.setup.ownership import is_away, own_hero, own_heroes
from theurgy.games.enemy_gods.setup.ready_parts import free_parts
from theurgy.games.enemy_gods.sheets import Devotion, Hero
from theurgy.games.enemy_gods.state import Events, World


def with_ranks(hero: Hero, changed: Iterable[Devotion]) -> tuple[Devotion, ...]:
    return tuple({each.god_id: each for each in (*hero.devotion, *changed)}.values())


def yet_to_give(world: World, roster: Roster) -> list[Hero]:
    """The Heroes whom the next game session waits for: not those of a part that nobody plays."""
    if world.in_session:
        return []
    unpicked = {part.id for part in free_parts(world)}
    return [
        hero
        for hero in world.living_heroes
        if hero.devotion_points
        and hero.part_id not in unpicked
        and not is_away(roster, hero.seat_id)
    ]


class DevotionGiven(Event[World]):
    """A Hero's Devotion to a God rises."""

    hero_id: Id
    god_id: Id
    points: int

    def apply(self, state: World) -> World:
        hero, god = state.heroes[self.hero_id], state.gods[self.god_id]
        raised = Devotion(god_id=god.id, rank=hero.devotion_to(god.id) + self.points)
        left = hero.devotion_points - self.points
        return state.with_hero(hero.id, devotion=with_ranks(hero, [raised]), devotion_points=left)


class GiveDevotion(Action[World]):
    """Give Devotion points to a God. Its pool shows them from the next game session on."""

    action = "give-devotion"
    label = "Give Devotion"
    verb = "Give Devotion"
    help = "Raise a Hero's Devotion to a God. That God has more dice from the next game session on."
    rule = "EG-20"
    example = {"hero_id": "isa", "god_id": "ember", "points": 2}

    hero_id: HeroId
    god_id: GodId
    points: Annotated[int, within(1, 1_000_000), asked("Points")]

    @classmethod
    def offers(cls, state: World, actor: Actor) -> Iterable[Offer]:
        gods = among(state.gods.values())
        due = {hero.id for hero in yet_to_give(state, actor.roster)}
        for (points, awaited), heroes in alike(
            own_heroes(state, actor), lambda hero: (hero.devotion_points, hero.id in due)
        ):
            label = f"Give up to {counted(points, 'Devotion point')}"
            yield Offer(
                label,
                awaited=awaited,
                hero_id=any_of(heroes),
                god_id=gods,
                points=between(1, points),
            ).named(way=f"For {listed(heroes)}")

    def decide(self, state: World, ctx: ActionContext) -> Events:
        hero, god = own_hero(state, ctx.actor, self.hero_id), state.god(self.god_id)
        if hero.devotion_points < self.points:
            detail = f"{hero.name} has {counted(hero.devotion_points, 'Devotion point')} to give."
            raise Refusal("EG-20", "too_few_points", detail)
        rank = hero.devotion_to(god.id) + self.points
        summary = f"{hero.name}'s Devotion to {god.name} rises to {rank}"
        return [DevotionGiven(summary=summary, hero_id=hero.id, god_id=god.id, points=self.points)]
