"""The list of a game's starters."""

from collections.abc import Iterator

from theurgy.api.operations import Operation
from theurgy.api.responses import json_response
from theurgy.core.records import Record
from theurgy.games.contract.casts import Starter
from theurgy.tables.rulebook import Rulebook


class StarterList(Record):
    """A game's ready set-ups."""

    starters: tuple[Starter, ...]


def operations(rulebook: Rulebook) -> Iterator[Operation]:
    if casts := rulebook.game.casts:
        listed = StarterList(starters=tuple(each.starter for each in casts.setups))
        yield Operation(
            method="GET",
            path="/starters",
            name="list-starters",
            summary="List the starters",
            description="Ready set-ups. A table created with one as `starter` can start at once.",
            handler=lambda ctx: json_response(listed),
            access="anyone",
            answers=StarterList,
        )
