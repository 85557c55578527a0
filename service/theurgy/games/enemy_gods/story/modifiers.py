"""The GM adds dice to a roll or takes some away, with a reason (EG-23)."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from theurgy.core.problems import BadField
from theurgy.core.records import Id, about, asked, replace
from theurgy.games.contract import Action, ActionContext, Actor, Event, Who
from theurgy.games.contract.changes import Changed, change
from theurgy.games.contract.offers import Offer, suggested
from theurgy.games.enemy_gods.constraints import alike, any_of
from theurgy.games.enemy_gods.inputs import GodId, listed
from theurgy.games.enemy_gods.pool_parts import Pool, dice, modified
from theurgy.games.enemy_gods.sheets import God, Hero, Modifier
from theurgy.games.enemy_gods.state import Events, Miracle, World


class ModifierSet(Event[World]):
    """The GM sets the modifier for a Hero's or a God's next roll, or takes it back."""

    hero_id: Id | None = None
    god_id: Id | None = None
    modifier: Modifier | None = None
    changed: Changed

    def apply(self, state: World) -> World:
        if self.hero_id:
            return state.with_hero(self.hero_id, modifier=self.modifier)
        return state.with_god(self.god_id or "", modifier=self.modifier)


class InterventionModified(Event[World]):
    """The GM sets the modifier of the open Intervention or killing, or takes it back."""

    intervention_id: Id
    pool: Pool
    changed: Changed

    def apply(self, state: World) -> World:
        if state.miracle is None or state.miracle.id != self.intervention_id:
            raise KeyError(self.intervention_id)
        return replace(state, miracle=replace(state.miracle, pool=self.pool))


def _miracle_of(world: World, roller: God | Hero) -> Miracle | None:
    miracle = world.miracle
    return miracle if miracle and isinstance(roller, God) and miracle.god_id == roller.id else None


def _in_force(world: World, roller: God | Hero) -> Modifier | None:
    if (miracle := _miracle_of(world, roller)) is None:
        return roller.modifier
    parts = (part for part in miracle.pool if part.source == "modifier")
    return next((Modifier(dice=part.dice, reason=part.label) for part in parts), None)


class SetModifier(Modifier, Action[World]):
    """Add dice to a Hero's or a God's next roll, or take some away. `dice` of 0 takes it back.

    For a Hero or an NPC, that is a roll or a contest round. For a God, it is its open Intervention
    or killing, or else its next one, Smiting or lifting. It replaces any earlier modifier, and
    lapses with the game session. `fall` and `burn` take a `modifier` of their own.
    """

    action = "set-modifier"
    label = "Modify a roll"
    verb = "Modify the next roll"
    help = "Add dice to the next roll, or take some away. 0 takes a waiting modifier back."
    rule = "EG-23"
    who = Who.GM
    group = "correction"
    example = {"hero_id": "isa", "dice": -2, "reason": "Fighting in the dark"}

    hero_id: Annotated[Id | None, about("Give this or `god_id`."), asked("Hero")] = None
    god_id: GodId | None = None

    @classmethod
    def offers(cls, state: World, actor: Actor) -> Iterable[Offer]:
        kinds: dict[str, Sequence[God | Hero]] = {
            "hero_id": state.living,
            "god_id": list(state.gods.values()),
        }
        for field, rollers in kinds.items():
            for present, sharing in alike(rollers, lambda each: _in_force(state, each)):
                inputs = {field: any_of(sharing)}
                if present:
                    inputs |= {"dice": suggested(present.dice), "reason": suggested(present.reason)}
                who = sharing[0].name if len(sharing) == 1 else f"a {type(sharing[0]).__name__}"
                offer = Offer(f"Modify {who}'s roll", awaited=False, **inputs)
                yield offer.named(way=f"For {listed(sharing)}")

    def _roller(self, world: World) -> God | Hero:
        if self.hero_id and not self.god_id:
            return world.living_hero(self.hero_id)
        if self.god_id and not self.hero_id:
            return world.god(self.god_id)
        detail = "Name a hero_id or a god_id, not both."
        raise BadField("hero_id", detail, message="Choose one Hero or one God.")

    def decide(self, state: World, ctx: ActionContext) -> Events:
        roller = self._roller(state)
        modifier = Modifier(dice=self.dice, reason=self.reason) if self.dice else None
        changed = change("modifier", _in_force(state, roller), modifier)
        miracle = _miracle_of(state, roller)
        amount = f"{dice(abs(self.dice))} {'more' if self.dice > 0 else 'fewer'}"
        summary = (
            f"The GM gives {roller.name}'s {'open miracle' if miracle else 'next roll'} "
            f"{amount if modifier else 'no modifier'}: {self.reason}"
        )
        if miracle:
            plain = tuple(part for part in miracle.pool if part.source != "modifier")
            pool = modified(plain, modifier, ctx.actor.limits)
            return [
                InterventionModified(
                    summary=summary, intervention_id=miracle.id, pool=pool, changed=changed
                )
            ]
        return [
            ModifierSet(
                summary=summary,
                hero_id=self.hero_id,
                god_id=self.god_id,
                modifier=modifier,
                changed=changed,
            )
        ]
