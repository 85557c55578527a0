"""What is written down about a God, a Hero and an NPC (EG-2)."""

from typing import Annotated, Literal

from theurgy.core.records import Id, Name, Record, about, asked, within
from theurgy.games.contract.metadata import ShownMetadata
from theurgy.games.contract.parts import PartId

Purpose = Literal[
    "carried_over",
    "reset",
    "devotion",
    "shrine_income",
    "payout",
    "apotheosis",
    "failed_killing",
    "correction",
    "inspiration",
    "intervention",
    "answer",
    "shrine",
    "temple",
    "smiting",
    "lifting",
    "killing",
    "flaw",
    "refund",
]
Owner = Annotated[Id | None, about("The seat that holds it. Absent when it is the GM's.")]

ShownNotes = Annotated[str | None, about("Every seat can read these, spectators too.")]
ShownGmNotes = Annotated[str | None, about("Only in the GM's view.")]


class ShrineDice(Record):
    """Session dice that are one Shrine's, and in the pool only while a Hero is there."""

    shrine_id: Id
    dice: int


class Divinity(Record):
    """A God's pool of Divinity Dice."""

    session: Annotated[int, about("Reset when a game session starts, and spent first.")]
    earned: Annotated[int, about("From payouts, Apotheosis and failed killings.")]
    total: int
    shrines: Annotated[
        tuple[ShrineDice, ...] | None,
        about("Those of the session dice that are Shrines'. They go before the others."),
    ] = None


class Transfer(Record):
    """A change to one God's pool. Negative numbers are dice that it lost or spent."""

    god_id: Id
    purpose: Purpose
    session: int
    earned: int
    shrines: Annotated[
        tuple[ShrineDice, ...] | None, about("The part of `session` that is Shrines' dice.")
    ] = None


class LedgerLine(Record):
    """All that a God has gained or spent for one purpose."""

    purpose: Purpose
    dice: Annotated[int, about("Negative for spending.")]


class Modifier(Record):
    """Dice that the GM adds to one roll, or takes from it."""

    dice: Annotated[
        int,
        within(-1_000, 1_000),
        about("Negative to take dice away."),
        asked("Dice", "More dice, or fewer with a minus."),
    ]
    reason: Annotated[
        Name, about("Why. The roll's pool shows it."), asked("Reason", "The roll shows it.")
    ]


NextModifier = Annotated[Modifier | None, about("The GM's, waiting for the next roll.")]


class God(Record):
    """A member of the pantheon."""

    id: Id
    name: str
    sphere: Annotated[str | None, about("Absent until an ascended Hero's seat names it.")] = None
    seat_id: Owner = None
    part_id: PartId = None
    divinity: Divinity
    ledger: Annotated[
        tuple[LedgerLine, ...],
        about("Since the latest game session started. The lines add up to the pool."),
    ]
    modifier: NextModifier = None
    notes: ShownNotes = None
    gm_notes: ShownGmNotes = None
    metadata: ShownMetadata = None


def new_god(god_id: str, name: str, sphere: str | None, seat_id: str | None) -> God:
    empty = Divinity(session=0, earned=0, total=0)
    return God(id=god_id, name=name, sphere=sphere, seat_id=seat_id, divinity=empty, ledger=())


class Devotion(Record):
    """A rank of Devotion toward one God."""

    god_id: Id
    rank: int


class Counter(Record):
    """A number that the group keeps on a sheet, and that no rule reads."""

    name: str
    value: int


class Bonus(Record):
    """The dice that an Advantage adds to one kind of action."""

    id: Id
    name: Annotated[str, about("The kind of action.")]
    dice: int


class Advantage(Record):
    """An Advantage or a magic item."""

    id: Id
    name: str
    effect: Annotated[str, about("Description only.")]
    magic_item: bool
    bonuses: tuple[Bonus, ...]


class Wound(Record):
    """One Wound."""

    id: Id
    name: str
    penalty: Annotated[int, about("The dice that it takes from every roll.")]


class Fire(Record):
    """One burning item."""

    id: Id
    name: str
    dice: Annotated[int, about("Rolled in each round of burning.")]


StorySeconds = Annotated[int, within(0, 2**63 - 1)]
"""A story can outlast the 68 years that 32 bits hold."""


class Poison(Record):
    """A poison at work."""

    id: Id
    name: str
    taken_at: Annotated[StorySeconds, about("In seconds of story time.")]
    seconds: Annotated[StorySeconds, about("From then to its deadline.")]
    segments: int
    penalty: Annotated[int, about("The dice that it now takes from every roll.")]
    seconds_left: Annotated[
        StorySeconds | None, about("In a view: the story time until its deadline, or 0 after it.")
    ] = None


class Curse(Record):
    """What a Smiting left."""

    id: Id
    god_id: Annotated[Id, about("The God who laid it.")]
    doom: str
    strength: Annotated[int, about("The successes that another God needs to lift it.")]
    atonement: Annotated[int, about("The Hubris that buys it off.")]
    penalty: Annotated[int, about("The dice that it takes from every roll.")]


class Inspiration(Record):
    """One God's dice, waiting for a Hero's next roll."""

    god_id: Id
    dice: int
    paid: Annotated[int, about("The Divinity Dice that they cost.")]


class Hero(Record):
    """The sheet of a Hero, or of an NPC."""

    id: Id
    name: str
    seat_id: Owner = None
    part_id: PartId = None
    patron_id: Annotated[Id | None, about("Absent for an NPC.")] = None
    status: Literal["alive", "dead", "ascended"]
    place_id: Id | None = None
    hubris: int
    flaw: str
    devotion: Annotated[tuple[Devotion, ...], about("A God who is not listed has rank 0.")]
    devotion_points: Annotated[int, about("Yet to be given to Gods.")]
    repartee: Annotated[int, about("Points in the Repartee Reserve.")]
    advantages: tuple[Advantage, ...]
    wounds: tuple[Wound, ...]
    fires: tuple[Fire, ...]
    poisons: tuple[Poison, ...]
    curses: tuple[Curse, ...]
    inspiration: tuple[Inspiration, ...]
    knocked_out: bool
    flaw_active: Annotated[bool, about("From when a Flaw is sprung until the GM ends the ordeal.")]
    notes: str
    counters: tuple[Counter, ...]
    modifier: NextModifier = None
    ordeal_id: Annotated[Id | None, about("By which `end-ordeal` names the open ordeal.")] = None

    @property
    def is_npc(self) -> bool:
        return self.patron_id is None

    @property
    def is_alive(self) -> bool:
        return self.status == "alive"

    @property
    def bonuses(self) -> list[tuple[Advantage, Bonus]]:
        return [(each, bonus) for each in self.advantages for bonus in each.bonuses]

    def devotion_to(self, god_id: str) -> int:
        for each in self.devotion:
            if each.god_id == god_id:
                return each.rank
        return 0

    def is_cut_off_from(self, god_id: str) -> bool:
        """While the Flaw is active, nothing from the patron reaches the Hero (EG-19)."""
        return self.flaw_active and self.patron_id == god_id
