"""The three variants, which a table may combine as it likes (DR-17 to DR-19)."""

from typing import Annotated

from theurgy.core.records import about
from theurgy.games.contract import Options


class Variants(Options):
    """The variants that this table plays."""

    mortal_dilemma: Annotated[
        bool, about("The Final Scene waits for a Mortal result at zero or below (DR-17).")
    ] = False
    under_pressure: Annotated[bool, about("Every scene opens with a sacrifice roll (DR-18).")] = (
        False
    )
    nothing_comes_easy: Annotated[
        bool, about("Small cannot be declared, and a Small result is Eventful (DR-19).")
    ] = False
