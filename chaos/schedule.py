"""The random order of the faults."""

import threading
import time
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice
from random import Random

from chaos.faults import Fault
from chaos.in_flight import ActionsInFlight

_AT_ONCE = 2
_GAP_SECONDS = 1.0
_TRIES = 20


def inject_faults(
    faults: Sequence[Fault],
    count: int,
    rng: Random,
    actions: ActionsInFlight,
    should_stop: Callable[[], bool],
) -> Counter[tuple[str, str]]:
    """Injects each kind as often, in shuffled order, two at a time. Gives how many of each."""
    kinds: dict[tuple[str, str], list[Fault]] = {}
    for fault in faults:
        kinds.setdefault((fault.target, fault.kind), []).append(fault)
    in_turn = cycle(rng.sample(list(kinds.values()), len(kinds)))
    schedule = [rng.choice(alike) for alike in islice(in_turn, count)]
    rng.shuffle(schedule)
    locks = {fault.subject: threading.Lock() for fault in faults}

    def inject(fault: Fault, own: Random) -> tuple[str, str] | None:
        with locks[fault.subject]:
            for _ in range(_TRIES):
                if should_stop():
                    break
                time.sleep(own.uniform(0, _GAP_SECONDS))
                actions.await_one(fault.subject, own)
                if fault.inject(own) is not False:
                    return fault.target, fault.kind
        return None

    with ThreadPoolExecutor(_AT_ONCE) as pool:
        return Counter(
            filter(None, pool.map(inject, schedule, [Random(rng.random()) for _ in schedule]))
        )
