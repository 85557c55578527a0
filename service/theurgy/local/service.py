"""The application on a store in memory, and the jobs that a worker would run for it."""

import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, request

from theurgy.api.app import create_app
from theurgy.bootstrap import InMemory, needs_a_server
from theurgy.core.problems import Problem
from theurgy.core.settings import Settings
from theurgy.local import shortcuts
from theurgy.local.results import MakeError, error_for, plain
from theurgy.local.seat_reader import SeatReader
from theurgy.tables.commands.run_job import run_job

# A stream's thread ends at its next heartbeat, and a deleted table lingers in the cache.
_SETTINGS = Settings(open_creation=True, rate_limit=0, heartbeat_seconds=1, cached_tables=32)


class LocalService:
    """A WSGI application with the default limits. Any thread may use it.

    A payout is paid before the request that calls for it returns, and a deadline is kept.
    """

    def __init__(self, make_error: MakeError) -> None:
        self._make_error = make_error
        self._parts = InMemory(_SETTINGS)
        self._services = self._parts.api()
        self._running_jobs = threading.Lock()
        self._timer: threading.Timer | None = None
        self._timer_due: float | None = None

    @cached_property
    def _app(self) -> Flask:
        """Made on first use, since a simulation needs only the shortcuts."""
        app = create_app(self._services)
        app.before_request(_refuse_webhooks)
        return app

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Any:
        try:
            return self._app(environ, start_response)
        finally:
            self._run_due_jobs()

    def post(
        self,
        path: str,
        token: str | None,
        for_seat_id: str | None,
        body: Mapping[str, object],
        key: str | None,
    ) -> Any:
        """The answer to a POST that has a shortcut. After `None`, call the application."""
        try:
            answer = shortcuts.post(self._services, path, token, for_seat_id, body, key)
        except Problem as problem:
            raise error_for(problem, self._make_error) from None
        self._run_due_jobs()
        return plain(answer)

    def get(
        self, path: str, token: str, for_seat_id: str | None, query: Mapping[str, object]
    ) -> Any:
        """The answer to a GET that has a shortcut. After `None`, call the application."""
        return plain(shortcuts.get(self._services, path, token, for_seat_id, query))

    def delete(self, path: str, token: str) -> bool:
        """Whether this was a table, now deleted. If not, call the application."""
        return shortcuts.delete(self._services, path, token)

    def reader(self, game: str, table_id: str, token: str, for_seat_id: str | None) -> SeatReader:
        """The table as it stands, for one seat."""
        try:
            write_id = self._parts.store.write_id(table_id)
            cached = self._services.repository.read_at(table_id, write_id)
            actor = shortcuts.caller_of(game, table_id, token, for_seat_id).actor(cached)
        except Problem as problem:
            raise error_for(problem, self._make_error) from None
        return SeatReader(cached, actor, self._parts.store)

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


def _refuse_webhooks() -> None:
    """One could be stored, and would never be delivered."""
    if request.url_rule and "/webhooks" in request.url_rule.rule:
        raise needs_a_server()
