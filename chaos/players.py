"""Bots at their tables, behind a load balancer, with others who race with them."""

import math
import threading
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import count
from random import Random
from typing import Any

import requests

from chaos.features import Features
from chaos.plan import Plan
from chaos.record import ClientRecord, View
from chaos.webhook_receiver import WebhookReceiver
from theurgy_client.bots import Bots
from theurgy_client.client import GAMES, Client
from theurgy_client.errors import StillPending
from theurgy_client.retries import Retries
from theurgy_client.seat import AnySeat

_BALANCED = "http://127.0.0.1"
_UNTIL_ANSWERED = Retries(attempts=10**9, longest_wait=1, longest_retry_after=math.inf)
_TIMEOUT_SECONDS = 5
_OPENING_WRITES = 10
_RACE_CHANCE = 0.5
"""That a feature is used at the same time as a move."""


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

    def __init__(self, ports: Sequence[int], receiver: WebhookReceiver, plan: Plan) -> None:
        self.records: list[ClientRecord] = []
        self.errors: list[str] = []
        self._ports, self._receiver, self._seed = ports, receiver, plan.seed
        self._features: list[Features] = []
        # A pause between moves keeps the load much the same, however many tables there are.
        self._longest_pause = 2 * plan.tables / plan.pace
        self._tries: list[Counter[str]] = []
        self._last_games, self._over = threading.Event(), threading.Event()
        self._groups = [self._start(self._play_games, number) for number in range(plan.tables)]

    @property
    def tries(self) -> Counter[str]:
        return sum((Counter(dict(each)) for each in self._tries), Counter())

    def has_stopped(self) -> bool:
        return not any(group.is_alive() for group in self._groups)

    def finish_games(self, seconds: float) -> None:
        """Then it reads each table once more, now that no fault can take anything from it."""
        self._last_games.set()
        give_up = threading.Timer(seconds, self._over.set)
        give_up.daemon = True
        give_up.start()
        for group in self._groups:
            group.join()
        for features in self._features:
            self._start(features.read_final_state).join()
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
        with self._client() as client, self._client() as other:
            bots = Bots.at_new_table(client, game, seed=seed, players=2, length=2)
            record = ClientRecord(bots.host.table_id, [seat.seat_id for seat in bots.seats])
            features = Features(other, bots.seats, record, Random(seed))
            self.records.append(record)
            self._features.append(features)
            # With no stream open to refresh them, each process's copy is stale after the other's
            # write. In play that takes a close race.
            for _ in range(_OPENING_WRITES):
                features.rename()
            features.add_webhooks(self._receiver)
            record.streams = {seat_id: [] for seat_id in record.seat_ids[:2]}
            self._start(self._watch, bots.host, record)
            self._start(self._watch_live, bots.seats[1], record)
            rng, racing = Random(seed), None
            try:
                while not bots.finished:
                    if not (racing and racing.is_alive()) and rng.random() < _RACE_CHANCE:
                        racing = self._start(features.use_next)
                    with suppress(StillPending):
                        if move := bots.step():
                            record.answers.append((move.seat.seat_id, move.answer["events"]))
                    self._last_games.wait(rng.uniform(0, self._longest_pause))
            finally:
                if racing:
                    racing.join()

    def _watch_live(self, seat: AnySeat, record: ClientRecord) -> None:
        def keep(view: View) -> None:
            record.live_views[view["version"]] = view

        with self._own(seat) as own:
            on_event = record.streams[seat.seat_id].append
            with own.live(on_change=keep, on_event=on_event, after="0") as live:
                live.wait_closed()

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
