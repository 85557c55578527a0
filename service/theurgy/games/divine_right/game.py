"""The `Game` that registers Divine Right with the service."""

from theurgy.core.limits import Limits
from theurgy.games.contract import Game
from theurgy.games.contract.casts import Casts
from theurgy.games.contract.metadata import MetadataKind
from theurgy.games.divine_right import departures, lapses
from theurgy.games.divine_right.corrections import cast, losses, narrations, options, redo, story
from theurgy.games.divine_right.error_codes import ERROR_CODES
from theurgy.games.divine_right.invariants import audit
from theurgy.games.divine_right.sacrifices import lending, narration, odds, offer_and_roll
from theurgy.games.divine_right.sacrifices.chart import D20
from theurgy.games.divine_right.scenes import final_scene, sessions, threats, under_pressure
from theurgy.games.divine_right.setup import (
    characters,
    copied_cast,
    dilemma,
    notes,
    ready_parts,
    roll_off,
    starters,
)
from theurgy.games.divine_right.state import State
from theurgy.games.divine_right.variants import Variants
from theurgy.games.divine_right.view import View, view
from theurgy.games.divine_right.votes import ballots, from_beyond, open_vote
from theurgy.games.divine_right.waiting import waiting

GAME: Game[State] = Game(
    slug="divine-right",
    title="Divine Right",
    topics=(
        dilemma,
        roll_off,
        characters,
        ready_parts,
        copied_cast,
        sessions,
        offer_and_roll,
        narration,
        under_pressure,
        threats,
        open_vote,
        ballots,
        from_beyond,
        lending,
        final_scene,
        notes,
        story,
        cast,
        losses,
        narrations,
        redo,
        options,
        lapses,
        departures,
        odds,
    ),
    # The draw for an opening roll has a face for each player, and a table may have over twenty.
    largest_die=max(D20, Limits().seats),
    gm_optional=True,
    subject_inputs={"character_id": "character", "vote_id": "vote"},
    named=({"character": "characters"},),
    session=lambda state: state.session if state.phase in ("play", "final_scene") else None,
    options=Variants,
    blank=State(),
    begin=sessions.begin,
    casts=Casts(
        setups=starters.SETUPS, options_of=lambda state: state.variants, copy=copied_cast.copy_cast
    ),
    view_type=View,
    view=view,
    waiting=waiting,
    phase=lambda state: state.phase,
    speakers=lambda state: state.characters.values(),
    error_codes=ERROR_CODES,
    metadata_kinds=(MetadataKind("character", lambda state: state.characters, ("characters",)),),
    scheduled_jobs=ballots.deadlines,
    reseat=departures.reseat,
    new_gm_warning=departures.new_gm_warning,
    reveal=narration.reveal,
    has_lost_secrets=narration.has_lost_secrets,
    audit=audit,
)
