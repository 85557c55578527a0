"""Three pantheons of our own invention. None is from the game's setting."""

from typing import NamedTuple

from theurgy.games.contract import Action
from theurgy.games.contract.casts import Setup, Starter, StarterPart
from theurgy.games.enemy_gods.heroes.advantages import NewAdvantage, NewBonus
from theurgy.games.enemy_gods.setup.new_sheets import AddGod, AddHero, AddNpc, NewDevotion, SetLaws
from theurgy.games.enemy_gods.setup.notes import WriteNotes
from theurgy.games.enemy_gods.setup.places import AddPlace
from theurgy.games.enemy_gods.setup.ready_parts import PartReadied
from theurgy.games.enemy_gods.state import World

RANKS = (3, 2, 1, 1)
"""A Hero's Devotion to her patron and to each God after it, so that all pools start equal.

Nobody has a rank of 0, which would put them out of that God's reach (EG-11).
"""


class _Part(NamedTuple):
    god: str
    sphere: str
    hero: str
    who: str
    flaw: str
    advantage: str
    good_for: str


def _id(name: str) -> str:
    return name.lower().removeprefix("the ").replace("'", "").replace(" ", "-")


def _setup(
    name: str,
    *,
    premise: str,
    laws: str,
    places: tuple[str, ...],
    npc: tuple[str, str],
    parts: tuple[_Part, ...],
) -> Setup[World]:
    """The Heroes begin together at the first place, and the NPC at the last."""
    gods = [_id(part.god) for part in parts]
    actions: list[Action[World]] = [
        WriteNotes(notes=premise),
        SetLaws(text=laws),
        *(AddPlace(id=_id(place), name=place) for place in places),
        *(AddGod(id=_id(part.god), name=part.god, sphere=part.sphere) for part in parts),
        *(_hero(part, gods[nth:] + gods[:nth], _id(places[0])) for nth, part in enumerate(parts)),
        AddNpc(
            id=_id(npc[0]),
            name=npc[0],
            notes=npc[1],
            place_id=_id(places[-1]),
            devotion=tuple(NewDevotion(god_id=god_id, rank=1) for god_id in gods),
        ),
    ]
    listed = tuple(
        StarterPart(
            id=_id(part.god),
            name=f"{part.god} and {part.hero}",
            description=f"The God of {part.sphere}, and {part.who}.",
        )
        for part in parts
    )
    readied = [
        PartReadied(
            summary=f"Ready for a player: {part.god} and {part.hero}",
            part_id=_id(part.god),
            god_ids=(_id(part.god),),
            hero_ids=(_id(part.hero),),
        )
        for part in parts
    ]
    starter = Starter(id=_id(name), name=name, description=premise, parts=listed)
    return Setup(starter, actions, readied)


def _hero(part: _Part, god_ids: list[str], place_id: str) -> AddHero:
    ranks = zip(god_ids, RANKS, strict=True)
    bonus = NewBonus(id=_id(part.good_for), name=part.good_for, dice=2)
    return AddHero(
        id=_id(part.hero),
        name=part.hero,
        patron_id=god_ids[0],
        flaw=part.flaw,
        devotion=tuple(NewDevotion(god_id=god_id, rank=rank) for god_id, rank in ranks),
        advantages=(NewAdvantage(name=part.advantage, bonuses=(bonus,)),),
        place_id=place_id,
        notes=f"{part.hero} is {part.who}.",
    )


SETUPS = (
    _setup(
        "The Long Ebb",
        premise="Nine days ago the tide went out, and it has not come back. The fleet lies on its "
        "side in the mud, and a road that nobody built leads out across the sea bed. The town "
        "will worship whichever God brings the water home.",
        laws="No God may take back a gift. Whatever the sea uncovers belongs to the first to "
        "name it.",
        places=("The Dry Harbour", "The Whale Ribs", "The Sunken Belfry", "The Last Pool"),
        npc=("The Tidekeeper", "She holds the sea on a chain, and says that she was paid to."),
        parts=(
            _Part(
                god="Orrow",
                sphere="storms and wrecks",
                hero="Senna",
                who="a captain who has outlived three ships",
                flaw="Will not turn back once she has set a course",
                advantage="A voice that carries in a gale",
                good_for="giving orders",
            ),
            _Part(
                god="Ilmeth",
                sphere="lamps and homecomings",
                hero="Dovic",
                who="a lighthouse keeper with nobody left to warn",
                flaw="Answers any cry for help, even a false one",
                advantage="Twenty years of night watches",
                good_for="keeping watch",
            ),
            _Part(
                god="Quill",
                sphere="bargains and debts",
                hero="Marrit",
                who="a salt merchant whom the whole town owes",
                flaw="Cannot let a debt go, however small",
                advantage="The little grey ledger",
                good_for="haggling",
            ),
            _Part(
                god="Undrel",
                sphere="depths and secrets",
                hero="Pell",
                who="a pearl diver who has seen the road before",
                flaw="Opens whatever is locked",
                advantage="Knows the sea bed by touch",
                good_for="finding the way",
            ),
        ),
    ),
    _setup(
        "The Empty Chair",
        premise="The old queen has died without an heir, and left her city to the God who does "
        "it the most good by midwinter. Four temples have each found a champion. Meanwhile the "
        "granaries are half full, and an army has stopped across the river to see who wins.",
        laws="No God speaks aloud inside the walls. An oath sworn on the bridge binds Gods and "
        "mortals alike.",
        places=("The Throne Hall", "The Granaries", "The Oath Bridge", "The Winter Camp"),
        npc=("Marshal Oskevar", "He offers the city his protection, a little louder each day."),
        parts=(
            _Part(
                god="Tavrin",
                sphere="walls and war",
                hero="Brannoch",
                who="a gate sergeant who was passed over twice",
                flaw="Takes every slight as a challenge",
                advantage="A shield made from the old gate",
                good_for="holding ground",
            ),
            _Part(
                god="Essume",
                sphere="bread and harvests",
                hero="Odile",
                who="a baker who feeds half the city on credit",
                flaw="Gives away what is not hers to give",
                advantage="Welcome at every back door",
                good_for="asking favours",
            ),
            _Part(
                god="Corvane",
                sphere="law and memory",
                hero="Ysolt",
                who="the clerk who wrote down the queen's last words",
                flaw="Corrects a lie, whoever tells it and whatever it costs",
                advantage="Has read every charter",
                good_for="arguing the law",
            ),
            _Part(
                god="Jink",
                sphere="luck and masks",
                hero="Fenn",
                who="an actor who looks very like the late queen's son",
                flaw="Never leaves while there is an audience",
                advantage="A trunk of borrowed faces",
                good_for="disguise",
            ),
        ),
    ),
    _setup(
        "The Ash Road",
        premise="The mountain has buried the valley, and six hundred people are walking to a "
        "country that none of them has seen. Their Gods ride in the carts as four small idols. "
        "At the pass, the carts must be left, and there will be hands to carry only one.",
        laws="A God's power reaches as far as the smoke of its people's fires. No God may ask "
        "for a child.",
        places=("The Wagon Ring", "The Glass Forest", "The Bitter Wells", "The High Pass"),
        npc=("The Toll Taker", "He lets anyone through, for the one thing they meant to keep."),
        parts=(
            _Part(
                god="Hathra",
                sphere="hearths and kin",
                hero="Noemi",
                who="a midwife who carries the valley's last live coal",
                flaw="Will leave nobody behind, not even the dead",
                advantage="A satchel of valley herbs",
                good_for="healing",
            ),
            _Part(
                god="Skarn",
                sphere="fire and iron",
                hero="Torvald",
                who="a smith whose God woke the mountain",
                flaw="Meets blame with his fists",
                advantage="His mother's hammer",
                good_for="making and breaking",
            ),
            _Part(
                god="Vey",
                sphere="roads and wild things",
                hero="Arrin",
                who="a poacher who is now the only guide",
                flaw="Goes on alone sooner than explain",
                advantage="A one-eyed hound",
                good_for="tracking",
            ),
            _Part(
                god="Lumae",
                sphere="dreams and songs",
                hero="Casimer",
                who="a singer who made up the promised country",
                flaw="Tells people what they long to hear",
                advantage="Knows everyone's cradle song",
                good_for="raising spirits",
            ),
        ),
    ),
)
