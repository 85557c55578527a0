"""The ways to get a seat at a table of one game."""

import json
from collections.abc import Mapping
from typing import Generic, Literal, TypeVar

from theurgy_client.connection import Connection, quote_segment
from theurgy_client.generated.shapes import Seated, Starter
from theurgy_client.seat import COPY_SECONDS, AnySeat, Credentials

S = TypeVar("S", bound=AnySeat)


class Tables(Generic[S]):
    def __init__(self, connection: Connection, api_key: str | None, seat: type[S]) -> None:
        self._connection = connection
        self._api_key = api_key
        self._seat = seat
        self._path = f"/v1/{seat.game}"

    def found(self, body: Mapping[str, object], *, idempotency_key: str | None = None) -> S:
        """As `create`, with the body as it is sent."""
        seated = self._connection.call(
            "POST",
            f"{self._path}/tables",
            token=self._api_key,
            body=body,
            idempotency_key=idempotency_key,
        )
        return self._seat_from(seated)

    def starters(self) -> list[Starter]:
        """The ready set-ups, whose ids `create` takes as `starter`."""
        listed: list[Starter] = self._connection.call("GET", f"{self._path}/starters")["starters"]
        return listed

    def join(
        self,
        table_id: str,
        *,
        join_code: str,
        name: str,
        role: Literal["player", "spectator"] | None = None,
        idempotency_key: str | None = None,
    ) -> S:
        seated = self._connection.call(
            "POST",
            f"{self._path}/tables/{quote_segment(table_id)}/seats",
            body={"join_code": join_code, "name": name, "role": role},
            idempotency_key=idempotency_key,
        )
        return self._seat_from(seated)

    def seat(self, table_id: str, token: str) -> S:
        """A seat whose token you kept. Nothing is sent yet."""
        return self._seat(self._connection, Credentials(table_id, token.strip()))

    def import_table(
        self,
        export: Mapping[str, object] | bytes,
        *,
        seed: str | None = None,
        at: int | None = None,
        repeat_dice: bool = False,
        seat_tokens: bool = False,
        idempotency_key: str | None = None,
    ) -> S:
        """The host's seat at a new table with an export's log. `seed` is for seeded dice.

        `at` stops at a version, and `repeat_dice` then scripts the faces that came after it.
        """
        flags = {"repeat_dice": repeat_dice or None, "seat_tokens": seat_tokens or None}
        seated = self._connection.call(
            "POST",
            f"{self._path}/imports",
            token=self._api_key,
            query={"seed": seed, "at": at, **flags},
            body=export if isinstance(export, bytes) else _compact_json(export),
            idempotency_key=idempotency_key,
            extra_seconds=COPY_SECONDS,
        )
        return self._seat_from(seated)

    def _seat_from(self, seated: Seated) -> S:
        return self._seat(self._connection, Credentials.of(seated))


def _compact_json(export: Mapping[str, object]) -> bytes:
    """No larger than the service wrote it, so that a full table still fits the import limit."""
    text = json.dumps(export, separators=(",", ":"), ensure_ascii=False)
    return text.encode(errors="backslashreplace")
