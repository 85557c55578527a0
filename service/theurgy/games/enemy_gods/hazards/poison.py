"""Poison works by story time, which only the GM moves (EG-8)."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Literal

from theurgy.core.problems import BadField
from theurgy.core.records import Id, Name, about, aliases, asked, replace, within
from theurgy.games.contract import Action, ActionContext, Actor, Event, Who, after, counted
from theurgy.games.contract.ids import ChosenId, by_id, dropping, look_up
from theurgy.games.contract.offers import Offer, among, only, suggested, worded
from theurgy.games.contract.terms import Terms, sentences
from theurgy.games.enemy_gods.hazards.death import death_of
from theurgy.games.enemy_gods.inputs import HeroId
from theurgy.games.enemy_gods.limits import has_room, require_room
from theurgy.games.enemy_gods.pool_parts import dice
from theurgy.games.enemy_gods.sheets import Hero, Poison, StorySeconds
from theurgy.games.enemy_gods.state import Events, World

Unit = Annotated[
    Literal["seconds", "minutes", "hours", "days", "weeks", "months"],
    aliases(
        second="seconds", minute="minutes", hour="hours", day="days", week="weeks", month="months"
    ),
    about("A month is 30 days."),
    asked("Unit", "A month is 30 days."),
]
Span = Annotated[int, within(1, 1_000_000), about("How many of the unit.")]
_MOST_SEGMENTS = 1_000_000_000
_MOST_PENALTY = 10_000_000
"""Beyond any pool, and low enough that a full sheet's poisons add up within 32 bits."""
_SECONDS = {
    "seconds": 1,
    "minutes": 60,
    "hours": 3_600,
    "days": 86_400,
    "weeks": 7 * 86_400,
    "months": 30 * 86_400,
}


def _duration(amount: int, unit: str) -> str:
    return counted(amount, unit.removesuffix("s"))


class Poisoned(Event[World]):
    """A Hero or an NPC is poisoned."""

    hero_id: Id
    poison: Poison

    def apply(self, state: World) -> World:
        poisons = (*state.heroes[self.hero_id].poisons, self.poison)
        return state.with_hero(self.hero_id, poisons=poisons)


class GivePoison(Action[World]):
    """Poison a Hero or an NPC. Each segment of the time to its deadline costs a die."""

    action = "poison"
    label = "Poison someone"
    verb = "Poison"
    help = "A poison costs more dice as story time passes, and is deadly at its deadline."
    rule = "EG-8"
    who = Who.GM
    example = {"hero_id": "bram", "id": "venom", "name": "Venom", "amount": 24, "unit": "hours"}

    hero_id: HeroId
    id: ChosenId = None
    name: Annotated[Name, asked("Name of the poison")] = "Poison"
    amount: Annotated[
        int,
        within(1, 1_000_000),
        about("The time to its deadline, in the unit."),
        asked("Deadly in"),
    ]
    unit: Unit
    segments: Annotated[
        int | None,
        within(1, _MOST_SEGMENTS),
        about("At most one a second. By default, one a day for weeks or months, and else 4."),
        asked("Segments", "It worsens as each one passes.", rare=True),
    ] = None

    @classmethod
    def offers(cls, state: World, actor: Actor) -> Iterable[Offer]:
        usual, daily = state.options.poison_segments, state.options.poison_segments_per_day
        slow = f", or {daily} a day for weeks or months" if daily else ""
        yield Offer(
            hero_id=among(hero for hero in state.living if has_room(hero.poisons)),
            amount=suggested(24),
            unit=suggested("hours"),
            segments=worded(None, blank=f"{usual}{slow}"),
        )

    def decide(self, state: World, ctx: ActionContext) -> Events:
        hero = state.living_hero(self.hero_id)
        require_room(hero, hero.poisons, "poisons")
        seconds = self.amount * _SECONDS[self.unit]
        poison = Poison(
            id=ctx.new_id("poison", self.id, by_id(hero.poisons)),
            name=self.name,
            taken_at=state.story_seconds,
            seconds=seconds,
            segments=self._segments(state, seconds),
            penalty=0,
        )
        summary = (
            f"{hero.name} is poisoned: {poison.name}, deadly in {_duration(self.amount, self.unit)}"
        )
        return [Poisoned(summary=summary, hero_id=hero.id, poison=poison)]

    def _segments(self, world: World, seconds: int) -> int:
        if self.segments is None:
            days = seconds // _SECONDS["days"] if self.unit in ("weeks", "months") else 0
            daily = min(days * world.options.poison_segments_per_day, _MOST_SEGMENTS)
            return daily or world.options.poison_segments
        if self.segments > seconds:
            detail = f"A segment is a second or more, so this poison has at most {seconds:,}."
            raise BadField("segments", detail, rule="EG-8")
        return self.segments


class TimeAdvanced(Event[World]):
    """Story time passes."""

    seconds: StorySeconds

    def apply(self, state: World) -> World:
        return replace(state, story_seconds=state.story_seconds + self.seconds)


class PoisonWorsened(Event[World]):
    """One or more of a poison's segments have passed."""

    hero_id: Id
    poison_id: Id
    penalty: Annotated[int, about("The dice that it now takes from every roll.")]

    def apply(self, state: World) -> World:
        poisons = by_id(state.heroes[self.hero_id].poisons)
        poisons[self.poison_id] = replace(poisons[self.poison_id], penalty=self.penalty)
        return state.with_hero(self.hero_id, poisons=tuple(poisons.values()))


def _segments_passed(poison: Poison, story_seconds: int) -> int:
    elapsed = min(story_seconds - poison.taken_at, poison.seconds)
    return elapsed * poison.segments // poison.seconds


def with_time_left(poison: Poison, story_seconds: int) -> Poison:
    return replace(poison, seconds_left=max(0, poison.taken_at + poison.seconds - story_seconds))


def _poisons_at_work(world: World, hero: Hero, since: int) -> Iterator[Event[World]]:
    for poison in hero.poisons:
        passed = _segments_passed(poison, world.story_seconds)
        if passed == _segments_passed(poison, since):
            continue
        deadline = passed == poison.segments
        if deadline and hero.is_npc:
            yield from death_of(world, hero, poison.name)
            return
        penalty = min(passed * world.options.poison_penalty, _MOST_PENALTY)
        summary = f"{poison.name} now costs {hero.name} {dice(penalty)}"
        summary += ", and has reached its deadline" if deadline else ""
        yield PoisonWorsened(summary=summary, hero_id=hero.id, poison_id=poison.id, penalty=penalty)


class AdvanceTime(Action[World]):
    """Move story time on. Poisons worsen, and one that reaches its deadline kills an NPC."""

    action = "advance-time"
    label = "Advance story time"
    verb = "Advance time"
    help = "Let time pass in the story. Poisons worsen as it does."
    rule = "EG-8"
    who = Who.GM
    group = "flow"
    example = {"amount": 6, "unit": "hours"}

    amount: Annotated[Span, asked("How long")]
    unit: Unit

    @classmethod
    def offers(cls, state: World, actor: Actor) -> Iterable[Offer]:
        yield Offer(amount=suggested(1), unit=suggested("hours"))

    @classmethod
    def terms(cls, state: World, offer: Offer) -> Terms:
        dying = (
            f"{npc.name} dies of poison if this reaches its deadline."
            for npc in state.living
            if npc.is_npc and npc.poisons
        )
        return Terms(warning=sentences(dying))

    def decide(self, state: World, ctx: ActionContext) -> Events:
        summary = f"The story moves on by {_duration(self.amount, self.unit)}"
        seconds = self.amount * _SECONDS[self.unit]
        events: Events = [TimeAdvanced(summary=summary, seconds=seconds)]
        world = after(state, events)
        for hero in state.living:
            worsened = list(_poisons_at_work(world, hero, since=state.story_seconds))
            world = after(world, worsened)
            events += worsened
        return events


class PoisonCured(Event[World]):
    """A poison is gone, and its penalty with it."""

    hero_id: Id
    poison_id: Id

    def apply(self, state: World) -> World:
        left = dropping(state.heroes[self.hero_id].poisons, self.poison_id)
        return state.with_hero(self.hero_id, poisons=left)


def curing(hero: Hero, poison: Poison) -> PoisonCured:
    summary = f"{hero.name} is cured of {poison.name}"
    return PoisonCured(summary=summary, hero_id=hero.id, poison_id=poison.id)


class CurePoison(Action[World]):
    """Cure one poison."""

    action = "cure-poison"
    label = "Cure a poison"
    verb = "Cure"
    help = "The poison goes, and its penalty with it."
    rule = "EG-8"
    who = Who.GM
    example = {"hero_id": "bram", "poison_id": "venom"}

    hero_id: HeroId
    poison_id: Annotated[Id, asked("Poison")]

    @classmethod
    def offers(cls, state: World, actor: Actor) -> Iterable[Offer]:
        for hero in state.living:
            if hero.poisons:
                yield Offer(f"Cure {hero.name}", hero_id=only(hero), poison_id=among(hero.poisons))

    def decide(self, state: World, ctx: ActionContext) -> Events:
        hero = state.living_hero(self.hero_id)
        what = f"poison of {hero.name}'s"
        return [curing(hero, look_up(by_id(hero.poisons), self.poison_id, "poison_id", what))]
