"""The table factory that the `theurgy_table` fixture returns."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Literal, TypedDict, TypeVar, Unpack, overload

from theurgy_client.client import Client
from theurgy_client.errors import Forbidden, NotFound, TheurgyError, Unauthenticated
from theurgy_client.games import DivineRightSeat, EnemyGodsSeat
from theurgy_client.seat import AnySeat

S = TypeVar("S", bound=AnySeat)


class Choices(TypedDict, total=False):
    faces: Sequence[int]
    seed: str
    options: Mapping[str, object]
    starter: str
    has_gm: bool
    name: str
    host_name: str
    host_role: Literal["app"]


class FreshTables:
    def __init__(self, client: Client, test_name: str) -> None:
        self._client = client
        # A parametrized test's name can be longer than a seed may be.
        self._seed = sha256(test_name.encode(errors="replace")).hexdigest()
        self._hosts: list[AnySeat] = []

    @overload
    def __call__(
        self, game: Literal["enemy-gods"], **choices: Unpack[Choices]
    ) -> EnemyGodsSeat: ...
    @overload
    def __call__(
        self, game: Literal["divine-right"], **choices: Unpack[Choices]
    ) -> DivineRightSeat: ...
    def __call__(self, game: str, **choices: Unpack[Choices]) -> AnySeat:
        if "faces" in choices and "seed" in choices:
            raise TheurgyError("Give faces or a seed, not both.")
        dice: dict[str, object] = {"mode": "seeded", "seed": str(choices.pop("seed", self._seed))}
        if "faces" in choices:
            dice = {"mode": "scripted", "faces": list(choices.pop("faces"))}
        body = {"name": "Test table", "host_name": "Host", "dice": dice, **choices}
        host: AnySeat = self._client.tables(game).found(body)
        self._hosts.append(host)
        return host

    def join(self, host: S, name: str, *, role: Literal["player", "spectator"] = "player") -> S:
        """Another seat at the host's table."""
        tables, code = self._client.tables(host.game), host.brief_view()["join_code"]
        seat: S = tables.join(host.table_id, join_code=code, name=name, role=role)
        return seat

    def fork(self, host: S, at: int | None = None) -> S:
        """As `host.fork`, with every seat's token. It is saved and deleted like any other."""
        self._hosts.append(forked := host.fork(at, seat_tokens=True))
        return forked

    def save_exports(self, folder: Path) -> list[str]:
        """Save each table as its GM sees it. Gives a line on each, for a test's report."""
        lines = []
        for host in self._hosts:
            path = folder / f"{host.game}-{host.table_id}.json"
            try:
                seats = host.brief_view()["seats"]
                gm = next((host.for_seat(s["id"]) for s in seats if s["role"] == "gm"), host)
                folder.mkdir(parents=True, exist_ok=True)
                path.write_bytes(gm.download("/export"))
                lines.append(f"Saved {path}")
            except (TheurgyError, OSError) as error:
                lines.append(f"Table {host.table_id} could not be saved: {error}")
        return lines

    def delete(self) -> None:
        for host in self._hosts:
            # The test may have deleted the table, or handed it to another host.
            with suppress(NotFound, Unauthenticated, Forbidden):
                host.delete()
