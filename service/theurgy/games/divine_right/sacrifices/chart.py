"""The sizes of sacrifice, and how the d20 is read (DR-6, DR-8, DR-19)."""

from functools import cache
from typing import Annotated, Literal

from theurgy.core.problems import Refusal
from theurgy.core.records import about, aliases, asked
from theurgy.games.contract.offers import Constraint, one_of
from theurgy.games.divine_right.variants import Variants

Size = Literal["small", "eventful", "mortal"]
Result = Literal["none", "small", "eventful", "mortal"]
Narrator = Literal["gm", "player"]

Declared = Annotated[
    Size,
    aliases(deadly="mortal"),
    about("Small is 1 point, Eventful 3 and Mortal 5. `deadly` is another word for `mortal`."),
    asked("Size"),
]

D20 = 20
POINTS: dict[Size, int] = {"small": 1, "eventful": 3, "mortal": 5}


def result_of(declared: Size, face: int, variants: Variants) -> Result:
    """The ones digit plus the declared points is what is really suffered. A 20 is free."""
    if face == D20:
        return "none"
    weight = face % 10 + POINTS[declared]
    if weight >= 10:
        return "mortal"
    return "eventful" if weight >= 7 or variants.nothing_comes_easy else "small"


def narrator_of(face: int) -> Narrator:
    """The tens digit picks who narrates."""
    return "gm" if face < 10 else "player"


def sizes_allowed(variants: Variants) -> list[Size]:
    return [size for size in POINTS if size != "small" or not variants.nothing_comes_easy]


def require_allowed(size: Size, variants: Variants) -> None:
    if size not in sizes_allowed(variants):
        raise Refusal(
            "DR-19",
            "no_small_sacrifices",
            "This table plays Nothing Comes Easy. Declare an Eventful or a Mortal sacrifice.",
        )


@cache
def size_choices(variants: Variants) -> Constraint:
    def stakes(size: Size) -> str:
        results = [result_of(size, face, variants) for face in range(1, D20 + 1)]
        chance = 100 * results.count("mortal") // D20
        return f"Takes {POINTS[size]} off the Total, with a {chance}% chance of a Mortal loss."

    sizes = sizes_allowed(variants)
    return one_of((size, f"{size.title()} ({POINTS[size]})", stakes(size)) for size in sizes)


def a_sacrifice(size: Size) -> str:
    return f"{'an' if size == 'eventful' else 'a'} {size.title()} sacrifice"
