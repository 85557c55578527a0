"""Ready parts: sheets that share a `part_id`, which a player can pick while no seat holds them."""

from collections.abc import Collection, Iterable
from typing import Annotated, TypeVar

from theurgy.core.problems import Refusal, UnknownId
from theurgy.core.records import Id, Record, about, asked
from theurgy.games.contract.actions import Action, Who
from theurgy.games.contract.ids import by_id

S = TypeVar("S")

PartId = Annotated[
    Id | None, about("The ready part that this belongs to, whether or not it has been picked.")
]


class FreePart(Record):
    """A ready part that no seat holds. Its sheets are those that have its id as `part_id`."""

    id: Id
    name: str


FreeParts = Annotated[tuple[FreePart, ...], about("What a player can take with `pick-part`.")]


class PicksPart(Action[S]):
    """The base of each game's `pick-part`."""

    action = "pick-part"
    label = "Pick a ready part"
    verb = "Pick"
    help = "Take a part that is ready to play."
    who = Who.PLAYER
    group = "setup"

    part_id: Annotated[Id, about("One of the view's `free_parts`."), asked("Part")]

    def chosen(self, free: Iterable[FreePart], all_ids: Collection[str | None]) -> FreePart:
        parts = by_id(free)
        if self.part_id in parts:
            return parts[self.part_id]
        if self.part_id in all_ids:
            detail = "That part is not free. Pick one of free_parts."
            raise Refusal(
                self.rule, "part_taken", detail, message="Someone has that part. Pick another."
            )
        raise UnknownId("part_id", "ready part", self.part_id, parts)
