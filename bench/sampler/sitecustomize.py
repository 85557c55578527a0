"""On PYTHONPATH, it makes each gunicorn worker record its stack after every 4 ms of CPU time.

The timer counts user and system time, so waiting for a socket or for a core adds no sample.
"""

import os
import signal
import sys
import time
import traceback
from types import FrameType


def _start() -> None:
    if "gunicorn.arbiter" not in sys.modules:
        return
    output = os.open(os.environ["BENCH_SAMPLES"], os.O_WRONLY | os.O_APPEND | os.O_CREAT)

    def sample(_: int, frame: FrameType | None) -> None:
        codes = (each.f_code for each, _ in traceback.walk_stack(frame))
        stack = "\t".join(f"{code.co_filename}:{code.co_name}" for code in codes)
        os.write(output, f"{time.monotonic()}\t{stack}\n".encode())

    signal.signal(signal.SIGPROF, sample)
    signal.setitimer(signal.ITIMER_PROF, 0.004, 0.004)


os.register_at_fork(after_in_child=_start)
