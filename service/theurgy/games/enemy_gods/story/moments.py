"""The GM marks a Hero's roll as a Defining Moment (EG-13)."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from theurgy.core.problems import BadField, Refusal
from theurgy.core.records import Id, Record, about, asked, replace
from theurgy.games.contract import Action, ActionContext, Actor, Event, Who
from theurgy.games.contract.ids import adding
from theurgy.games.contract.offers import Choice, Constraint, Offer, among, one_of
from theurgy.games.contract.queries import Query, ReadEvents
from theurgy.games.contract.terms import Terms, offered
from theurgy.games.enemy_gods.heroes.apotheosis import ascension, marking
from theurgy.games.enemy_gods.heroes.rolls import ROLLS_KEPT
from theurgy.games.enemy_gods.inputs import MomentNote
from theurgy.games.enemy_gods.limits import require_room_for_moment
from theurgy.games.enemy_gods.sheets import Hero
from theurgy.games.enemy_gods.state import Events, Moment, UnmarkedRoll, World

ROLLS_OFFERED = 5


class MomentMarked(Event[World]):
    """A Hero has a Defining Moment."""

    moment: Moment
    reason: Annotated[str | None, about("Present when the GM wrote it in, with no roll.")] = None

    def apply(self, state: World) -> World:
        moment = self.moment
        hero = state.heroes[moment.hero_id]
        state = replace(state, moments=adding(state.moments, moment.id, moment))
        if moment.roll_id is None:
            return state
        rolls = {each.id: each for each in state.unmarked_rolls[hero.id]}
        roll = rolls.pop(moment.roll_id)
        if roll.value != moment.value:
            raise ValueError(f"The Moment '{moment.id}' is not worth what its roll was.")
        if roll.in_ordeal and hero.flaw_active:
            made = (*state.ordeal_moment_ids.get(hero.id, ()), moment.id)
            state = replace(state, ordeal_moment_ids={**state.ordeal_moment_ids, hero.id: made})
        return state.with_unmarked(hero.id, rolls.values())

    def prose(self) -> str | None:
        return self.moment.note or None

    def prose_key(self) -> str:
        return f"moment:{self.moment.id}"


def mark(
    world: World,
    ctx: ActionContext,
    hero: Hero,
    roll: UnmarkedRoll | None,
    note: str,
    place_id: str | None = None,
) -> Events:
    assert hero.patron_id is not None, "No roll of an NPC's is kept."
    moment = Moment(
        id=ctx.new_id("moment", taken=world.moments),
        hero_id=hero.id,
        god_id=hero.patron_id,
        place_id=place_id or (roll.place_id if roll else hero.place_id),
        roll_id=roll.id if roll else None,
        value=roll.value if roll else 0,
        note=note,
        paid=False,
    )
    # A Moment's value is public, and gives away much of the roll.
    revealed = ctx.reveal(roll.id) if roll else []
    summary = f"{hero.name} has a Defining Moment worth {moment.value}"
    marked = MomentMarked(summary=summary, moment=moment)
    return [*revealed, marked, *ascension(marked.apply(world), ctx, moment)]


def seen(gm: Actor, rolls: Sequence[UnmarkedRoll]) -> Sequence[UnmarkedRoll]:
    """A playing host who acts for the GM knows of only the open ones."""
    return rolls if gm.sees_as_gm else [roll for roll in rolls if not roll.secret]


def _offered(world: World, gm: Actor) -> list[tuple[str, UnmarkedRoll]]:
    """Each Hero's id with its last few rolls, the latest first."""
    return [
        (hero_id, roll)
        for hero_id, rolls in world.unmarked_rolls.items()
        for roll in reversed(seen(gm, rolls)[-ROLLS_OFFERED:])
    ]


def find_roll(world: World, gm: Actor, roll_id: str) -> tuple[Hero, UnmarkedRoll]:
    for hero_id, rolls in world.unmarked_rolls.items():
        for roll in seen(gm, rolls):
            if roll.id == roll_id:
                return world.heroes[hero_id], roll
    if any(moment.roll_id == roll_id for moment in world.moments.values()):
        raise Refusal("EG-13", "already_a_moment", "That roll is a Defining Moment already.")
    raise BadField(
        "roll_id",
        f"'{roll_id}' is not among any Hero's latest {ROLLS_KEPT} unmarked rolls. "
        "A roll can be marked if its event has a moment_value, and only once, even if that Moment "
        "is struck out. The GM can write one in with add-moment.",
        code="unknown_id",
        rule="EG-13",
        message="That roll cannot be marked. The GM can write in a Moment for it.",
    )


def roll_choice(hero: Hero, roll: UnmarkedRoll) -> tuple[str, str]:
    secret = " (secret: marking reveals it)" if roll.secret else ""
    return roll.id, f"{hero.name}'s roll, worth {roll.value}{secret}"


class MarkMoment(Action[World]):
    """Mark a Hero's roll as a Defining Moment, worth the pips on its even dice.

    Any of a Hero's latest 50 unmarked rolls will do, though only the last few are offered:
    `markable-rolls` lists them all. Marking a secret roll reveals it.
    """

    action = "mark-moment"
    label = "Mark a Defining Moment"
    verb = "Mark a Moment"
    help = (
        "A Moment is worth the pips on its roll's even dice, and pays the patron when the story"
        " ends."
    )
    rule = "EG-13"
    who = Who.GM
    rolls = True
    example = {"roll_id": "roll-6", "note": "Reforged the gate"}

    roll_id: Annotated[Id, asked("Roll")]
    note: MomentNote = ""
    place_id: Annotated[
        Id | None,
        about("By default, where the roll was made."),
        asked("Where it happened", blank="Where the roll was made"),
    ] = None

    @classmethod
    def guard(cls, state: World, actor: Actor) -> None:
        require_room_for_moment(state, actor.limits)

    @classmethod
    def outline(cls, state: World, actor: Actor) -> Iterable[Offer]:
        """This runs after every roll, so it writes no labels."""
        latest = tuple([Choice(value=roll.id, label="") for _, roll in _offered(state, actor)])
        yield Offer(roll_id=Constraint(choices=latest), place_id=among(state.places.values()))

    @classmethod
    def offers(cls, state: World, actor: Actor) -> Iterable[Offer]:
        latest = one_of(
            roll_choice(state.heroes[id_], roll) for id_, roll in _offered(state, actor)
        )
        yield Offer(roll_id=latest, place_id=among(state.places.values()))

    @classmethod
    def offers_on(cls, state: World, actor: Actor, subject_id: str) -> Iterable[Offer]:
        """A roll that is asked for by its id is offered however old it is."""
        named = [
            roll_choice(state.heroes[hero_id], roll)
            for hero_id, rolls in state.unmarked_rolls.items()
            for roll in seen(actor, rolls)
            if roll.id == subject_id
        ]
        if not named:
            return cls.offers(state, actor)
        return [Offer(roll_id=one_of(named), place_id=among(state.places.values()))]

    @classmethod
    def terms(cls, state: World, offer: Offer) -> Terms:
        roll_ids = set(offered(offer, "roll_id"))
        found = [
            (hero_id, roll.secret)
            for hero_id, rolls in state.unmarked_rolls.items()
            for roll in rolls
            if roll.id in roll_ids
        ]
        return marking(state, dict(found), reveals=any(secret for _, secret in found))

    def decide(self, state: World, ctx: ActionContext) -> Events:
        hero, roll = find_roll(state, ctx.actor, self.roll_id)
        place_id = state.place(self.place_id).id if self.place_id else None
        return mark(state, ctx, hero, roll, self.note, place_id)


class MarkableRolls(Record):
    """The rolls that this seat could mark now."""

    roll_ids: tuple[Id, ...]


class ListMarkableRolls(Query[World]):
    """Every roll that `mark-moment` would take, and none unless the seat is the GM's.

    Views list only each Hero's last few. Give one as the `subject_id` of `legal-actions`.
    """

    path = "markable-rolls"
    name = "list-markable-rolls"
    label = "List the rolls that can be marked"
    answers = MarkableRolls

    def answer(self, state: World, actor: Actor, read_events: ReadEvents) -> MarkableRolls:
        by_hero = state.unmarked_rolls.values() if MarkMoment.who.includes(actor) else ()
        markable = (roll for rolls in by_hero for roll in seen(actor, rolls))
        return MarkableRolls(roll_ids=tuple(roll.id for roll in markable))
