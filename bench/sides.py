"""Theurgy and the peer, running side by side and warmed up."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial

from bench.ours.server import THEURGY, theurgy
from bench.peer.server import peer
from bench.plan import TABLES, Plan

ActionContext = Callable[[int, float], dict[str, float]]
"""One round, by clients and seconds."""


@contextmanager
def sides(plan: Plan, peers: Iterable[str], batch: int = 1) -> Iterator[dict[str, ActionContext]]:
    with ExitStack() as stack:
        ours = stack.enter_context(theurgy())
        state = ours.tables(1)[0].state()
        plays: dict[str, ActionContext] = {THEURGY: partial(ours.play, batch=batch)}
        for name in () if plan.quick else peers:
            plays[name] = stack.enter_context(peer(name, state)).play
        for play in plays.values():
            play(TABLES, plan.warm_up_seconds)
        yield plays
