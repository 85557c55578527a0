"""Bots at their tables, and a record of all that they were told."""

import threading
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import count
from random import Random
from typing import Any

import requests

from theurgy_client.bots import Bots
from theurgy_client.client import GAMES, Client
from theurgy_client.errors import StillPending
from theurgy_client.retries import Retries
from theurgy_client.seat import AnySeat

Event = Mapping[str, Any]

_BALANCED = "http://127.0.0.1"
_UNTIL_ANSWERED = Retries(attempts=10**9, longest_wait=1)
_TIMEOUT_SECONDS = 5
_OPENING_WRITES = 10


@dataclass
class ClientRecord:
    """What the clients of one table were told."""

    table_id: str
    seat_ids: list[str]
    answers: list[tuple[str, Sequence[Event]]] = field(default_factory=list)
    """The seat and the events of each acknowledged action."""
    streams: dict[str, list[Event]] = field(default_factory=dict)
    """By seat."""


class _RunEnded(Exception):
    """The run has ended."""


class _Balancer(requests.Session):
    """Sends each try to either API process, so that a retry may meet the other one."""

    def __init__(self, ports: Sequence[int], over: threading.Event, tries: Counter[str]) -> None:
        super().__init__()
        self.trust_env = False
        self._ports, self._over, self._tries, self._rng = ports, over, tries, Random()

    def send(self, request: requests.PreparedRequest, **options: Any) -> requests.Response:
        if self._over.is_set():
            raise _RunEnded
        request.url = f"{_BALANCED}:{self._rng.choice(self._ports)}{request.path_url}"
        outcome = "no answer"
        try:
            response = super().send(request, **options)
            outcome = str(response.status_code)
            return response
        finally:
            self._tries[outcome] += 1


class Players:
    """Keeps so many tables in play: when a game ends, its bots start another."""

    def __init__(self, ports: Sequence[int], tables: int, seed: int) -> None:
        self.records: list[ClientRecord] = []
        self.errors: list[str] = []
        self._ports, self._seed = ports, seed
        # A pause between moves keeps the load much the same, however many tables there are.
        self._longest_pause = tables / 50
        self._tries: list[Counter[str]] = []
        self._last_games, self._over = threading.Event(), threading.Event()
        self._groups = [self._start(self._play_games, number) for number in range(tables)]

    @property
    def tries(self) -> Counter[str]:
        return sum((Counter(dict(each)) for each in self._tries), Counter())

    def has_stopped(self) -> bool:
        return not any(group.is_alive() for group in self._groups)

    def finish_games(self, seconds: float) -> None:
        self._last_games.set()
        give_up = threading.Timer(seconds, self._over.set)
        give_up.daemon = True
        give_up.start()
        for group in self._groups:
            group.join()
        give_up.cancel()
        if self._over.is_set():
            self.errors.append(f"Some games had not ended {seconds:g} s after the last fault.")

    def close(self) -> None:
        self._over.set()

    def _play_games(self, group: int) -> None:
        for number in count():
            self._play_game(GAMES[(group + number) % 2], f"{self._seed} {group} {number}")
            if self._last_games.is_set():
                return

    def _play_game(self, game: str, seed: str) -> None:
        with self._client() as client:
            bots = Bots.at_new_table(client, game, seed=seed, players=2, length=2)
            record = ClientRecord(bots.host.table_id, [seat.seat_id for seat in bots.seats])
            self.records.append(record)
            # With no stream open to refresh them, each process's copy is stale after the other's
            # write. In play that takes a close race.
            for _ in range(_OPENING_WRITES):
                _rename(bots.seats[-1], record)
            for seat in bots.seats[:2]:
                record.streams[seat.seat_id] = []
                self._start(self._watch, seat, record)
            ended, rng = threading.Event(), Random(seed)
            interrupting = self._start(self._interrupt, bots.seats[-1], record, ended)
            try:
                while not bots.finished:
                    with suppress(StillPending):
                        if move := bots.step():
                            record.answers.append((move.seat.seat_id, move.answer["events"]))
                    self._last_games.wait(rng.uniform(0, self._longest_pause))
            finally:
                ended.set()
                interrupting.join()

    def _interrupt(self, seat: AnySeat, record: ClientRecord, ended: threading.Event) -> None:
        """Races with the bots."""
        rng = Random(record.table_id)
        with self._own(seat) as own:
            while not ended.wait(rng.uniform(0, 2)):
                _rename(own, record)

    def _watch(self, seat: AnySeat, record: ClientRecord) -> None:
        with self._own(seat) as own:
            for event in own.stream():
                record.streams[seat.seat_id].append(event)

    @contextmanager
    def _own(self, seat: AnySeat) -> Iterator[AnySeat]:
        """The seat on a session of this thread's own."""
        with self._client() as client:
            yield client.tables(seat.game).seat(seat.table_id, seat.token)

    def _client(self) -> Client:
        self._tries.append(tries := Counter[str]())
        session = _Balancer(self._ports, self._over, tries)
        return Client(_BALANCED, retries=_UNTIL_ANSWERED, timeout=_TIMEOUT_SECONDS, session=session)

    def _start(self, task: Callable[..., None], *arguments: object) -> threading.Thread:
        def run() -> None:
            try:
                task(*arguments)
            except _RunEnded:
                pass
            except Exception as error:
                self.errors.append(f"{task.__name__}: {type(error).__name__}: {error}")

        thread = threading.Thread(target=run, daemon=True)
        thread.start()
        return thread


def _rename(seat: AnySeat, record: ClientRecord) -> None:
    """Unlike the bots it expects no version, so only its key keeps it from being repeated."""
    answer = seat.act("rename-seat", {"name": f"Name {len(record.answers)}"})
    record.answers.append((record.seat_ids[-1], answer["events"]))
