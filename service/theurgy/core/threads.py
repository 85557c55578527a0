"""Threads and locks that are cheap under gevent, and that also work without it."""

import _thread
import queue
import threading
from collections.abc import Callable

from gevent import monkey

Job = Callable[[], None]

native_lock: Callable[[], threading.Lock] = monkey.get_original("threading", "Lock")
"""Cheaper than gevent's lock. Held over I/O, a sleep or a queue's `put`, it can hang a process."""


class ThreadPool:
    """Starts each job at once, on an idle thread if there is one.

    Each new greenlet maps and unmaps a stack, which costs about as much as deciding a roll.
    """

    def __init__(self) -> None:
        self._jobs = queue.SimpleQueue[Job | None]()
        self._idle = 0
        self._lock = native_lock()

    def start(self, job: Job) -> None:
        with self._lock:
            if self._idle:
                self._idle -= 1
            else:
                # Under gevent this is a bare greenlet. `Thread.start` would wait for it to run.
                _thread.start_new_thread(self._work, ())
        self._jobs.put(job)

    def end_idle_threads(self) -> None:
        with self._lock:
            idle, self._idle = self._idle, 0
        for _ in range(idle):
            self._jobs.put(None)

    def _work(self) -> None:
        while job := self._jobs.get():
            job()
            with self._lock:
                self._idle += 1
