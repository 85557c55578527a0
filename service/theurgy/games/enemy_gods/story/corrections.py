"""The GM can correct any sheet or pool, with a reason that the log shows (EG-23)."""

from collections.abc import Iterable
from itertools import islice
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import asdict

from theurgy.core.problems import Refusal
from theurgy.core.records import (
    Count,
    Id,
    Name,
    Record,
    Text,
    about,
    asked,
    replace,
    within,
    without,
)
from theurgy.games.contract import Action, ActionContext, Actor, Event, Who
from theurgy.games.contract.changes import Changed, change, changes, described
from theurgy.games.contract.ids import ChosenId, by_id, look_up
from theurgy.games.contract.notes import OpenNotes
from theurgy.games.contract.offers import OMIT, Constraint, Offer, among, fixed, one_of, only
from theurgy.games.contract.terms import Terms, offered
from theurgy.games.enemy_gods.gods import wrath
from theurgy.games.enemy_gods.gods.divinity import Transfers, changing, transferred
from theurgy.games.enemy_gods.gods.wrath import CurseId, curse_choices, curses_on
from theurgy.games.enemy_gods.heroes.apotheosis import ascension, marking
from theurgy.games.enemy_gods.heroes.contests import withdrawal
from theurgy.games.enemy_gods.heroes.devotion import with_ranks
from theurgy.games.enemy_gods.inputs import (
    Doom,
    GodId,
    HeroId,
    MomentNote,
    Penalty,
    Sphere,
    StrikeOut,
    Why,
)
from theurgy.games.enemy_gods.limits import (
    Rank,
    has_room,
    require_distinct,
    require_room,
    require_room_for_curse,
    require_room_for_moment,
    require_room_in_payout,
)
from theurgy.games.enemy_gods.pool_parts import dice
from theurgy.games.enemy_gods.setup import new_sheets
from theurgy.games.enemy_gods.setup.new_sheets import NewCounters, NewDevotions
from theurgy.games.enemy_gods.sheets import Counter, Curse, Devotion, Hero, Inspiration
from theurgy.games.enemy_gods.state import Events, Moment, World, given
from theurgy.games.enemy_gods.story.moments import MomentMarked

_MOMENTS_OFFERED = 20
_MOST_VALUE = 6_000


class _Correction(Action[World]):
    rule = "EG-23"
    who = Who.GM
    group = "correction"

    reason: Why


class NewInspiration(Record):
    """One God's dice, to wait for a Hero's next roll."""

    god_id: GodId
    dice: Annotated[Count, asked("Dice")]


def _inspiration_from(
    world: World, hero: Hero, new: tuple[NewInspiration, ...] | None
) -> tuple[Inspiration, ...] | None:
    if new is None:
        return None
    require_distinct(tuple(world.god(each.god_id, "inspiration").id for each in new), "inspiration")
    paid = {each.god_id: each.paid for each in hero.inspiration}
    return tuple(
        Inspiration(god_id=each.god_id, dice=each.dice, paid=paid.get(each.god_id, 0))
        for each in new
        if each.dice
    )


class SheetChanges(Record):
    """The new values on a sheet. What is absent did not change."""

    name: str | None = None
    patron_id: Id | None = None
    status: Literal["alive"] | None = None
    hubris: int | None = None
    flaw: str | None = None
    devotion: tuple[Devotion, ...] | None = None
    devotion_points: int | None = None
    repartee: int | None = None
    knocked_out: bool | None = None
    notes: str | None = None
    counters: tuple[Counter, ...] | None = None
    inspiration: tuple[Inspiration, ...] | None = None


class HeroCorrected(Event[World]):
    """The GM corrects the sheet of a Hero or an NPC."""

    hero_id: Id
    changes: SheetChanges
    changed: Changed
    reason: str

    is_bookkeeping = True

    def apply(self, state: World) -> World:
        return state.with_hero(self.hero_id, **given(**asdict(self.changes)))


def _naming_gods(world: World) -> dict[str, Constraint]:
    gods = among(world.gods.values())
    by_god = {"patron_id": gods, "devotion__god_id": gods, "inspiration__god_id": gods}
    return by_god if world.gods else {"devotion": OMIT, "inspiration": OMIT}


class CorrectHero(_Correction):
    """Set values on the sheet of a Hero or an NPC. What is left out stays.

    This is how Hubris rises. Wounds, Advantages, curses and Moments have actions of their own.
    """

    action = "correct-hero"
    label = "Correct a sheet"
    verb = "Correct"
    help = "Set anything on a sheet. This is also how Hubris rises."
    edits = True
    rolls = True
    example = {"hero_id": "isa", "hubris": 3, "reason": "Defied Frost to its face"}

    hero_id: HeroId
    name: Annotated[Name | None, asked("Name")] = None
    patron_id: Annotated[
        Id | None,
        about("An NPC who gains a patron becomes a Hero."),
        asked("Patron", "An NPC who gains one becomes a Hero.", blank="No change"),
    ] = None
    hubris: Annotated[Rank | None, asked("Hubris")] = None
    flaw: Annotated[Text | None, asked("Flaw")] = None
    devotion: Annotated[
        NewDevotions,
        about("Ranks to set. Those toward other Gods stay."),
        asked(help="To end a Devotion, set its rank to 0."),
    ] = ()
    devotion_points: Annotated[Count | None, asked("Devotion points to give")] = None
    repartee: Annotated[Count | None, asked("Repartee Reserve")] = None
    knocked_out: Annotated[bool | None, asked("Knocked out")] = None
    notes: OpenNotes | None = None
    counters: NewCounters | None = None
    inspiration: Annotated[
        Annotated[tuple[NewInspiration, ...], Meta(max_length=1_000)] | None,
        about("All that is to wait for the next roll, in place of what does. No pool changes."),
        asked(
            "Inspiration",
            "Dice that wait for the next roll. No God pays for these.",
            item="Inspiration",
            rare=True,
        ),
    ] = None
    revive: Annotated[
        bool, about("Bring someone who is dead back into play."), asked("Bring them back to life")
    ] = False

    @classmethod
    def offers(cls, state: World, actor: Actor) -> Iterable[Offer]:
        yield Offer(awaited=False, hero_id=among(state.heroes.values()), **_naming_gods(state))

    @classmethod
    def outline(cls, state: World, actor: Actor) -> Iterable[Offer]:
        yield Offer(hero_id=among(state.heroes.values()))

    @classmethod
    def offers_on(cls, state: World, actor: Actor, subject_id: str) -> Iterable[Offer]:
        if hero := state.heroes.get(subject_id):
            inputs = _naming_gods(state) | ({} if hero.status == "dead" else {"revive": OMIT})
            offer = Offer(
                f"Correct {hero.name}'s sheet", awaited=False, hero_id=only(hero), **inputs
            )
            shown = (name for name in SheetChanges.__struct_fields__ if name != "status")
            yield offer.showing(**{name: getattr(hero, name) for name in shown})

    def decide(self, state: World, ctx: ActionContext) -> Events:
        hero = state.hero(self.hero_id)
        if self.revive:
            if hero.status != "dead":
                raise Refusal("EG-23", "not_dead", f"{hero.name} is not dead.")
            new_sheets.require_room_in_cast(state, ctx.actor)
        ranks = new_sheets.devotion_from(state, self.devotion)
        new = SheetChanges(
            name=self.name,
            patron_id=state.god(self.patron_id, "patron_id").id if self.patron_id else None,
            status="alive" if self.revive else None,
            hubris=self.hubris,
            flaw=self.flaw,
            devotion=with_ranks(hero, ranks) if ranks else None,
            devotion_points=self.devotion_points,
            repartee=self.repartee,
            knocked_out=self.knocked_out,
            notes=self.notes,
            counters=None if self.counters is None else new_sheets.counters_from(self.counters),
            inspiration=_inspiration_from(state, hero, self.inspiration),
        )
        changed = changes(hero, **asdict(new))
        corrected = HeroCorrected(
            summary=f"The GM corrects {hero.name}'s sheet ({described(changed)}): {self.reason}",
            hero_id=hero.id,
            changes=new,
            changed=changed,
            reason=self.reason,
        )
        withdrawn = withdrawal(state, hero) if self.knocked_out else []
        return [*withdrawn, corrected]


class GodCorrected(Event[World]):
    """The GM corrects a God's name, sphere or pool."""

    god_id: Id
    name: str | None = None
    sphere: str | None = None
    transfers: Transfers
    changed: Changed
    reason: str

    is_bookkeeping = True

    def apply(self, state: World) -> World:
        state = state.with_god(self.god_id, **given(name=self.name, sphere=self.sphere))
        return transferred(state, self.transfers)


class CorrectGod(_Correction):
    """Set a God's name, sphere or dice. What is left out stays."""

    action = "correct-god"
    label = "Correct a God"
    verb = "Correct"
    help = "Set a God's name, sphere or Divinity Dice."
    edits = True
    rolls = True
    example = {"god_id": "frost", "earned_dice": 20, "reason": "Carried over from paper"}

    god_id: GodId
    name: Annotated[Name | None, asked("Name")] = None
    sphere: Sphere | None = None
    session_dice: Annotated[
        Count | None, asked("Session dice", "These are reset when a game session starts.")
    ] = None
    earned_dice: Annotated[Count | None, asked("Earned dice", "Won from payouts and the like.")] = (
        None
    )

    @classmethod
    def offers(cls, state: World, actor: Actor) -> Iterable[Offer]:
        yield Offer(god_id=among(state.gods.values()))

    @classmethod
    def offers_on(cls, state: World, actor: Actor, subject_id: str) -> Iterable[Offer]:
        if god := state.gods.get(subject_id):
            pool = god.divinity
            yield Offer(f"Correct {god.name}", god_id=only(god)).showing(
                name=god.name, sphere=god.sphere, session_dice=pool.session, earned_dice=pool.earned
            )

    def decide(self, state: World, ctx: ActionContext) -> Events:
        god = state.god(self.god_id)
        pool = god.divinity
        session = 0 if self.session_dice is None else self.session_dice - pool.session
        earned = 0 if self.earned_dice is None else self.earned_dice - pool.earned
        transfer = changing(god, "correction", session=session, earned=earned)
        total = dice(pool.total + session + earned)
        reworded = changes(god, name=self.name, sphere=self.sphere)
        who = f"{god.name} ({described(reworded)})" if reworded else god.name
        corrected = GodCorrected(
            summary=f"The GM corrects {who}, who has {total}: {self.reason}",
            god_id=god.id,
            name=self.name,
            sphere=self.sphere,
            transfers=(transfer,) if session or earned else (),
            changed=reworded
            + change("session_dice", pool.session, pool.session + session)
            + change("earned_dice", pool.earned, pool.earned + earned),
            reason=self.reason,
        )
        return [corrected]


class CurseLaid(Event[World]):
    """The GM lays a curse, with no roll."""

    hero_id: Id
    god_id: Id
    curse: Curse
    reason: str

    def apply(self, state: World) -> World:
        curses = (*state.heroes[self.hero_id].curses, self.curse)
        return state.with_hero(self.hero_id, curses=curses)

    def prose(self) -> str | None:
        return self.curse.doom or None

    def prose_key(self) -> str:
        return f"curse:{self.curse.id}"


class LayCurse(_Correction):
    """Lay a curse in any God's name, with no roll and at no cost. It ends as any other does."""

    action = "lay-curse"
    adds_to_state = True
    label = "Lay a curse"
    verb = "Lay a curse"
    help = "Curse someone in any God's name, with no roll and at no cost."
    example = {
        "hero_id": "bram",
        "god_id": "ember",
        "strength": 3,
        "doom": "Iron breaks in his hand.",
        "reason": "Robbed the forge",
    }

    id: ChosenId = None
    hero_id: HeroId
    god_id: Annotated[
        Id, about("The God whose curse it is, who can forgive it."), asked("Whose curse it is")
    ]
    strength: Annotated[
        int,
        within(1, 1_000),
        about("The successes needed to lift it."),
        asked("Strength", "The successes needed to lift it."),
    ]
    doom: Doom
    penalty: Penalty = 0

    @classmethod
    def guard(cls, state: World, actor: Actor) -> None:
        require_room_for_curse(state, actor.limits)

    @classmethod
    def offers(cls, state: World, actor: Actor) -> Iterable[Offer]:
        heroes = among(hero for hero in state.living if has_room(hero.curses))
        yield Offer(hero_id=heroes, god_id=among(state.gods.values()))

    def decide(self, state: World, ctx: ActionContext) -> Events:
        hero, god = state.living_hero(self.hero_id), state.god(self.god_id)
        require_room(hero, hero.curses, "curses")
        taken = {each.id for _, each in curses_on(state.heroes.values())}
        curse = Curse(
            id=ctx.new_id("curse", self.id, taken),
            god_id=god.id,
            doom=self.doom,
            strength=self.strength,
            atonement=wrath.atonement_for(state, self.strength),
            penalty=self.penalty,
        )
        summary = f"The GM lays {god.name}'s curse on {hero.name}: {self.reason}"
        return [
            CurseLaid(
                summary=summary, hero_id=hero.id, god_id=god.id, curse=curse, reason=self.reason
            )
        ]


class CurseCorrected(Event[World]):
    """The GM sets a curse's penalty or strength, rewrites its Doom or strikes it out."""

    hero_id: Id
    curse_id: Id
    penalty: int | None = None
    strength: int | None = None
    atonement: int | None = None
    text: str | None = None
    struck_out: bool
    changed: Changed
    reason: str

    is_bookkeeping = True

    def apply(self, state: World) -> World:
        if self.struck_out:
            return wrath.uncursed(state, self.hero_id, self.curse_id)
        curses = by_id(state.heroes[self.hero_id].curses)
        new = given(
            penalty=self.penalty, strength=self.strength, atonement=self.atonement, doom=self.text
        )
        curses[self.curse_id] = replace(curses[self.curse_id], **new)
        return state.with_hero(self.hero_id, curses=tuple(curses.values()))

    def amended_prose(self) -> dict[str, str]:
        return {} if self.text is None else {f"curse:{self.curse_id}": self.text}


class CorrectCurse(_Correction):
    """Give a curse a penalty in dice or another strength, rewrite its Doom, or strike it out."""

    action = "correct-curse"
    label = "Correct a curse"
    verb = "Correct"
    help = "Change a curse's penalty, strength or Doom, or strike it out."
    edits = True
    example = {"curse_id": "chill", "penalty": 1, "reason": "Her hands shake"}

    curse_id: CurseId
    penalty: Penalty | None = None
    strength: Annotated[
        Annotated[int, within(1, 1_000)] | None,
        about("The price of atoning follows it."),
        asked("Strength", "The price of atoning follows it."),
    ] = None
    doom: Doom | None = None
    strike_out: StrikeOut = False

    @classmethod
    def offers(cls, state: World, actor: Actor) -> Iterable[Offer]:
        yield Offer(curse_id=curse_choices(state, curses_on(state.heroes.values())))

    @classmethod
    def offers_on(cls, state: World, actor: Actor, subject_id: str) -> Iterable[Offer]:
        if cursed := wrath.by_curse_id(state.heroes.values()).get(subject_id):
            hero, curse = cursed
            offer = Offer(
                f"Correct a curse on {hero.name}", curse_id=curse_choices(state, [cursed])
            )
            yield offer.showing(penalty=curse.penalty, strength=curse.strength, doom=curse.doom)

    def decide(self, state: World, ctx: ActionContext) -> Events:
        laid = wrath.by_curse_id(state.heroes.values())
        hero, curse = look_up(laid, self.curse_id, "curse_id", "curse")
        verb = "strikes out" if self.strike_out else "corrects"
        strength = None if self.strength == curse.strength else self.strength
        return [
            CurseCorrected(
                summary=f"The GM {verb} a curse on {hero.name}: {self.reason}",
                hero_id=hero.id,
                curse_id=curse.id,
                penalty=self.penalty,
                strength=self.strength,
                atonement=wrath.atonement_for(state, strength) if strength else None,
                text=self.doom,
                changed=change("curse", curse, None)
                if self.strike_out
                else changes(curse, penalty=self.penalty, strength=self.strength, doom=self.doom),
                struck_out=self.strike_out,
                reason=self.reason,
            )
        ]


class AddMoment(_Correction):
    """Write in a Defining Moment that has no roll here, such as one from a campaign on paper.

    It counts toward Apotheosis, allows a Shrine, and pays when the story ends. Give one that has
    paid already a value of 0.
    """

    action = "add-moment"
    adds_to_state = True
    label = "Write in a Moment"
    verb = "Write in a Moment"
    help = "Record a Defining Moment that has no roll here, such as one from play on paper."
    rolls = True
    example = {"hero_id": "bram", "value": 8, "reason": "Carried over from paper"}

    hero_id: HeroId
    value: Annotated[
        int,
        within(0, _MOST_VALUE),
        about("The dice that it rolls in its payout."),
        asked("Value", "The dice that it rolls in its payout. Give 0 if it has paid."),
    ]
    note: MomentNote = ""
    place_id: Annotated[
        Id | None,
        about("Where it happened, if that is on the map."),
        asked("Where it happened", blank="Off the map"),
    ] = None

    @classmethod
    def guard(cls, state: World, actor: Actor) -> None:
        require_room_for_moment(state, actor.limits)

    @classmethod
    def offers(cls, state: World, actor: Actor) -> Iterable[Offer]:
        yield Offer(hero_id=among(state.living_heroes), place_id=among(state.places.values()))

    @classmethod
    def terms(cls, state: World, offer: Offer) -> Terms:
        return marking(state, offered(offer, "hero_id"))

    def decide(self, state: World, ctx: ActionContext) -> Events:
        hero = state.living_hero(self.hero_id)
        if hero.patron_id is None:
            raise Refusal("EG-13", "not_a_hero", f"{hero.name} is an NPC, and has no Moments.")
        moment = Moment(
            id=ctx.new_id("moment", taken=state.moments),
            hero_id=hero.id,
            god_id=hero.patron_id,
            place_id=state.place(self.place_id).id if self.place_id else None,
            value=self.value,
            note=self.note,
            paid=False,
        )
        summary = f"The GM writes in a Moment of {hero.name}'s, worth {self.value}: {self.reason}"
        marked = MomentMarked(summary=summary, moment=moment, reason=self.reason)
        return [marked, *ascension(marked.apply(state), ctx, moment)]


class MomentCorrected(Event[World]):
    """The GM corrects a Defining Moment, or strikes it out."""

    moment_id: Id
    moment_value: int | None = None
    place_id: Id | None = None
    text: str | None = None
    struck_out: bool
    changed: Changed
    reason: str

    is_bookkeeping = True

    def apply(self, state: World) -> World:
        if self.struck_out:
            return replace(state, moments=without(state.moments, self.moment_id))
        new = given(value=self.moment_value, place_id=self.place_id, note=self.text)
        moment = replace(state.moments[self.moment_id], **new)
        return replace(state, moments={**state.moments, moment.id: moment})

    def amended_prose(self) -> dict[str, str]:
        return {} if self.text is None else {f"moment:{self.moment_id}": self.text}


def _moment_title(world: World, moment: Moment) -> str:
    return f"{world.heroes[moment.hero_id].name}'s Moment, worth {moment.value}"


def _latest_moments(world: World) -> Constraint:
    latest = islice(reversed(world.moments.values()), _MOMENTS_OFFERED)
    return one_of((each.id, _moment_title(world, each)) for each in latest)


def _is_honoured(world: World, moment: Moment) -> bool:
    return any(shrine.moment_id == moment.id for shrine in world.shrines.values())


class CorrectMoment(_Correction):
    """Correct a Defining Moment's note, place or value, or strike it out.

    Its value is fixed once its story has ended, and its place once it has a Shrine. After either,
    it cannot be struck out. Any Moment can be named, though only the latest are offered.
    """

    action = "correct-moment"
    label = "Correct a Moment"
    verb = "Correct"
    help = "Change a Defining Moment's note, place or value, or strike it out."
    edits = True
    example = {"moment_id": "moment-7", "place_id": "gate", "reason": "It happened at the Gate"}

    moment_id: Annotated[Id, asked("Moment")]
    note: MomentNote | None = None
    place_id: Annotated[Id | None, asked("Where it happened", blank="No change")] = None
    value: Annotated[
        int | None, within(0, _MOST_VALUE), asked("Value", "The dice that it rolls in its payout.")
    ] = None
    strike_out: StrikeOut = False

    @classmethod
    def offers(cls, state: World, actor: Actor) -> Iterable[Offer]:
        yield Offer(moment_id=_latest_moments(state), place_id=among(state.places.values()))

    @classmethod
    def outline(cls, state: World, actor: Actor) -> Iterable[Offer]:
        yield Offer(moment_id=_latest_moments(state))

    @classmethod
    def offers_on(cls, state: World, actor: Actor, subject_id: str) -> Iterable[Offer]:
        if moment := state.moments.get(subject_id):
            title, honoured = _moment_title(state, moment), _is_honoured(state, moment)
            yield Offer(
                f"Correct {title}",
                moment_id=fixed(moment.id, title),
                place_id=OMIT if honoured else among(state.places.values()),
                value=OMIT if moment.payout_id else Constraint(),
                strike_out=OMIT if honoured or moment.payout_id else Constraint(),
            ).showing(note=moment.note, place_id=moment.place_id, value=moment.value)

    def decide(self, state: World, ctx: ActionContext) -> Events:
        moment = look_up(state.moments, self.moment_id, "moment_id", "Moment")
        place_id = state.place(self.place_id).id if self.place_id else None
        if moment.payout_id and (self.strike_out or self.value not in (None, moment.value)):
            detail = "That Moment's story has ended, so its value stands. Correct the God's pool."
            raise Refusal("EG-14", "story_ended", detail)
        if (self.value or 0) > moment.value:
            require_room_in_payout(state, ctx.actor.limits)
        honoured = _is_honoured(state, moment)
        if honoured and (self.strike_out or place_id not in (None, moment.place_id)):
            raise Refusal("EG-15", "shrine_built", "A Shrine stands where that Moment happened.")
        verb = "strikes out" if self.strike_out else "corrects"
        return [
            MomentCorrected(
                summary=f"The GM {verb} a Moment of {state.heroes[moment.hero_id].name}'s: "
                f"{self.reason}",
                moment_id=moment.id,
                moment_value=self.value,
                place_id=place_id,
                text=self.note,
                changed=change("moment", moment, None)
                if self.strike_out
                else changes(moment, value=self.value, place_id=place_id, note=self.note),
                struck_out=self.strike_out,
                reason=self.reason,
            )
        ]
