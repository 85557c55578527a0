"""Who has played whom at a table, from its first entry to its last."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any

from theurgy.games.contract.game import Game
from theurgy.games.contract.seats import Seat
from theurgy.tables.actions.undo import ActionUndone
from theurgy.tables.model.evolve import evolve
from theurgy.tables.model.state import LogEntry, blank_table


def players(game: Game[Any], log: Iterable[LogEntry], is_undone: Callable[[int], bool]) -> str:
    """Such as "Mara (GM), Jun (as Ember and Isa), Pia (as Bram; left)", by their latest names."""
    table = blank_table(game.blank)
    seats: dict[str, Seat] = {}
    gm_ids: set[str] = set()
    names: dict[str, str] = {}
    held: defaultdict[str, dict[str, None]] = defaultdict(dict)
    for entry in log:
        before, table = table, evolve(game, table, entry)
        if table.roster is not before.roster:
            seats |= {s.id: s for s in table.roster.seats if s.plays or s.id in seats}
            gm_ids |= {seat.id for seat in table.roster.seats if seat.role == "gm"}
        # An undo may go back to a move that is undone in its turn.
        is_undo = any(isinstance(event, ActionUndone) for event in entry.events)
        if table.game is not before.game and not is_undo and not is_undone(entry.version):
            for speaker in game.speakers(table.game):
                key = f"{type(speaker).__name__} {speaker.id}"
                names[key] = speaker.name
                if speaker.seat_id:
                    held[speaker.seat_id][key] = None

    def described(seat: Seat) -> str:
        parts = list(dict.fromkeys(names[key] for key in held[seat.id]))
        notes = [
            seat.id in gm_ids and ("GM" if seat.role == "gm" else "once the GM"),
            parts and f"as {' and '.join(filter(None, [', '.join(parts[:-1]), parts[-1]]))}",
            not table.roster.find(seat.id) and "left",
        ]
        noted = "; ".join([note for note in notes if isinstance(note, str)])
        return f"{seat.name} ({noted})" if noted else seat.name

    return ", ".join(map(described, seats.values()))
