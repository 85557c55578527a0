"""Enough Defining Moments make a Hero a God (EG-21)."""

from collections.abc import Iterable

from theurgy.core.problems import Refusal
from theurgy.core.records import Id, Name, replace
from theurgy.games.contract.actions import Action
from theurgy.games.contract.context import ActionContext
from theurgy.games.contract.events import Event
from theurgy.games.contract.offers import Offer, among
from theurgy.games.contract.seats import Actor
from theurgy.games.enemy_gods.gods.divinity import Transfers, divinity_dice, earning, transferred
from theurgy.games.enemy_gods.hazards.death import out_of_play
from theurgy.games.enemy_gods.heroes.contests import withdrawal
from theurgy.games.enemy_gods.setup.ownership import own_god, own_gods
from theurgy.games.enemy_gods.sheets import God, new_god
from theurgy.games.enemy_gods.state import World, adding
from theurgy.games.enemy_gods.steps import Events, Steps


class HeroAscended(Event[World]):
    """A Hero leaves play and joins the pantheon, and her patron is rewarded."""

    hero_id: Id
    god: God
    transfers: Transfers

    def apply(self, state: World) -> World:
        state = replace(
            out_of_play(state, self.hero_id, "ascended"),
            gods=adding(state.gods, self.god.id, self.god),
            unmarked_rolls={**state.unmarked_rolls, self.hero_id: ()},
        )
        return transferred(state, self.transfers)


def ascend_if_due(steps: Steps, hero_id: str, patron_id: str) -> None:
    world = steps.world
    hero, patron = world.heroes[hero_id], world.gods[patron_id]
    moments = sum(moment.hero_id == hero.id for moment in world.moments.values())
    if not hero.is_alive or moments < world.options.apotheosis_moments:
        return
    god_id = steps.ctx.new_id("god", taken=world.gods) if hero.id in world.gods else hero.id
    gain = world.options.apotheosis_dice
    steps.record(
        *withdrawal(world, hero),
        HeroAscended(
            summary=f"{hero.name} becomes a God, and {patron.name} gains {divinity_dice(gain)}",
            hero_id=hero.id,
            god=new_god(god_id, hero.name, None, hero.seat_id),
            transfers=earning(patron.id, gain, "apotheosis"),
        ),
    )


class SphereNamed(Event[World]):
    """A new God takes a sphere."""

    god_id: Id
    sphere: str

    def apply(self, state: World) -> World:
        return state.with_god(self.god_id, sphere=self.sphere)


class NameSphere(Action[World]):
    """Name the sphere of a Hero who has become a God. Play goes on in the meantime."""

    action = "name-sphere"
    label = "Name a new God's sphere"
    rule = "EG-21"
    example = {"god_id": "isa", "sphere": "daring"}

    god_id: Id
    sphere: Name

    @classmethod
    def offers(cls, state: World, actor: Actor) -> Iterable[Offer]:
        new = (god for god in own_gods(state, actor) if god.sphere is None)
        yield Offer(awaited=True, god_id=among(new))

    def decide(self, state: World, ctx: ActionContext) -> Events:
        god = own_god(state, ctx.actor, self.god_id)
        if god.sphere is not None:
            detail = f"{god.name} has a sphere already. The GM can correct it."
            raise Refusal("EG-21", "sphere_named", detail)
        summary = f"{god.name} is now the God of {self.sphere}"
        return [SphereNamed(summary=summary, god_id=god.id, sphere=self.sphere)]
