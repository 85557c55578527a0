"""Aims a fault at an action on its way, which at a slow pace it would seldom meet by chance."""

import re
import threading
import time
from functools import partial
from random import Random

from chaos.deployment import Deployment
from testbed.processes import eventually

_ACTION = re.compile(rb"/tables/([^/]+)/actions/")
_WAIT_SECONDS = 1.0
_LATEST_STRIKE_SECONDS = 0.01


class ActionsInFlight:
    def __init__(self, deployment: Deployment) -> None:
        self._sent: list[threading.Event] = []
        self._by_subject: dict[object, threading.Event] = {}
        self._table_id = ""
        for api, proxy in zip(deployment.apis, deployment.api_proxies, strict=True):
            self._sent.append(sent := threading.Event())
            self._by_subject |= dict.fromkeys((api, proxy, deployment.links[api]), sent)
            proxy.choose = partial(self._notice, sent)

    def await_one(self, subject: object, rng: Random) -> None:
        """It gives up soon, since the other fault may have stopped all play."""
        sent = self._by_subject.get(subject) or rng.choice(self._sent)
        sent.clear()
        sent.wait(_WAIT_SECONDS)
        time.sleep(rng.uniform(0, _LATEST_STRIKE_SECONDS))

    def latest_table_id(self) -> str:
        return str(eventually(lambda: self._table_id, 120))

    def _notice(self, sent: threading.Event, request: bytes) -> None:
        if found := _ACTION.search(request):
            self._table_id = found[1].decode()
            sent.set()
