"""Gives each webhook's turn a thread, so that the queue never waits for a receiver."""

import logging
import resource
import threading
import time
from contextlib import suppress

from theurgy.core.problems import Problem
from theurgy.webhooks.sender import Sender

log = logging.getLogger(__name__)

_MOST_AT_ONCE = 2_000
_FILES_FOR_ALL_ELSE = 200


class DeliveryPool:
    def __init__(self, sender: Sender) -> None:
        self._sender = sender
        self._most = _room()
        self._out: dict[tuple[str, str], threading.Thread] = {}

    def dispatch(self, table_id: str, key: str) -> None:
        """The job of the webhooks' queue. One that is passed over is still in the outbox."""
        self._out = {name: thread for name, thread in self._out.items() if thread.is_alive()}
        if (table_id, key) in self._out or len(self._out) >= self._most:
            return
        # However many receivers are dead, half of the threads are left for those that answer.
        if len(self._out) >= self._most // 2 and self._sender.is_failing(table_id, key):
            return
        thread = threading.Thread(target=self._run, args=(table_id, key), daemon=True)
        thread.start()
        self._out[table_id, key] = thread

    def wait(self) -> None:
        """For the attempts in flight. One whose look-up outlasts its lease sends nothing."""
        give_up_at = time.monotonic() + self._sender.lease_seconds
        for thread in self._out.values():
            thread.join(max(0, give_up_at - time.monotonic()))

    def _run(self, table_id: str, key: str) -> None:
        try:
            self._sender.take_turn(table_id, key)
        except Problem as problem:
            log.warning("Errand %s %s is put off: %s", table_id, key, problem.code)
        except Exception:
            log.exception("Errand %s %s failed", table_id, key)


def _room() -> int:
    """Each attempt is an open file, and they must never leave a payout without one."""
    wanted = _MOST_AT_ONCE + _FILES_FOR_ALL_ELSE
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= soft < wanted:
        with suppress(ValueError, OSError):
            raised = hard if 0 <= hard < wanted else wanted
            resource.setrlimit(resource.RLIMIT_NOFILE, (raised, hard))
            soft = raised
        return max(soft - _FILES_FOR_ALL_ELSE, 2)
    return _MOST_AT_ONCE
