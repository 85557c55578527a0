"""How a bot reads its table: from the brief view, or in this process only the parts it asks for."""

from collections.abc import Sequence
from contextlib import suppress
from random import Random
from typing import Any, Protocol

from theurgy_client.bots.agendas import View
from theurgy_client.errors import TooLarge
from theurgy_client.generated.shapes import LegalAction, Waiting
from theurgy_client.local import LocalConnection
from theurgy_client.seat import AnySeat


class Reader(Protocol):
    version: int

    def view(self) -> View: ...

    def waiting_on(self) -> list[Waiting]: ...

    def actions_in(self, group: str) -> Sequence[str]:
        """At least those of the group that are legal."""

    def brief_entry(self, action: str) -> LegalAction | None: ...

    def legal_actions(self, action: str, subject_id: str | None) -> list[LegalAction]: ...

    def events(self) -> list[Any]: ...


def is_local(seat: AnySeat) -> bool:
    return isinstance(seat._connection, LocalConnection)


def read(seat: AnySeat) -> Reader:
    connection = seat._connection
    return connection.reader(seat) if isinstance(connection, LocalConnection) else _Remote(seat)


def entries_that_fit(
    reader: Reader, action: str, subject_id: str | None, rng: Random
) -> list[LegalAction]:
    """All of an action's entries or, if they are too large, those of one of its subjects."""
    try:
        return reader.legal_actions(action, subject_id)
    except TooLarge:
        brief = reader.brief_entry(action)
        if subject_id or brief is None:
            raise
        ids = [*brief.get("subject_ids", ()), *brief.get("other_ids", ())]
        for each in rng.sample(ids, len(ids)):
            with suppress(TooLarge):
                return reader.legal_actions(action, each)
        raise


class _Remote:
    def __init__(self, seat: AnySeat) -> None:
        self._seat = seat
        self._view = seat.brief_view()
        self._entries: dict[str, LegalAction] = {
            entry["action"]: entry for entry in self._view["legal_actions"]
        }
        self.version: int = self._view["version"]

    def view(self) -> View:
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

    def events(self) -> list[Any]:
        return list(self._seat.events())
