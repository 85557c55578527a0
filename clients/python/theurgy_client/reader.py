"""One seat's view at one version, read part by part. `Seat.reader` gives one."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar, Protocol

from theurgy_client.generated.shapes import ActionInput, LegalAction, Waiting

if TYPE_CHECKING:
    from theurgy_client.seat import AnySeat


Form = tuple[str, bool, Callable[[], list[ActionInput]]]
"""An entry's group, whether it is awaited, and what gives its inputs."""


class Reader(Protocol):
    """It gives the same plain JSON values over HTTP as from a table in this process."""

    version: int
    is_remote: ClassVar[bool]
    """Whether a read is a request, which may fail."""

    def view(self) -> dict[str, Any]:
        """The view, less its `legal_actions` and `waiting_on`."""

    def waiting_on(self) -> list[Waiting]: ...

    def actions_in(self, group: str) -> Sequence[str]:
        """At least those of the group that are legal."""

    def brief_entry(self, action: str) -> LegalAction | None: ...

    def legal_actions(self, action: str, subject_id: str | None) -> list[LegalAction]: ...

    def forms(self, action: str, subject_id: str | None) -> list[Form]:
        """As `legal_actions`, for a caller that needs the inputs of only one entry."""

    def events(self, *, envelopes: bool = True) -> list[Any]:
        """The log. Without `envelopes`, an event may have only its `type` and that type's parts."""


class HttpReader:
    """It fetches the brief view at once, and an action's inputs when they are asked for."""

    is_remote: ClassVar[bool] = True

    def __init__(self, seat: "AnySeat") -> None:
        self._seat = seat
        self._view = seat.brief_view()
        self._entries: dict[str, LegalAction] = {
            entry["action"]: entry for entry in self._view["legal_actions"]
        }
        self.version: int = self._view["version"]

    def view(self) -> dict[str, Any]:
        parts = self._view.items()
        return {name: part for name, part in parts if name not in ("legal_actions", "waiting_on")}

    def waiting_on(self) -> list[Waiting]:
        return list(self._view["waiting_on"])

    def actions_in(self, group: str) -> Sequence[str]:
        return [action for action, entry in self._entries.items() if entry["group"] == group]

    def brief_entry(self, action: str) -> LegalAction | None:
        return self._entries.get(action)

    def legal_actions(self, action: str, subject_id: str | None) -> list[LegalAction]:
        if action not in self._entries:
            return []
        return self._seat.list_legal_actions(action, subject_id)["legal_actions"]

    def forms(self, action: str, subject_id: str | None) -> list[Form]:
        entries = self.legal_actions(action, subject_id)
        return [(e["group"], e["awaited"], partial(list, e["inputs"])) for e in entries]

    def events(self, *, envelopes: bool = True) -> list[Any]:
        return list(self._seat.events())
