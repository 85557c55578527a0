"""Sends each webhook's events on a thread, so that the queue never waits for a receiver."""

import logging
import threading
import time
from contextlib import suppress
from resource import RLIMIT_NOFILE, getrlimit, setrlimit

from theurgy.core.problems import Problem
from theurgy.webhooks.sender import Sender

log = logging.getLogger(__name__)

_MAX_THREADS = 2_000
_RESERVED_FILES = 200


class DeliveryPool:
    def __init__(self, sender: Sender) -> None:
        self._sender = sender
        self._capacity = _capacity()
        self._threads: dict[tuple[str, str], threading.Thread] = {}

    def dispatch(self, table_id: str, key: str) -> None:
        """The webhook queue's handler. A job that it skips is still in the outbox."""
        self._threads = {job: thread for job, thread in self._threads.items() if thread.is_alive()}
        if (table_id, key) in self._threads or len(self._threads) >= self._capacity:
            return
        # However many receivers are dead, half of the threads are left for those that answer.
        if len(self._threads) >= self._capacity // 2 and self._sender.is_failing(table_id, key):
            return
        thread = threading.Thread(target=self._run, args=(table_id, key), daemon=True)
        thread.start()
        self._threads[table_id, key] = thread

    def wait(self) -> None:
        """Wait for the attempts in flight. One whose look-up outlasts its lease sends nothing."""
        give_up_at = time.monotonic() + self._sender.lease_seconds
        for thread in self._threads.values():
            thread.join(max(0, give_up_at - time.monotonic()))

    def _run(self, table_id: str, key: str) -> None:
        try:
            self._sender.send_pending(table_id, key)
        except Problem as problem:
            log.warning("Job %s %s will be retried: %s", table_id, key, problem.code)
        except Exception:
            log.exception("Job %s %s failed", table_id, key)


def _capacity() -> int:
    """Each thread holds a file descriptor, and some must remain for the rest of the worker."""
    wanted = _MAX_THREADS + _RESERVED_FILES
    soft, hard = getrlimit(RLIMIT_NOFILE)
    if 0 <= soft < wanted:
        with suppress(ValueError, OSError):
            setrlimit(RLIMIT_NOFILE, (hard if 0 <= hard < wanted else wanted, hard))
        return max(getrlimit(RLIMIT_NOFILE)[0] - _RESERVED_FILES, 2)
    return _MAX_THREADS
