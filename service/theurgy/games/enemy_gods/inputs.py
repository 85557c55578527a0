"""The inputs that many actions share, in players' words."""

from collections.abc import Iterable
from typing import Annotated

from theurgy.core.records import Id, Name, Text, about, asked
from theurgy.games.contract.offers import Named
from theurgy.games.enemy_gods.limits import Rank

GodId = Annotated[Id, asked("God")]
HeroId = Annotated[Id, asked("Hero")]
PlaceId = Annotated[Id, asked("Place")]
Why = Annotated[Name, about("Why. The log shows it."), asked("Reason", "The story shows it.")]
Sphere = Annotated[Name, asked("Sphere", "What this God rules, such as war or the harvest.")]
MomentNote = Annotated[Text, asked("What made it great")]
Doom = Annotated[Text, about("What the curse means."), asked("Doom", "What the curse means.")]
Penalty = Annotated[
    Rank,
    about("The dice that it takes from every roll."),
    asked("Penalty", "The dice that it takes from every roll."),
]
StrikeOut = Annotated[bool, asked("Strike it out altogether")]


def listed(things: Iterable[Named]) -> str:
    names = [each.name for each in things]
    *most, last = names if len(names) <= 3 else [*names[:2], f"{len(names) - 2} more"]
    return f"{', '.join(most)} and {last}" if most else last
