"""Theurgy and the peer, running side by side and warmed up."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial

from bench.ours.server import THEURGY, theurgy_server
from bench.peer.server import peer
from bench.plan import TABLES, Plan

RoundRunner = Callable[[int, float], dict[str, float]]
"""One round, by clients and seconds."""


@contextmanager
def side_by_side(
    plan: Plan, peers: Iterable[str], batch: int = 1
) -> Iterator[dict[str, RoundRunner]]:
    with ExitStack() as stack:
        server = stack.enter_context(theurgy_server())
        state = server.tables(1)[0].state()
        runners: dict[str, RoundRunner] = {THEURGY: partial(server.run_round, batch=batch)}
        for name in () if plan.quick else peers:
            runners[name] = stack.enter_context(peer(name, state)).run_round
        for run_round in runners.values():
            run_round(TABLES, plan.warm_up_seconds)
        yield runners
