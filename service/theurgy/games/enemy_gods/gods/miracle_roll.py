"""A window closes: its miracle is rolled, or called off if it can no longer land (EG-12, EG-18)."""

from collections.abc import Iterator
from typing import Annotated

from theurgy.core.records import Id, about, replace
from theurgy.dice.roll import Roll
from theurgy.games.contract import ActionContext, Event, counted
from theurgy.games.enemy_gods.gods import divinity
from theurgy.games.enemy_gods.gods.divinity import divinity_dice
from theurgy.games.enemy_gods.gods.shrines import closed_to
from theurgy.games.enemy_gods.hazards.death import death_of, is_protected
from theurgy.games.enemy_gods.hazards.fire import putting_out
from theurgy.games.enemy_gods.hazards.poison import curing
from theurgy.games.enemy_gods.hazards.wounds import healing
from theurgy.games.enemy_gods.heroes.pools import described, successes_in, throw
from theurgy.games.enemy_gods.heroes.rolls import MomentValue, remembering, value_of
from theurgy.games.enemy_gods.pool_parts import Pool, dice, size_of
from theurgy.games.enemy_gods.setup.places import moving
from theurgy.games.enemy_gods.sheets import God, Hero
from theurgy.games.enemy_gods.state import Effects, Events, Miracle, UnmarkedRoll, World

_QUOTED_CHARS = 300


def title_of(world: World, miracle: Miracle) -> str:
    kind = "killing" if miracle.kind == "killing" else "Intervention"
    return f"{world.gods[miracle.god_id].name}'s {kind}"


def at_stake(world: World, miracle: Miracle) -> str:
    """For those who answer it: its dice, and what it does if it succeeds."""
    target = world.heroes[miracle.hero_id].name if miracle.hero_id else None
    deeds = [f"kills {target}"] if miracle.kind == "killing" else []
    if effects := miracle.effects:
        for verb, ids, noun in (
            ("heals", effects.heal_wound_ids, "Wound"),
            ("cures", effects.cure_poison_ids, "poison"),
            ("puts out", effects.put_out_fire_ids, "fire"),
        ):
            deeds += [f"{verb} {counted(len(ids), noun)}"] if ids else []
        if effects.move_to_place_id:
            deeds.append(f"carries {target} to {world.places[effects.move_to_place_id].name}")
    on = f" on {target}" if target and miracle.kind != "killing" else ""
    words = miracle.text[:_QUOTED_CHARS] + ("…" if len(miracle.text) > _QUOTED_CHARS else "")
    return (
        f"{title_of(world, miracle)}{on} has {dice(size_of(miracle.pool))} against TN {miracle.tn}."
        + (f" If it succeeds, it {' and '.join(deeds)}." if deeds else "")
        + (f" “{words}”" if words else "")
    )


def named(world: World, intervention_id: str) -> Miracle:
    if world.miracle is None or world.miracle.id != intervention_id:
        raise KeyError(intervention_id)
    return world.miracle


class InterventionRolled(Event[World]):
    """The window closes, and an Intervention or a killing is rolled. Its effects follow."""

    intervention_id: Id
    god_id: Id
    hero_id: Id | None = None
    place_id: Annotated[Id | None, about("Where it is worked, if that is on the map.")] = None
    pool: Pool
    roll: Roll
    tn: int
    succeeded: bool
    moment_value: MomentValue = None

    def apply(self, state: World) -> World:
        miracle = named(state, self.intervention_id)
        if self.hero_id and self.moment_value is not None:
            unmarked = UnmarkedRoll(
                id=self.roll.id,
                value=self.moment_value,
                place_id=self.place_id or miracle.place_id,
                in_ordeal=False,
                secret=False,
            )
            state = remembering(state, state.heroes[self.hero_id].id, unmarked)
        return replace(state, miracle=None, miracle_payments=())


class KillingFailed(Event[World]):
    """The victim's patron earns what the killer and any helpers spent on the roll."""

    hero_id: Id
    god_id: Id
    transfers: divinity.Transfers

    def apply(self, state: World) -> World:
        return divinity.transferred(state, self.transfers)


class InterventionCalledOff(Event[World]):
    """An Intervention or a killing is not rolled, and every die that was paid for it goes back."""

    intervention_id: Id
    god_id: Id
    hero_id: Id | None = None
    reason: str
    transfers: divinity.Transfers

    def apply(self, state: World) -> World:
        named(state, self.intervention_id)
        state = replace(state, miracle=None, miracle_payments=())
        return divinity.transferred(state, self.transfers)


def _place_id(miracle: Miracle, target: Hero | None) -> str | None:
    """A miracle follows its target, who may have moved since it was declared (EG-15)."""
    return (target.place_id if target else None) or miracle.place_id


def obstacle(world: World, miracle: Miracle) -> str | None:
    """What has come to forbid a miracle since it was declared."""
    god = world.gods[miracle.god_id]
    target = world.heroes[miracle.hero_id] if miracle.hero_id else None
    if target and miracle.kind == "killing":
        if not target.is_alive:
            return f"{target.name} has left play"
        if target.patron_id == god.id:
            return f"{target.name} is {god.name}'s own Hero"
        if is_protected(world, target):
            return f"{target.name} is protected"
    if god.id in world.cut_off_god_ids:
        return f"{god.name}'s Hero is in an ordeal"
    place_id = _place_id(miracle, target)
    if place_id and place_id in closed_to(world, god):
        return f"another God has a Shrine at {world.places[place_id].name}"
    return None


def closing(world: World, ctx: ActionContext, miracle: Miracle) -> Events:
    if (reason := obstacle(world, miracle)) is None:
        return _roll(world, ctx, miracle)
    called_off = InterventionCalledOff(
        summary=f"{title_of(world, miracle)} is called off and repaid: {reason}",
        intervention_id=miracle.id,
        god_id=miracle.god_id,
        hero_id=miracle.hero_id,
        reason=reason,
        transfers=tuple(map(divinity.refund, world.miracle_payments)),
    )
    return [called_off]


def _roll(world: World, ctx: ActionContext, miracle: Miracle) -> Events:
    god = world.gods[miracle.god_id]
    target = world.heroes[miracle.hero_id] if miracle.hero_id else None
    roll = throw(ctx, title_of(world, miracle), size_of(miracle.pool))
    succeeded = successes_in(roll) >= miracle.tn
    killing = miracle.kind == "killing"
    on_own_hero = target is not None and target.is_alive and target.patron_id == god.id
    rolled = InterventionRolled(
        summary=f"{title_of(world, miracle)} rolls {described(roll)}, "
        f"and {'meets' if succeeded else 'misses'} TN {miracle.tn}",
        intervention_id=miracle.id,
        god_id=god.id,
        hero_id=miracle.hero_id,
        place_id=_place_id(miracle, target),
        pool=miracle.pool,
        roll=roll,
        tn=miracle.tn,
        succeeded=succeeded,
        moment_value=value_of(roll) if succeeded and on_own_hero and not killing else None,
    )
    if target and killing and not succeeded:
        return [rolled, _patron_rewarded(world, miracle, target)]
    if target and killing:
        return [rolled, *death_of(world, target, f"struck down by {god.name}")]
    if target and target.is_alive and succeeded and miracle.effects:
        return [rolled, *_effects(world, god, target, miracle.effects)]
    return [rolled]


def _patron_rewarded(world: World, miracle: Miracle, victim: Hero) -> KillingFailed:
    """The patron gets neither the killing's fee nor what was spent to hinder (EG-18)."""
    patron = world.gods[victim.patron_id or ""]
    spent = sum(part.paid or 0 for part in miracle.pool if part.source in ("divinity", "help"))
    gain = spent * world.options.failed_killing_percent // 100
    return KillingFailed(
        summary=f"The killing of {victim.name} fails: {patron.name} gains {divinity_dice(gain)}",
        hero_id=victim.id,
        god_id=patron.id,
        transfers=divinity.earning(patron.id, gain, "failed_killing"),
    )


def _effects(world: World, god: God, hero: Hero, effects: Effects) -> Iterator[Event[World]]:
    """What was healed, cured or put out while the window was open is passed over."""
    if wound_ids := [each.id for each in hero.wounds if each.id in effects.heal_wound_ids]:
        yield healing(hero, wound_ids, f"{god.name}'s miracle")
    yield from (curing(hero, each) for each in hero.poisons if each.id in effects.cure_poison_ids)
    if fire_ids := [each.id for each in hero.fires if each.id in effects.put_out_fire_ids]:
        yield putting_out(hero, fire_ids)
    if effects.move_to_place_id:
        yield moving(hero, world.places[effects.move_to_place_id])
