"""Gods, Heroes and NPCs join the table (EG-2). The service records whatever sheet it is given."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta

from theurgy.core.problems import OverLimit
from theurgy.core.records import Id, Name, Record, Text, about, asked, replace, within
from theurgy.games.contract import Action, ActionContext, Actor, Event, Who
from theurgy.games.contract.changes import Changed, changes
from theurgy.games.contract.ids import ChosenId, adding
from theurgy.games.contract.notes import OpenNotes
from theurgy.games.contract.offers import OMIT, Constraint, Offer, among, suggested
from theurgy.games.enemy_gods.heroes.advantages import NewAdvantage, written
from theurgy.games.enemy_gods.inputs import GodId, Sphere
from theurgy.games.enemy_gods.limits import SHEET_LINES, Rank, require_distinct
from theurgy.games.enemy_gods.setup.ownership import seat_for_newcomer
from theurgy.games.enemy_gods.sheets import Counter, Devotion, God, Hero, new_god
from theurgy.games.enemy_gods.state import Events, World

NewSeat = Annotated[
    Id | None,
    about("Who holds it. By default, whoever adds it. Only the GM names another seat."),
    asked("Played by", blank="The GM", rare=True),
]


class LawsSet(Event[World]):
    """The group writes down the laws of its pantheon."""

    text: str
    changed: Changed

    def apply(self, state: World) -> World:
        return replace(state, laws=self.text)


class SetLaws(Action[World]):
    """Replace the group's own laws for its pantheon. They are text, which no rule reads."""

    action = "set-laws"
    label = "Write the pantheon's laws"
    verb = "Write the laws"
    help = "The group's own laws for its Gods. Everyone can read them, and no rule does."
    edits = True
    rule = "EG-2"
    who = Who.GM
    group = "setup"
    example = {"text": "No God speaks to a mortal by daylight."}

    text: Annotated[Text, asked("Laws")]

    @classmethod
    def offers(cls, state: World, actor: Actor) -> Iterable[Offer]:
        yield Offer().showing(text=state.laws)

    def decide(self, state: World, ctx: ActionContext) -> Events:
        summary = f"{ctx.actor.name} writes the pantheon's laws"
        return [LawsSet(summary=summary, text=self.text, changed=changes(state, laws=self.text))]


def _seats(actor: Actor) -> Constraint:
    return among(actor.roster.participants) if actor.acts_as_gm else OMIT


class GodAdded(Event[World]):
    """A God joins the pantheon."""

    god: God

    def apply(self, state: World) -> World:
        return replace(state, gods=adding(state.gods, self.god.id, self.god))


class AddGod(Action[World]):
    """Add a God to the pantheon. Its dice come with `start-session` or `give-session-dice`."""

    action = "add-god"
    adds_to_state = True
    label = "Add a God"
    verb = "Add a God"
    help = "A God's dice come from the Heroes' Devotion, when a game session starts."
    rule = "EG-2"
    group = "setup"
    example = {"id": "ember", "name": "Ember", "sphere": "craft"}

    id: ChosenId = None
    name: Annotated[Name, asked("Name")]
    sphere: Sphere
    seat_id: NewSeat = None

    @classmethod
    def guard(cls, state: World, actor: Actor) -> None:
        if len(state.gods) >= actor.limits.gods:
            raise OverLimit("gods", actor.limits.gods, "Gods")

    @classmethod
    def offers(cls, state: World, actor: Actor) -> Iterable[Offer]:
        yield Offer(seat_id=_seats(actor))

    def decide(self, state: World, ctx: ActionContext) -> Events:
        seat_id = seat_for_newcomer(ctx.actor, self.seat_id)
        god = new_god(ctx.new_id("god", self.id, state.gods), self.name, self.sphere, seat_id)
        return [GodAdded(summary=f"{god.name}, God of {god.sphere}, joins the pantheon", god=god)]


class NewDevotion(Record):
    """A rank of Devotion to write on a sheet."""

    god_id: GodId
    rank: Annotated[Rank, asked("Rank")]


class NewCounter(Record):
    """A named number to write on a sheet, such as Fate Points."""

    name: Annotated[Name, asked("Name")]
    value: Annotated[int, within(-1_000_000, 1_000_000), asked("Value")]


NewDevotions = Annotated[
    tuple[NewDevotion, ...],
    Meta(max_length=1_000),
    asked("Devotion", "A rank for each God that is worshipped.", item="Devotion"),
]
NewCounters = Annotated[
    tuple[NewCounter, ...],
    Meta(max_length=50),
    asked("Counters", "Numbers to keep track of, such as Fate Points.", item="Counter"),
]


def devotion_from(world: World, ranks: NewDevotions) -> tuple[Devotion, ...]:
    require_distinct((each.god_id for each in ranks), "devotion")
    return tuple(
        Devotion(god_id=world.god(each.god_id, f"devotion.{index}.god_id").id, rank=each.rank)
        for index, each in enumerate(ranks)
    )


def counters_from(counters: NewCounters) -> tuple[Counter, ...]:
    require_distinct((each.name for each in counters), "counters")
    return tuple(Counter(name=each.name, value=each.value) for each in counters)


def require_room_in_cast(world: World, actor: Actor) -> None:
    if len(world.living) >= actor.limits.heroes:
        raise OverLimit("heroes", actor.limits.heroes, "living Heroes and NPCs")
    if len(world.heroes) >= actor.limits.sheets:
        raise OverLimit("sheets", actor.limits.sheets, "Heroes and NPCs, living or not")


class HeroAdded(Event[World]):
    """A Hero or an NPC enters play."""

    hero: Hero

    def apply(self, state: World) -> World:
        return replace(state, heroes=adding(state.heroes, self.hero.id, self.hero))


class _NewSheet(Action[World]):
    rule = "EG-2"
    group = "setup"

    id: Annotated[ChosenId, about("Heroes and NPCs share one set of ids.")] = None
    name: Annotated[Name, asked("Name")]
    hubris: Annotated[
        Rank | None,
        about("By default, the option `starting_hubris`."),
        asked("Hubris", "Pride, which stands against a God's smiting."),
    ] = None
    flaw: Annotated[Text, asked("Flaw", "The weakness that a rival God can call on.")] = ""
    devotion: NewDevotions = ()
    advantages: Annotated[
        tuple[NewAdvantage, ...],
        Meta(max_length=SHEET_LINES),
        asked("Advantages and items", item="Advantage", rare=True),
    ] = ()
    place_id: Annotated[Id | None, asked("Place", blank="Off the map", rare=True)] = None
    notes: Annotated[OpenNotes, asked(rare=True)] = ""
    counters: Annotated[NewCounters, asked(rare=True)] = ()
    seat_id: NewSeat = None

    @classmethod
    def guard(cls, state: World, actor: Actor) -> None:
        require_room_in_cast(state, actor)

    @classmethod
    def constraints(cls, state: World, actor: Actor) -> dict[str, Constraint]:
        return {
            "hubris": suggested(state.options.starting_hubris),
            "devotion__god_id": among(state.gods.values()),
            "place_id": among(state.places.values()),
            "seat_id": _seats(actor),
        }

    def enter(self, state: World, ctx: ActionContext, patron: God | None) -> Events:
        hero = Hero(
            seat_id=seat_for_newcomer(ctx.actor, self.seat_id),
            id=ctx.new_id("hero" if patron else "npc", self.id, state.heroes),
            name=self.name,
            patron_id=patron.id if patron else None,
            status="alive",
            place_id=state.place(self.place_id).id if self.place_id else None,
            hubris=state.options.starting_hubris if self.hubris is None else self.hubris,
            flaw=self.flaw,
            devotion=devotion_from(state, self.devotion),
            devotion_points=0,
            repartee=0,
            advantages=written(self.advantages, (), ctx, "advantages"),
            wounds=(),
            fires=(),
            poisons=(),
            curses=(),
            inspiration=(),
            knocked_out=False,
            flaw_active=False,
            notes=self.notes,
            counters=counters_from(self.counters),
        )
        role = f"a Hero of {patron.name}" if patron else "an NPC"
        added = HeroAdded(summary=f"{hero.name}, {role}, enters play", hero=hero)
        return [added]


def to_replace(world: World, actor: Actor) -> dict[str, Hero]:
    """By seat: the dead Hero of a seat that has no living one (EG-18).

    The GM also holds what departed players left, so is awaited only once no Hero lives at all.
    """
    dead = [hero for hero in world.heroes.values() if hero.status == "dead" and not hero.is_npc]
    if not dead or len(world.living) >= actor.limits.heroes:
        return {}
    gm_id = actor.roster.acting_gm_id
    playing = {hero.seat_id or gm_id for hero in world.living_heroes}
    holders = {hero.seat_id or gm_id: hero for hero in dead}
    return {
        seat.id: holders[seat.id]
        for seat in actor.roster.present
        if seat.id in holders and seat.id not in playing and not (seat.role == "gm" and playing)
    }


class AddHero(_NewSheet):
    """Add a Hero, at the start of a campaign or to replace one who has died or ascended."""

    action = "add-hero"
    adds_to_state = True
    label = "Add a Hero"
    verb = "Add a Hero"
    help = "A mortal with a patron God, whose Devotion gives the Gods their dice."
    example = {
        "id": "isa",
        "name": "Isa",
        "patron_id": "ember",
        "hubris": 2,
        "flaw": "Cannot refuse a dare",
        "devotion": [{"god_id": "ember", "rank": 3}],
    }

    patron_id: Annotated[Id, asked("Patron")]

    @classmethod
    def offers(cls, state: World, actor: Actor) -> Iterable[Offer]:
        patrons = among(state.gods.values())
        awaited = actor.seat_id in to_replace(state, actor)
        yield Offer(awaited=awaited, patron_id=patrons, **cls.constraints(state, actor))

    def decide(self, state: World, ctx: ActionContext) -> Events:
        return self.enter(state, ctx, state.god(self.patron_id, "patron_id"))


class AddNpc(_NewSheet):
    """Add an NPC, whom other actions name by `hero_id`. It has no patron, and feeds no pool."""

    action = "add-npc"
    adds_to_state = True
    label = "Add an NPC"
    verb = "Add an NPC"
    help = "Someone who rolls as a Hero does, but has no patron and gives no God any dice."
    who = Who.GM
    example = {"id": "warden", "name": "The warden", "devotion": [{"god_id": "frost", "rank": 2}]}

    @classmethod
    def offers(cls, state: World, actor: Actor) -> Iterable[Offer]:
        constraints = cls.constraints(state, actor)
        if not state.gods:
            constraints["devotion"] = OMIT
        yield Offer(awaited=False, **constraints)

    def decide(self, state: World, ctx: ActionContext) -> Events:
        return self.enter(state, ctx, None)
