"""What a game declares so that its things can carry an integrator's metadata. No rule reads it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Generic, TypeVar

from theurgy.core.records import about

S = TypeVar("S")

ShownMetadata = Annotated[
    dict[str, str] | None, about("From `set-metadata`. Only in a view, and absent when empty.")
]


@dataclass(frozen=True, slots=True)
class MetadataKind(Generic[S]):
    """One kind of thing, such as a Hero. The name is stored, so a released kind keeps it."""

    name: str
    things: Callable[[S], Mapping[str, Any]]
    """By id. Each has an `id`, a `name` and, if a seat can hold it, a `seat_id`."""
    shown_in: Sequence[str]
    """The view's lists of them. Their records have a field `metadata: ShownMetadata = None`."""
