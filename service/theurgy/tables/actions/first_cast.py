"""The cast that a new table begins with: a starter's, or a copy of another table's."""

from typing import Annotated, Any, NamedTuple

from theurgy.core.problems import BadField
from theurgy.core.records import Name, Record, about
from theurgy.games.contract.casts import Casts
from theurgy.games.contract.context import ActionContext
from theurgy.games.contract.events import Event, after
from theurgy.games.contract.seats import Actor
from theurgy.tables.model.state import MetadataByKind


class CastSource(Record):
    """Another table of this game, whose cast and options the new one starts from."""

    table_id: Name
    token: Annotated[
        Name, about("A seat's token at that table. Only what that seat may see is copied.")
    ]


class SourceTable(NamedTuple):
    """The game at the table that a `CastSource` names, and the seat that its token holds."""

    state: Any
    reader: Actor
    metadata: MetadataByKind


CREATE_FIELDS: dict[str, Any] = {
    "starter": Annotated[Name | None, about("The id of a ready set-up, from `starters`.")],
    "cast_from": Annotated[CastSource | None, about("In place of `starter`.")],
}


def starter_events(
    casts: Casts[Any], starter_id: str, state: Any, ctx: ActionContext
) -> list[Event[Any]]:
    setups = {each.starter.id: each for each in casts.setups}
    if starter_id not in setups:
        detail = f"There is no starter '{starter_id}'. Choose one of {', '.join(setups)}."
        raise BadField("starter", detail, code="unknown_id")
    events: list[Event[Any]] = []
    for action in setups[starter_id].actions:
        action.check_allowed(state, ctx.actor)
        decided = action.decide(state, ctx)
        state = after(state, decided)
        events += decided
    return [*events, *setups[starter_id].parts_readied]
