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
from chaos.deployment import Deployment, has_ended
from chaos.faults import faults_of, inject_faults
from chaos.mutants import copy_service
from chaos.players import ClientRecord, Players
from testbed.processes import eventually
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
    grace_seconds: float = 600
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
    with ExitStack() as cleanup:
        deployment = Deployment(
            cleanup, folder, copy_service(folder, plan.without), clustered=plan.clustered
        )
        ports = [proxy.port for proxy in deployment.api_proxies]
        players = cleanup.enter_context(closing(Players(ports, plan.tables, plan.seed)))
        # Faults would pass the time to no purpose on a service that does not work at all.
        eventually(lambda: players.records or players.errors, 120)
        faults = [
            f for f in faults_of(deployment) if not plan.only or (f.target, f.kind) in plan.only
        ]
        injected = inject_faults(faults, plan.faults, Random(plan.seed), players.has_stopped)
        give_up_at = time.monotonic() + plan.grace_seconds
        players.finish_games(plan.grace_seconds)

        outcome = Outcome(injected, players.tries)
        ended = [f"see {process.log}" for process in deployment.processes if has_ended(process)]
        outcome.findings += [Finding("stopped", why) for why in (*players.errors, *ended)]
        connection = cleanup.enter_context(closing(Connection(deployment.store_url)))
        unclaimed = set(TableStore(connection).table_ids()) - {
            record.table_id for record in players.records
        }
        outcome.findings += [
            Finding("repeated", f"no one was told of table {t}") for t in unclaimed
        ]
        for record in players.records:
            stored = checker.read(connection, record.table_id)
            if stored:
                _await_streams(record, stored, 0 if outcome.findings else give_up_at)
                outcome.checked += _tally(record, stored)
            for kind, detail in checker.check(record, stored):
                outcome.findings.append(Finding(kind, f"table {record.table_id}: {detail}"))
        return outcome


def _await_streams(record: ClientRecord, stored: Stored, give_up_at: float) -> None:
    events = sum(len(entry.events) for entry in stored.log)
    while time.monotonic() < give_up_at and any(len(s) < events for s in record.streams.values()):
        time.sleep(0.05)


def _tally(record: ClientRecord, stored: Stored) -> Counter[str]:
    return Counter(
        {
            f"tables of {stored.rulebook.game.title}": 1,
            "acknowledged actions": len(record.answers),
            "stories paid": len(stored.of_type("payout_paid")),
            "Moments paid": len(stored.of_type("moment_paid")),
            "snapshots taken in play": int(stored.snapshot.version > 1),
            "streams": len(record.streams),
            "streamed events": sum(map(len, record.streams.values())),
        }
    )
