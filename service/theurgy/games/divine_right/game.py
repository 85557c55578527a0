"""Divine Right, as the service sees it."""

from theurgy.core.limits import Limits
from theurgy.games.contract.game import Game
from theurgy.games.divine_right import (
    beyond,
    characters,
    departures,
    dilemma,
    final_scene,
    lapses,
    lending,
    narration,
    odds,
    pressure,
    roll_off,
    sacrifices,
    sessions,
    threats,
    verdicts,
    votes,
)
from theurgy.games.divine_right.audit import audit
from theurgy.games.divine_right.chart import D20
from theurgy.games.divine_right.table import Table
from theurgy.games.divine_right.variants import Variants
from theurgy.games.divine_right.view import View, view, waiting

GAME: Game[Table] = Game(
    slug="divine-right",
    title="Divine Right",
    topics=(
        dilemma,
        roll_off,
        characters,
        sessions,
        sacrifices,
        narration,
        pressure,
        threats,
        votes,
        verdicts,
        beyond,
        lending,
        final_scene,
        lapses,
        departures,
        odds,
    ),
    # The draw for an opening roll has a face for each player, and a table may have over twenty.
    largest_die=max(D20, Limits().seats),
    gm_optional=True,
    options=Variants,
    blank=Table(),
    begin=sessions.begin,
    view_type=View,
    view=view,
    waiting=waiting,
    scheduled_jobs=verdicts.deadlines,
    reseat=departures.reseat,
    reveal=narration.reveal,
    audit=audit,
)
