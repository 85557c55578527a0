"""Who may see what. Every channel and every copy of a table asks here, or asks an `Actor`."""

from typing import Any

from theurgy.core.limits import Limits
from theurgy.games.contract.events import Event
from theurgy.games.contract.game import Game
from theurgy.games.contract.seats import Actor
from theurgy.tables.model.state import Secret, TableState


def host_sees_all(table: TableState) -> bool:
    """An app relays for its users, and a table whose dice are chosen is a test."""
    host = table.roster.find(table.roster.host_id)
    return table.dice_mode in ("seeded", "scripted") or (host is not None and host.role == "app")


def actor_for(table: TableState, limits: Limits, seat_id: str | None, by_id: str | None) -> Actor:
    """A seat, as `by_id` acts or looks for it."""
    roster = table.roster
    if by_id == seat_id or (by_id == roster.host_id and host_sees_all(table)):
        by_id = None
    return Actor(roster.find(seat_id), roster, limits, by_id)


def has_lost_sight(
    game: Game[Any], then: TableState, now: TableState, seat_id: str, limits: Limits
) -> bool:
    """Whether an earlier state shows a seat some secret that it may not see now."""
    was, actor = (actor_for(table, limits, seat_id, None) for table in (then, now))
    if was.sees_as_gm and not actor.sees_as_gm:
        return True
    return game.has_lost_secrets(then.game, was, now.game, actor)


def keeps_secrets_from(game: Game[Any], table: TableState, actor: Actor) -> bool:
    """Whether the GM knows of a roll or a move that this seat does not."""
    rolls = (each for each in table.secret_rolls.values() if not each.is_free_roll)
    gm = actor_for(table, actor.limits, table.roster.secret_reader_id, None)
    return not all(actor.sees(each.audience) for each in rolls) or game.has_lost_secrets(
        table.game, gm, table.game, actor
    )


def is_hidden(actor: Actor | None, event: Event[Any]) -> bool:
    """`None` is the operator, who sees all that the log holds."""
    if event.audience is None or actor is None:
        return type(event) is Secret
    return not (actor.hears if event.is_speech else actor.sees)(event.audience)


def masked(event: Event[Any]) -> Secret:
    """What stands for a hidden event."""
    return _SILENT if event.is_inert else _SECRET


_SECRET = Secret(summary="Something happens in secret")
_SILENT = Secret(summary=_SECRET.summary, silent=True)
