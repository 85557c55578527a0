"""One run, from starting the processes to the checker's findings."""

import time
from collections import Counter
from collections.abc import Collection
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from chaos import checker
from chaos.checker import Finding, Stored
from chaos.faults import deal, faults_of
from chaos.mutants import copy_service
from chaos.playing import ActionContext, Told
from chaos.rig import Rig, has_ended
from tests.support.processes import eventually
from theurgy.store.connection import Connection
from theurgy.store.tables import TableStore


@dataclass(frozen=True)
class Plan:
    tables: int = 50
    faults: int = 210
    clustered: bool = False
    seed: int = 0
    only: Collection[tuple[str, str]] = ()
    """Targets and kinds of fault to keep to."""
    patience: float = 600
    """Seconds, after the last fault, for the games to end and the streams to catch up."""
    without: str | None = None
    """One of `MUTATIONS`."""


@dataclass
class Outcome:
    faults: Counter[tuple[str, str]]
    tries: Counter[str]
    """Requests, by the status of their answers."""
    checked: Counter[str] = field(default_factory=Counter)
    findings: list[Finding] = field(default_factory=list)


def run(plan: Plan, folder: Path) -> Outcome:
    with ExitStack() as held:
        rig = Rig(held, folder, copy_service(folder, plan.without), clustered=plan.clustered)
        ports = [link.port for link in rig.api_links]
        play = held.enter_context(closing(ActionContext(ports, plan.tables, plan.seed)))
        # Faults would pass the time to no purpose on a service that does not work at all.
        eventually(lambda: play.told or play.errors, 120)
        faults = [f for f in faults_of(rig) if not plan.only or (f.target, f.kind) in plan.only]
        dealt = deal(faults, plan.faults, Random(plan.seed), play.has_stopped)
        give_up_at = time.monotonic() + plan.patience
        play.finish_games(plan.patience)

        outcome = Outcome(dealt, play.tries)
        ended = [f"see {process.log}" for process in rig.processes if has_ended(process)]
        outcome.findings += [Finding("stopped", why) for why in (*play.errors, *ended)]
        connection = held.enter_context(closing(Connection(rig.store_url)))
        strays = set(TableStore(connection).table_ids()) - {told.table_id for told in play.told}
        outcome.findings += [Finding("repeated", f"no one was told of table {t}") for t in strays]
        for told in play.told:
            stored = checker.read(connection, told.table_id)
            if stored:
                _await_streams(told, stored, 0 if outcome.findings else give_up_at)
                outcome.checked += _tally(told, stored)
            for kind, detail in checker.check(told, stored):
                outcome.findings.append(Finding(kind, f"table {told.table_id}: {detail}"))
        return outcome


def _await_streams(told: Told, stored: Stored, give_up_at: float) -> None:
    events = sum(len(entry.events) for entry in stored.log)
    while time.monotonic() < give_up_at and any(len(s) < events for s in told.streams.values()):
        time.sleep(0.05)


def _tally(told: Told, stored: Stored) -> Counter[str]:
    return Counter(
        {
            f"tables of {stored.rulebook.game.title}": 1,
            "acknowledged actions": len(told.answers),
            "stories paid": len(stored.of_type("payout_paid")),
            "Moments paid": len(stored.of_type("moment_paid")),
            "snapshots taken in play": int(stored.snapshot.version > 1),
            "streams": len(told.streams),
            "streamed events": sum(map(len, told.streams.values())),
        }
    )
