"""The state of a table. It grows with the sheets and the Moments, and not with the log."""

from collections.abc import Iterable
from datetime import datetime
from typing import Annotated, Any, Literal

from theurgy.core.problems import Refusal
from theurgy.core.records import Id, Record, about, replace
from theurgy.games.contract import Action, Actor, Event
from theurgy.games.contract.ids import look_up
from theurgy.games.contract.metadata import ShownMetadata
from theurgy.games.contract.pins import InstanceId
from theurgy.games.enemy_gods.options import HouseRules
from theurgy.games.enemy_gods.pool_parts import Pool, PoolPart, has_modifier
from theurgy.games.enemy_gods.sheets import God, Hero, ShownGmNotes, ShownNotes, Transfer


class Place(Record):
    """Somewhere that a Hero can be."""

    id: Id
    name: str
    notes: ShownNotes = None
    gm_notes: ShownGmNotes = None
    metadata: ShownMetadata = None


class Shrine(Record):
    """A Shrine, or the Temple that replaced it."""

    id: Id
    god_id: Id
    place_id: Id
    moment_id: Annotated[
        Id, about("The Defining Moment that it honours, unless its Hero was removed.")
    ]
    temple: bool
    yielded: Annotated[bool, about("Whether it has given its dice in the latest game session.")]
    name: str | None = None
    unspent_dice: Annotated[
        int | None, about("Its dice that left with the last Hero, and return with the next.")
    ] = None

    def at_rest(self) -> "Shrine":
        """As it stands before it yields in a game session."""
        return replace(self, yielded=False, unspent_dice=None)


class Moment(Record):
    """A Defining Moment."""

    id: Id
    hero_id: Id
    god_id: Annotated[Id, about("The patron whom it pays.")]
    place_id: Id | None = None
    roll_id: Annotated[
        Id | None, about("Absent for one written in, or an ordeal with no roll.")
    ] = None
    value: Annotated[int, about("The sum of the pips on the roll's even dice.")]
    note: str
    payout_id: Annotated[Id | None, about("Set once its story has ended.")] = None
    paid: bool


class PendingPayout(Record):
    """A payout that the worker has yet to roll."""

    id: Id
    moment_ids: Annotated[tuple[Id, ...], about("In the order in which they were marked.")]
    dice: Annotated[int, about("How many it will roll.")]


class UnmarkedRoll(Record, array_like=True):
    """All that is kept of a roll that could still become a Moment."""

    id: str
    value: int
    place_id: str | None
    in_ordeal: bool
    secret: bool


ContestKind = Literal["physical", "verbal", "knockout"]


class ContestSide(Record):
    """One side of a contest."""

    hero_id: Id
    committed: Annotated[
        tuple[PoolPart, ...] | None,
        about("What its seat put in, before penalties and Inspiration. Absent until it has."),
    ] = None
    dice: Annotated[int | None, about("What it kept from the latest round.")] = None


class Contest(Record):
    """A contest that is not yet won."""

    id: Id
    kind: ContestKind
    round_by_round: bool
    rounds: Annotated[int, about("How many have been rolled.")]
    sides: Annotated[tuple[ContestSide, ...], about("The challenger, then the opponent.")]
    instance_id: InstanceId


class Effects(Record):
    """What an Intervention does to its target, if it succeeds."""

    heal_wound_ids: tuple[Id, ...]
    cure_poison_ids: tuple[Id, ...]
    put_out_fire_ids: tuple[Id, ...]
    move_to_place_id: Id | None = None


class Miracle(Record):
    """An Intervention or a killing, declared and not yet rolled."""

    id: Id
    kind: Literal["small", "major", "vast", "killing"]
    god_id: Id
    hero_id: Annotated[Id | None, about("Its target.")] = None
    place_id: Id | None = None
    in_sphere: bool
    tn: int
    text: str
    effects: Effects | None = None
    pool: Pool
    stronger_god_ids: Annotated[
        tuple[Id, ...], about("The Gods whose pools were larger than the caster's before it paid.")
    ]
    answered_god_ids: Annotated[tuple[Id, ...], about("Those that have answered or passed.")]
    deadline: datetime | None = None


class FlawCall(Record):
    """A Flaw that was called and is not yet sprung."""

    id: Id
    god_id: Id
    hero_id: Annotated[
        Id | None, about("Absent when it is a secret from this seat, or has been removed.")
    ] = None
    secret: bool
    instance_id: InstanceId


class World(Record):
    """A table of Enemy Gods."""

    options: HouseRules = HouseRules()
    laws: str = ""
    sessions_started: int = 0
    in_session: bool = False
    at_very_start: bool = False
    stories_ended: int = 0
    story_seconds: int = 0
    gods: dict[str, God] = {}
    heroes: dict[str, Hero] = {}
    """NPCs too, and Heroes who have died or ascended."""
    places: dict[str, Place] = {}
    shrines: dict[str, Shrine] = {}
    unmarked_rolls: dict[str, tuple[UnmarkedRoll, ...]] = {}
    """By Hero, oldest first."""
    moments: dict[str, Moment] = {}
    pending_payouts: tuple[PendingPayout, ...] = ()
    paid_versions: dict[str, int] = {}
    """Where in the log each payout's rolls are. An empty payout has none."""
    contests: dict[str, Contest] = {}
    miracle: Miracle | None = None
    miracle_payments: tuple[Transfer, ...] = ()
    """All that Gods have paid for it and for their answers, in case it is called off."""
    flaw_calls: dict[str, FlawCall] = {}
    ordeal_moment_ids: dict[str, tuple[str, ...]] = {}
    """By Hero: the Moments that rolls of their latest ordeal have made."""
    notes: str = ""
    gm_notes: dict[str, str] = {}
    """By `notes_key`. They are kept off the sheets, so that no copy of a sheet can leak them."""

    def god(self, god_id: str, field: str = "god_id") -> God:
        return look_up(self.gods, god_id, field, "God")

    def hero(self, hero_id: str, field: str = "hero_id") -> Hero:
        return look_up(self.heroes, hero_id, field, "Hero or NPC")

    def place(self, place_id: str, field: str = "place_id") -> Place:
        return look_up(self.places, place_id, field, "place")

    def living_hero(self, hero_id: str, field: str = "hero_id") -> Hero:
        hero = self.hero(hero_id, field)
        require_alive(hero)
        return hero

    @property
    def living(self) -> list[Hero]:
        """The Heroes and NPCs who are in play."""
        return [hero for hero in self.heroes.values() if hero.status == "alive"]

    @property
    def living_heroes(self) -> list[Hero]:
        return [hero for hero in self.living if not hero.is_npc]

    @property
    def unpaid_moments(self) -> list[Moment]:
        return [moment for moment in self.moments.values() if not moment.paid]

    @property
    def start_awaits_payout(self) -> bool:
        """Else the worker's timing would decide whether the reset takes a payout's dice (EG-10)."""
        return bool(self.pending_payouts) and not self.options.keep_earned_dice

    @property
    def cut_off_god_ids(self) -> set[str | None]:
        """The patrons of Heroes in an ordeal, who can spend nothing at all (EG-19)."""
        return {hero.patron_id for hero in self.heroes.values() if hero.flaw_active}

    def multiplier(self, god: God, hero: Hero) -> int:
        """The dice that a unit buys wherever Devotion multiplies (EG-11)."""
        return max(self.options.least_devotion_multiplier, hero.devotion_to(god.id))

    def require_devotion(self, god: God, hero: Hero) -> None:
        if not self.multiplier(god, hero):
            detail = f"{hero.name} has no Devotion to {god.name}, so this would buy no dice."
            raise Refusal("EG-11", "no_devotion", detail)

    def require_session(self) -> None:
        if not self.in_session:
            raise Refusal(
                "EG-10",
                "no_session",
                "Dice are rolled and spent only during a game session. Ask the GM to start one.",
            )

    def with_god(self, god_id: str, **changes: Any) -> "World":
        return replace(self, gods={**self.gods, god_id: replace(self.gods[god_id], **changes)})

    def with_hero(self, hero_id: str, **changes: Any) -> "World":
        changed = replace(self.heroes[hero_id], **changes)
        return replace(self, heroes={**self.heroes, hero_id: changed})

    def with_place(self, place_id: str, **changes: Any) -> "World":
        changed = replace(self.places[place_id], **changes)
        return replace(self, places={**self.places, place_id: changed})

    def with_shrine(self, shrine_id: str, **changes: Any) -> "World":
        changed = replace(self.shrines[shrine_id], **changes)
        return replace(self, shrines={**self.shrines, shrine_id: changed})

    def with_gm_notes(self, key: str, text: str = "") -> "World":
        notes = {**self.gm_notes, key: text}
        return replace(self, gm_notes={key: each for key, each in notes.items() if each})

    def with_contest(self, contest: Contest) -> "World":
        return replace(self, contests={**self.contests, contest.id: contest})

    def with_unmarked(self, hero_id: str, rolls: Iterable[UnmarkedRoll]) -> "World":
        return replace(self, unmarked_rolls={**self.unmarked_rolls, hero_id: tuple(rolls)})

    def after_god_rolls(self, god_id: str, pool: Pool) -> "World":
        """A God's roll uses up the GM's modifier."""
        return (self.with_god(god_id, modifier=None) if has_modifier(pool) else self).under_way()

    def under_way(self) -> "World":
        """The first roll or spending ends the very start of a game session (EG-19)."""
        return replace(self, at_very_start=False) if self.at_very_start else self


def notes_key(thing: God | Hero | Place | None) -> str:
    """Where the GM's notes on a thing are, or with none those on the table."""
    kind = "Hero" if isinstance(thing, Hero) else type(thing).__name__
    return f"{kind}:{thing.id}" if thing else "table"


Events = list[Event[World]]


class SessionAction(Action[World]):
    """An action that rolls or spends dice, and so is legal only during a game session."""

    @classmethod
    def guard(cls, state: World, actor: Actor) -> None:
        state.require_session()


def require_alive(hero: Hero) -> None:
    if hero.status == "dead":
        raise Refusal("EG-18", "hero_dead", f"{hero.name} is dead. Name someone who is in play.")
    if hero.status == "ascended":
        raise Refusal("EG-21", "hero_ascended", f"{hero.name} is a God now, and no longer a Hero.")


def given(**values: Any) -> dict[str, Any]:
    """The changes to make, where a value that is left out stays as it is."""
    return {name: value for name, value in values.items() if value is not None}
