"""Advantages, and the magic items that work just like them (EG-22)."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta

from theurgy.core.problems import NotYours, RepeatedId
from theurgy.core.records import Id, Name, Record, Text, about, asked, replace, within
from theurgy.games.contract import Action, ActionContext, Actor, Event, Who
from theurgy.games.contract.changes import Changed, change, changes, described
from theurgy.games.contract.ids import ChosenId, by_id, dropping, look_up
from theurgy.games.contract.offers import Offer, among, only, worded
from theurgy.games.enemy_gods.inputs import HeroId, Why
from theurgy.games.enemy_gods.limits import has_room, require_room
from theurgy.games.enemy_gods.setup.ownership import own_god, own_gods, require_may_help
from theurgy.games.enemy_gods.sheets import Advantage, Bonus, God, Hero
from theurgy.games.enemy_gods.state import Events, World, given

Reason = Why | None


def with_reason(summary: str, reason: str | None) -> str:
    return f"{summary}: {reason}" if reason else summary


class NewBonus(Record):
    """Dice for one kind of action."""

    id: Annotated[ChosenId, about("What a roll names in `bonus_ids`. Unique on its sheet.")] = None
    name: Annotated[
        Name,
        about("The kind of action, such as 'forging'."),
        asked("For", "The kind of action, such as forging."),
    ]
    dice: Annotated[int, within(1, 1_000), asked("Dice")]


NewBonuses = Annotated[tuple[NewBonus, ...], Meta(max_length=20), asked("Bonuses", item="Bonus")]


class NewAdvantage(Record):
    """An Advantage or a magic item to write on a sheet."""

    id: ChosenId = None
    name: Annotated[Name, asked("Name")]
    effect: Annotated[
        Text, about("Description only."), asked("Effect", "A description. No rule reads it.")
    ] = ""
    magic_item: Annotated[bool, asked("It is a magic item")] = False
    bonuses: NewBonuses = ()


def written(
    new: Iterable[NewAdvantage], held: Iterable[Advantage], ctx: ActionContext, field: str
) -> tuple[Advantage, ...]:
    """New Advantages, with ids that are unique on a sheet that already holds some."""
    taken: dict[str, set[str]] = {"advantage": set(), "bonus": set()}
    for each in held:
        taken["advantage"].add(each.id)
        taken["bonus"].update(bonus.id for bonus in each.bonuses)

    def claim(kind: str, chosen: str | None) -> str:
        if chosen is not None and chosen in taken[kind]:
            raise RepeatedId(field, chosen)
        claimed = ctx.new_id(kind, chosen, taken[kind])
        taken[kind].add(claimed)
        return claimed

    return tuple(
        Advantage(
            id=claim("advantage", each.id),
            name=each.name,
            effect=each.effect,
            magic_item=each.magic_item,
            bonuses=tuple(
                Bonus(id=claim("bonus", bonus.id), name=bonus.name, dice=bonus.dice)
                for bonus in each.bonuses
            ),
        )
        for each in new
    )


def _prose_key(hero_id: str, advantage: Advantage) -> str:
    """Two Heroes can each have an Advantage with the same id."""
    return f"advantage:{hero_id}:{advantage.id}"


class AdvantageGained(Event[World]):
    """A Hero gains an Advantage or a magic item."""

    hero_id: Id
    god_id: Annotated[Id | None, about("The God whose gift it is.")] = None
    advantage: Advantage
    reason: str | None = None

    def apply(self, state: World) -> World:
        held = state.heroes[self.hero_id].advantages
        return state.with_hero(self.hero_id, advantages=(*held, self.advantage))

    def prose(self) -> str | None:
        return self.advantage.effect or None

    def prose_key(self) -> str:
        return _prose_key(self.hero_id, self.advantage)


class GiveAdvantage(NewAdvantage, Action[World]):
    """Give a Hero or NPC an Advantage or a magic item. The GM can, and so can a God's seat.

    A roll names the bonuses that apply.
    """

    action = "give-advantage"
    adds_to_state = True
    label = "Give an Advantage or item"
    verb = "Give an item or Advantage"
    help = "Its bonuses add dice to the rolls that they apply to."
    rule = "EG-22"
    group = "correction"
    example = {
        "hero_id": "isa",
        "id": "hammer",
        "name": "The smith's hammer",
        "magic_item": True,
        "effect": "Never cools",
        "bonuses": [{"id": "forging", "name": "forging", "dice": 2}],
    }

    hero_id: HeroId
    god_id: Annotated[
        Id | None,
        about("The God whose gift it is. For a player, by default their first that may."),
        asked("A gift from"),
    ] = None
    reason: Reason = None

    @classmethod
    def guard(cls, state: World, actor: Actor) -> None:
        if not actor.acts_as_gm and not own_gods(state, actor):
            raise NotYours("EG-22", "Only the GM or a God's seat can give this. Ask them to.")

    @classmethod
    def offers(cls, state: World, actor: Actor) -> Iterable[Offer]:
        gods, heroes = own_gods(state, actor), [h for h in state.living if has_room(h.advantages)]
        nobody = "No God" if actor.acts_as_gm else "Your first God"
        free = among(h for h in heroes if not h.flaw_active)
        yield Offer(hero_id=free, god_id=worded(among(gods), blank=nobody))
        for hero in heroes:
            if hero.flaw_active:
                able = [god for god in gods if not hero.is_cut_off_from(god.id)]
                if able or actor.acts_as_gm:
                    label = f"Give {hero.name} an Advantage or item"
                    yield Offer(label, hero_id=only(hero), god_id=worded(among(able), blank=nobody))

    def _giver(self, world: World, actor: Actor, hero: Hero) -> God | None:
        if self.god_id:
            god = own_god(world, actor, self.god_id)
        elif actor.acts_as_gm:
            return None
        else:
            god = min(own_gods(world, actor), key=lambda each: hero.is_cut_off_from(each.id))
        require_may_help(god, hero)
        return god

    def decide(self, state: World, ctx: ActionContext) -> Events:
        hero = state.living_hero(self.hero_id)
        require_room(hero, hero.advantages, "Advantages")
        (advantage,) = written([self], hero.advantages, ctx, "id")
        god = self._giver(state, ctx.actor, hero)
        gift = f", a gift from {god.name}" if god else ""
        summary = with_reason(f"{hero.name} gains {advantage.name}{gift}", self.reason)
        return [
            AdvantageGained(
                summary=summary,
                hero_id=hero.id,
                god_id=god.id if god else None,
                advantage=advantage,
                reason=self.reason,
            )
        ]


class AdvantageCorrected(Event[World]):
    """The GM corrects an Advantage or a magic item."""

    hero_id: Id
    advantage: Advantage
    changed: Changed
    reason: str | None = None

    is_bookkeeping = True

    def apply(self, state: World) -> World:
        held = by_id(state.heroes[self.hero_id].advantages)
        held[held[self.advantage.id].id] = self.advantage
        return state.with_hero(self.hero_id, advantages=tuple(held.values()))

    def amended_prose(self) -> dict[str, str]:
        is_reworded = any(each.field == "effect" for each in self.changed)
        key = _prose_key(self.hero_id, self.advantage)
        return {key: self.advantage.effect} if is_reworded else {}


class CorrectAdvantage(Action[World]):
    """Rename or rewrite an Advantage or a magic item. What is left out stays."""

    action = "correct-advantage"
    label = "Correct an Advantage or item"
    verb = "Correct an item or Advantage"
    help = "Rename or rewrite it, or change its bonuses."
    edits = True
    rule = "EG-22"
    who = Who.GM
    group = "correction"
    example = {"hero_id": "isa", "advantage_id": "hammer", "name": "The first hammer"}

    hero_id: HeroId
    advantage_id: Annotated[Id, asked("Advantage or item")]
    name: Annotated[Name | None, asked("Name")] = None
    effect: Annotated[
        Text | None, about("Description only."), asked("Effect", "A description. No rule reads it.")
    ] = None
    magic_item: Annotated[bool | None, asked("It is a magic item")] = None
    bonuses: Annotated[NewBonuses | None, about("All of them, in place of those it has.")] = None
    reason: Reason = None

    @classmethod
    def offers(cls, state: World, actor: Actor) -> Iterable[Offer]:
        for hero in state.living:
            if hero.advantages:
                label = f"Correct an Advantage of {hero.name}'s"
                yield Offer(label, hero_id=only(hero), advantage_id=among(hero.advantages))

    @classmethod
    def offers_on(cls, state: World, actor: Actor, subject_id: str) -> Iterable[Offer]:
        """Present values come only with a subject, since a table can hold 40,000 Advantages."""
        for hero in state.living:
            for each in hero.advantages:
                if subject_id in (hero.id, each.id):
                    yield Offer(
                        f"Correct {hero.name}'s {each.name}",
                        hero_id=only(hero),
                        advantage_id=only(each),
                    ).showing(
                        name=each.name,
                        effect=each.effect,
                        magic_item=each.magic_item,
                        bonuses=each.bonuses,
                    )

    def decide(self, state: World, ctx: ActionContext) -> Events:
        hero = state.living_hero(self.hero_id)
        old = look_up(by_id(hero.advantages), self.advantage_id, "advantage_id", "Advantage")
        new = given(name=self.name, effect=self.effect, magic_item=self.magic_item)
        if self.bonuses is not None:
            draft = NewAdvantage(id=old.id, name=old.name, bonuses=self.bonuses)
            (rewritten,) = written([draft], dropping(hero.advantages, old.id), ctx, "bonuses")
            new["bonuses"] = rewritten.bonuses
        changed = changes(old, **new)
        summary = f"The GM corrects {hero.name}'s {old.name} ({described(changed)})"
        return [
            AdvantageCorrected(
                summary=with_reason(summary, self.reason),
                hero_id=hero.id,
                advantage=replace(old, **new),
                changed=changed,
                reason=self.reason,
            )
        ]


class AdvantageLost(Event[World]):
    """A Hero loses an Advantage or a magic item."""

    hero_id: Id
    advantage_id: Id
    changed: Changed
    reason: str | None = None

    def apply(self, state: World) -> World:
        left = dropping(state.heroes[self.hero_id].advantages, self.advantage_id)
        return state.with_hero(self.hero_id, advantages=left)


class RemoveAdvantage(Action[World]):
    """Take an Advantage or a magic item off a sheet."""

    action = "remove-advantage"
    label = "Remove an Advantage or item"
    verb = "Take away an item or Advantage"
    help = "Take it off the sheet."
    warning = "It leaves the sheet, with its bonuses."
    rule = "EG-22"
    who = Who.GM
    group = "correction"
    example = {"hero_id": "isa", "advantage_id": "hammer"}

    hero_id: HeroId
    advantage_id: Annotated[Id, asked("Advantage or item")]
    reason: Reason = None

    @classmethod
    def offers(cls, state: World, actor: Actor) -> Iterable[Offer]:
        for hero in state.living:
            if hero.advantages:
                label = f"Remove an Advantage from {hero.name}"
                yield Offer(label, hero_id=only(hero), advantage_id=among(hero.advantages))

    def decide(self, state: World, ctx: ActionContext) -> Events:
        hero = state.living_hero(self.hero_id)
        lost = look_up(by_id(hero.advantages), self.advantage_id, "advantage_id", "Advantage")
        summary = with_reason(f"{hero.name} loses {lost.name}", self.reason)
        return [
            AdvantageLost(
                summary=summary,
                hero_id=hero.id,
                advantage_id=lost.id,
                changed=change("advantage", lost, None),
                reason=self.reason,
            )
        ]
