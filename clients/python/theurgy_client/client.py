"""The entry point: a client for one service."""

from collections.abc import Iterable
from typing import Any, Protocol, Self

import requests

from theurgy_client.connection import Connection
from theurgy_client.errors import TheurgyError
from theurgy_client.games import DivineRightSeat, EnemyGodsSeat
from theurgy_client.generated.divine_right import DivineRightTables
from theurgy_client.generated.enemy_gods import EnemyGodsTables
from theurgy_client.generated.shapes import TableSummary
from theurgy_client.retries import Retries
from theurgy_client.tables import Tables

DEFAULT_URL = "http://127.0.0.1:8000"
GAMES = (DivineRightSeat.game, EnemyGodsSeat.game)
_SEATS_IN_A_REQUEST = 100


class HeldSeat(Protocol):
    """A seat of either game, or anything else that has its table's id and its token."""

    @property
    def table_id(self) -> str: ...

    @property
    def token(self) -> str: ...


class Client:
    """One Theurgy service.

    `api_key` is the operator's, which a public server wants for creating, importing or forking.
    `timeout` is in seconds, for each try.
    """

    def __init__(
        self,
        url: str = DEFAULT_URL,
        *,
        api_key: str | None = None,
        retries: Retries | None = None,
        timeout: float = 30,
        session: requests.Session | None = None,
    ) -> None:
        connection = Connection(url, retries or Retries(), timeout, session)
        self._use(connection, api_key.strip() if api_key else None)

    def _use(self, connection: Connection, api_key: str | None) -> None:
        self._connection, connection.api_key = connection, api_key
        self.divine_right = DivineRightTables(self._connection, api_key, DivineRightSeat)
        self.enemy_gods = EnemyGodsTables(self._connection, api_key, EnemyGodsSeat)

    @property
    def url(self) -> str:
        return self._connection.url

    def tables(self, game: str) -> Tables[Any]:
        """`divine_right` or `enemy_gods`, by the name that the game has in a URL."""
        if game == DivineRightSeat.game:
            return self.divine_right
        if game == EnemyGodsSeat.game:
            return self.enemy_gods
        raise TheurgyError(f"There is no game called '{game}'. Choose {' or '.join(GAMES)}.")

    def summaries(self, seats: Iterable[HeldSeat]) -> list[TableSummary]:
        """Where each seat's table stands, in order. One that cannot be read has an `error`."""
        rows = [{"table_id": seat.table_id, "token": seat.token} for seat in seats]
        found: list[TableSummary] = []
        for start in range(0, len(rows), _SEATS_IN_A_REQUEST):
            body = {"seats": rows[start : start + _SEATS_IN_A_REQUEST]}
            found += self._connection.call("POST", "/v1/summaries", body=body)["summaries"]
        return found

    def close(self) -> None:
        self._connection.session.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
