"""Three Dilemmas of our own invention, each with its characters."""

from theurgy.games.contract.casts import Setup, Starter, StarterPart
from theurgy.games.divine_right.setup.characters import AddNpc
from theurgy.games.divine_right.setup.dilemma import SetDilemma
from theurgy.games.divine_right.setup.ready_parts import PartReadied
from theurgy.games.divine_right.state import State


def _character(name: str, concept: str, *risks: str) -> tuple[str, AddNpc]:
    return name.lower(), AddNpc(id=name.lower(), name=name, concept=concept, risks=risks)


def _setup(
    starter_id: str, name: str, agreed: SetDilemma, *cast: tuple[str, AddNpc]
) -> Setup[State]:
    starter = Starter(
        id=starter_id,
        name=name,
        description=f"{agreed.theme} {agreed.dilemma} The Total starts at {agreed.total}.",
        parts=tuple(
            StarterPart(id=part_id, name=each.name, description=each.concept)
            for part_id, each in cast
        ),
    )
    readied = [
        PartReadied(summary=f"Ready for a player: {each.name}", character_id=part_id)
        for part_id, each in cast
    ]
    return Setup(starter, [agreed, *(each for _, each in cast)], readied)


SETUPS = (
    _setup(
        "winter-guests",
        "The Winter Guests",
        SetDilemma(
            theme="What do we owe a stranger?",
            dilemma="Snow has closed the pass behind forty refugees, some of them feverish. The "
            "village has food enough for itself until the thaw, and they are at the gate.",
            total=25,
        ),
        _character(
            "Wenna",
            "The innkeeper, who was a stranger here once",
            "Her neighbours' goodwill",
            "The inn",
            "The name that she left behind",
        ),
        _character(
            "Aldous",
            "The reeve, who holds the only key to the grain store",
            "His office",
            "His daughter's share",
            "His record of never having lied",
        ),
        _character(
            "Ketta",
            "A healer's apprentice, whose teacher died in the autumn",
            "Her health",
            "The last of the medicine",
            "Her nerve",
        ),
        _character(
            "Rusk",
            "An old soldier, who knows why these people had to run",
            "His secret",
            "His good leg",
            "A quiet old age",
        ),
    ),
    _setup(
        "slow-ship",
        "The Slow Ship",
        SetDilemma(
            theme="What would you give for a future that you will not see?",
            dilemma="Sixty years from landfall, the ship can no longer power both the decks where "
            "the crew live and the vault where nine thousand settlers sleep.",
            total=45,
        ),
        _character(
            "Imre",
            "The captain, third of her family to hold the post",
            "Her command",
            "Her grandmother's promise",
            "The crew's trust",
        ),
        _character(
            "Tobiah",
            "The engineer who signed off the part that failed",
            "His hands",
            "His good name",
            "His husband's respect",
        ),
        _character(
            "Sunniva",
            "A settler, woken by mistake, whose children still sleep",
            "Her berth in the vault",
            "Her years",
            "Being remembered",
        ),
        _character(
            "Oake",
            "The gardener, who never wanted any world but this one",
            "The orchard deck",
            "His unborn child's future",
            "His gentleness",
        ),
    ),
    _setup(
        "last-edition",
        "The Last Edition",
        SetDilemma(
            theme="Is the truth worth what it costs other people?",
            dilemma="The town's newspaper can prove that the dye works is poisoning the wells. "
            "The works pays every second wage in town, and owns the press. It is ten hours "
            "until the paper is printed.",
            total=30,
        ),
        _character(
            "Hester",
            "The editor, who buried this story once before",
            "The paper",
            "Her pension",
            "Her oldest friendship",
        ),
        _character(
            "Lio",
            "A cub reporter, whose whole family is on the works' payroll",
            "His place at the family table",
            "His career",
            "His source's safety",
        ),
        _character(
            "Maud",
            "The works' chemist, who took the samples",
            "Her liberty",
            "Her licence",
            "Her belief that she did not know",
        ),
        _character(
            "Barnaby",
            "The night printer, whose boy has been ill since spring",
            "The money for the doctor",
            "His home",
            "His temper",
        ),
    ),
)
