"""Threads and locks that are cheap under gevent, and that also work without it."""

import _thread
import threading
from collections.abc import Callable

from gevent import monkey

from theurgy.core.mailbox import Mailbox

Job = Callable[[], None]

native_lock: Callable[[], threading.Lock] = monkey.get_original("threading", "Lock")
"""Cheaper than gevent's lock. Never hold one over I/O or a sleep: that would stop the process."""


class ThreadPool:
    """Starts each job at once, on an idle thread if there is one.

    Each new greenlet maps and unmaps a stack, which costs about as much as deciding a roll.
    """

    def __init__(self) -> None:
        self._idle: list[Mailbox[Job | None]] = []

    def start(self, job: Job) -> None:
        if not self._hand_over(job):
            # Under gevent this is a bare greenlet. `Thread.start` would wait for it to run.
            _thread.start_new_thread(self._work, (job,))

    def end_idle_threads(self) -> None:
        while self._hand_over(None):
            pass

    def _hand_over(self, job: Job | None) -> bool:
        try:
            self._idle.pop().put(job)
        except IndexError:
            return False
        return True

    def _work(self, job: Job | None) -> None:
        mailbox = Mailbox[Job | None]()
        while job:
            job()
            self._idle.append(mailbox)
            (job,) = mailbox.take()
