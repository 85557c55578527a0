import threading
from queue import SimpleQueue

from tests.support.processes import eventually
from theurgy.core.threads import ThreadPool


def test_a_job_that_blocks_delays_no_other():
    pool, gate, done = ThreadPool(), threading.Event(), SimpleQueue()
    for _ in range(3):
        pool.start(lambda: done.put(gate.wait()))
    pool.start(lambda: done.put("quick"))

    assert done.get(timeout=10) == "quick"
    gate.set()
    assert [done.get(timeout=10) for _ in range(3)] == [True] * 3
    eventually(lambda: pool._idle == 4)
    pool.end_idle_threads()


def test_a_thread_is_reused_until_it_is_ended():
    pool, own, counts = ThreadPool(), threading.local(), SimpleQueue()

    def count():
        own.jobs = getattr(own, "jobs", 0) + 1
        counts.put(own.jobs)

    def jobs_of_the_next_thread():
        pool.start(count)
        eventually(lambda: pool._idle)
        return counts.get()

    assert [jobs_of_the_next_thread() for _ in range(3)] == [1, 2, 3]
    pool.end_idle_threads()
    eventually(pool._jobs.empty)
    assert jobs_of_the_next_thread() == 1
    pool.end_idle_threads()
