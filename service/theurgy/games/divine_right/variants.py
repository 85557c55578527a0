"""The three variants, which a table may combine as it likes (DR-17 to DR-19)."""

from typing import Annotated

from theurgy.core.records import about, asked
from theurgy.games.contract import Options


class Variants(Options):
    """The variants that this table plays."""

    mortal_dilemma: Annotated[
        bool,
        about("The Final Scene waits for a Mortal result at zero or below (DR-17)."),
        asked("Mortal Dilemma", "At zero, the Final Scene waits for a Mortal result."),
    ] = False
    under_pressure: Annotated[
        bool,
        about("Every scene opens with a sacrifice roll (DR-18)."),
        asked("Under Pressure", "Every scene opens with a sacrifice."),
    ] = False
    nothing_comes_easy: Annotated[
        bool,
        about("Small cannot be declared, and a Small result is Eventful (DR-19)."),
        asked("Nothing Comes Easy", "No sacrifice or loss is Small."),
    ] = False
