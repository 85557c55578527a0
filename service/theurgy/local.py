"""The service in the caller's process, with no Redis, socket or worker.

This is the package's only public module, and `theurgy_client.local` is the way to use it. It runs
the service's own application on a store in memory. `act` and `reader` reach the same functions as
their routes do, without the cost of a request.
"""

import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

import msgspec
from flask import request

from theurgy.api.app import create_app
from theurgy.api.request_context import LONGEST_KEY
from theurgy.api.responses import problem_json, status_of
from theurgy.api.schemas import load_move
from theurgy.bootstrap import InMemory, needs_a_server
from theurgy.core.problems import Invalid, Problem
from theurgy.core.settings import Settings
from theurgy.games.contract.seats import Actor
from theurgy.tables.actions.decide import state_for
from theurgy.tables.commands.caller import Caller
from theurgy.tables.commands.run_job import run_job
from theurgy.tables.commands.take_actions import ActionRequest, take_actions
from theurgy.tables.commit.cache import CachedTable
from theurgy.tables.model.table_secrets import hash_token, seat_of
from theurgy.tables.read.legal_actions import brief_entry
from theurgy.tables.read.views import game_view, legal_actions, table_view
from theurgy.tables.rulebook import Rulebook

__all__ = ["LocalService", "Rejected", "SeatReader"]

# A stream's thread ends at its next heartbeat, and a deleted table lingers in the cache.
_SETTINGS = Settings(rate_limit=0, heartbeat_seconds=1, cached_tables=32)
_MOST_BYTES_PER_ESCAPE = 6

_encode = msgspec.json.Encoder().encode
_decode = msgspec.json.Decoder().decode


class Rejected(Exception):
    """A problem, with the status and the JSON that its response would have."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem.detail)
        self.status = status_of(problem)
        self.details: dict[str, Any] = _decode(problem_json(problem, self.status))


class LocalService:
    """A WSGI application with the default limits. Any thread may use it.

    A payout is paid before the request that calls for it returns, and a deadline is kept.
    """

    def __init__(self) -> None:
        self._parts = InMemory(_SETTINGS)
        self._services = self._parts.api(is_public=False)
        self._app = create_app(self._services)
        self._app.before_request(_refuse_webhooks)
        self._running_jobs = threading.Lock()
        self._timer: threading.Timer | None = None
        self._timer_due: float | None = None

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Any:
        try:
            return self._app(environ, start_response)
        finally:
            self._run_due_jobs()

    def act(
        self,
        game: str,
        table_id: str,
        token: str,
        for_seat_id: str | None,
        action: str,
        body: Mapping[str, object],
        key: str | None,
    ) -> dict[str, Any] | None:
        """An action's answer, or `Rejected`.

        It gives `None` for input that is bad or large, which is for the route to judge.
        """
        services, limits = self._services, _SETTINGS.limits
        try:
            move, version = load_move(services.rulebooks[game].actions[action], limits, body)
            is_large = len(_encode(body)) * _MOST_BYTES_PER_ESCAPE > limits.body_bytes
        except (KeyError, TypeError, UnicodeError, Invalid):
            return None
        if is_large or (key and (len(key) > LONGEST_KEY or key != key.strip())):
            return None
        caller = _caller(game, table_id, token, for_seat_id)
        asked = ActionRequest([move], key, version)
        try:
            answer = take_actions(services.repository, services.log, services.past, caller, asked)
        except Problem as problem:
            raise Rejected(problem) from None
        self._run_due_jobs()
        plain: dict[str, Any] = _plain(answer)
        return plain

    def reader(self, game: str, table_id: str, token: str, for_seat_id: str | None) -> "SeatReader":
        """The table as it stands, for one seat, or `Rejected`."""
        try:
            write_id = self._parts.store.write_id(table_id)
            cached = self._services.repository.read_after(table_id, write_id)
            return SeatReader(cached, _caller(game, table_id, token, for_seat_id).actor(cached))
        except Problem as problem:
            raise Rejected(problem) from None

    def close(self) -> None:
        """End its streams, and keep no more deadlines."""
        self._services.subscriptions.close()
        with self._running_jobs:
            self._parts.outbox.due.clear()
            self._set_timer(None)

    def _run_due_jobs(self) -> None:
        outbox = self._parts.outbox
        if not (outbox.due or self._timer):
            return
        with self._running_jobs:
            for table_id, key in outbox.claim_due():
                # One that lacks faces returns to the outbox with the commit that adds them.
                with suppress(Problem):
                    run_job(self._parts.repository, outbox, table_id, key)
            self._set_timer(min(outbox.due.copy().values(), default=None))

    def _set_timer(self, due: float | None) -> None:
        if self._timer and (due != self._timer_due or self._timer is threading.current_thread()):
            self._timer.cancel()
            self._timer = None
        if due is not None and self._timer is None:
            self._timer = threading.Timer(due - time.time(), self._run_due_jobs)
            self._timer.daemon, self._timer_due = True, due
            self._timer.start()


class SeatReader:
    """The parts of one seat's view at one version, as JSON values. Each is drawn when asked for."""

    __slots__ = ("_actor", "_cached", "version")

    def __init__(self, cached: CachedTable, actor: Actor) -> None:
        self._cached = cached
        self._actor = actor
        self.version = cached.table.version

    def view(self) -> Mapping[str, Any]:
        """The view, less its `legal_actions` and `waiting_on`."""
        cached, table, actor = self._cached, self._cached.table, self._actor
        game_part = game_view(cached.rulebook.game, table.game, actor, table.metadata)
        return _Fields(game_part, table_view(cached, actor, (), ()))

    def waiting_on(self) -> list[Any]:
        cached = self._cached
        waits = tuple(cached.rulebook.game.waiting(cached.table.game, self._actor))
        return _plain(waits) if waits else []

    def actions_in(self, group: str) -> Sequence[str]:
        """The game's actions in a group, legal or not."""
        return _actions_in(self._cached.rulebook, group)

    def brief_entry(self, action: str) -> Any:
        """The action's entry in the brief view, or `None`."""
        rulebook, table = self._cached.rulebook, self._cached.table
        if kind := rulebook.actions.get(action):
            return _plain(brief_entry(rulebook.game, kind, state_for(kind, table), self._actor))
        return None

    def legal_actions(self, action: str, subject_id: str | None) -> list[Any]:
        """The action's full entries, or `Rejected`."""
        kind = self._cached.rulebook.actions.get(action)
        if kind is None or not kind.who.includes(self._actor):
            return []
        try:
            entries = legal_actions(self._cached, self._actor, kind, subject_id)
        except Problem as problem:
            raise Rejected(problem) from None
        return [_decode(entry) for entry in entries]


class _Fields(Mapping[str, Any]):
    """The fields of records, each made a JSON value when it is first read."""

    def __init__(self, *records: msgspec.Struct) -> None:
        self._records = records
        self._read: dict[str, Any] = {}

    def __getitem__(self, name: str) -> Any:
        if name not in self._read:
            for record in self._records:
                value = getattr(record, name, None)
                if value is not None and name not in ("legal_actions", "waiting_on"):
                    self._read[name] = _plain(value)
        return self._read[name]

    def __iter__(self) -> Iterator[str]:
        return (name for each in self._records for name in each.__struct_fields__ if name in self)

    def __len__(self) -> int:
        return sum(1 for _ in self)


def _plain(value: object) -> Any:
    """Through JSON, which makes tuples lists as a response does, and `to_builtins` does not."""
    return _decode(_encode(value))


def _caller(game: str, table_id: str, token: str, for_seat_id: str | None) -> Caller:
    return Caller(game, table_id, hash_token(token), seat_of(token), for_seat_id)


@cache
def _actions_in(rulebook: Rulebook, group: str) -> tuple[str, ...]:
    return tuple(name for name, action in rulebook.actions.items() if action.group == group)


def _refuse_webhooks() -> None:
    """One could be stored, and would never be delivered."""
    if request.url_rule and "/webhooks" in request.url_rule.rule:
        raise needs_a_server()
