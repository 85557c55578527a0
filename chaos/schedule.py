"""The order of the faults, and the moment at which each strikes."""

import threading
import time
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import cycle, islice
from random import Random

from chaos.deployment import Deployment
from chaos.faults import Fault

_AT_ONCE = 2
_GAP_SECONDS = 1.0
_TRIES = 20
_LATEST_STRIKE_SECONDS = 0.01


class ActionsInFlight:
    """Times a fault to an action on its way, which at a slow pace it would seldom meet."""

    def __init__(self, deployment: Deployment) -> None:
        self._sent = [threading.Event() for _ in deployment.apis]
        self._by_subject: dict[object, threading.Event] = {}
        for api, proxy, sent in zip(
            deployment.apis, deployment.api_proxies, self._sent, strict=True
        ):
            proxy.choose = partial(_notice_action, sent)
            self._by_subject |= dict.fromkeys((api, proxy, deployment.links[api]), sent)

    def await_one(self, subject: object, rng: Random) -> None:
        """It gives up soon, since the other fault may have stopped all play."""
        sent = self._by_subject.get(subject) or rng.choice(self._sent)
        sent.clear()
        sent.wait(_GAP_SECONDS)
        time.sleep(rng.uniform(0, _LATEST_STRIKE_SECONDS))


def _notice_action(sent: threading.Event, request: bytes) -> None:
    if b"/actions/" in request:
        sent.set()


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
