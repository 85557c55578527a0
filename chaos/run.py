"""One run, from starting the processes to the checker's findings."""

import time
from collections import Counter
from collections.abc import Sequence
from contextlib import AbstractContextManager, ExitStack, closing, nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import Any

from chaos.checker import check
from chaos.deployment import Deployment, has_ended
from chaos.faults import faults_of
from chaos.in_flight import ActionsInFlight
from chaos.plan import Plan
from chaos.players import Players
from chaos.promises import Finding
from chaos.record import ClientRecord
from chaos.replicated_faults import replicated_faults
from chaos.schedule import inject_faults
from chaos.stored import Stored, read
from chaos.webhook_receiver import WebhookReceiver
from testbed.processes import eventually
from theurgy.store.redis.connection import Connection
from theurgy.store.tables import TableStore

_DELIVERED_LATER = {"stream", "live", "webhook"}
"""The findings that waiting may clear."""


@dataclass
class Outcome:
    faults: Counter[tuple[str, str]] = field(default_factory=Counter)
    tries: Counter[str] = field(default_factory=Counter)
    """Requests, by the status of their answers."""
    checked: Counter[str] = field(default_factory=Counter)
    findings: list[Finding] = field(default_factory=list)


def run(plan: Plan, folder: Path, starting: AbstractContextManager[Any] | None = None) -> Outcome:
    """`starting` is a lock to hold while the processes start."""
    with ExitStack() as cleanup:
        with starting or nullcontext():
            deployment = Deployment(cleanup, folder, plan)
        receiver = cleanup.enter_context(closing(WebhookReceiver()))
        ports = [proxy.port for proxy in deployment.api_proxies]
        players = cleanup.enter_context(closing(Players(ports, receiver, plan)))
        # Faults would pass the time to no purpose on a service that does not work at all.
        eventually(lambda: players.records or players.errors, 120)
        actions, rng = ActionsInFlight(deployment), Random(plan.seed)
        faults = [*faults_of(deployment), *replicated_faults(deployment, actions)]
        if plan.only:
            faults = [fault for fault in faults if (fault.target, fault.kind) in plan.only]
        injected = inject_faults(faults, plan.faults, rng, actions, players.has_stopped)
        give_up_at = time.monotonic() + plan.grace_seconds
        players.finish_games(plan.grace_seconds)

        outcome = Outcome(injected, players.tries)
        outcome.checked[f"faults on {plan.store}"] = injected.total()
        ended = [f"see {process.log}" for process in deployment.processes if has_ended(process)]
        outcome.findings += [Finding("stopped", why) for why in (*players.errors, *ended)]
        connection = cleanup.enter_context(closing(Connection(deployment.store_url)))
        _check_tables(connection, players.records, outcome, give_up_at)
        if outcome.findings:
            deployment.keep_data()
        return outcome


def _check_tables(
    connection: Connection, records: Sequence[ClientRecord], outcome: Outcome, give_up_at: float
) -> None:
    claimed = {table_id for record in records for table_id in (record.table_id, *record.forks)}
    for table_id in set(TableStore(connection).table_ids()) - claimed:
        outcome.findings.append(Finding("repeated", f"no one was told of table {table_id}"))
    for record in records:
        forks = {table_id: read(connection, table_id) for table_id in record.forks}
        while True:
            stored = read(connection, record.table_id)
            findings = list(check(record, stored, forks))
            may_clear = findings and all(each.kind in _DELIVERED_LATER for each in findings)
            if not may_clear or outcome.findings or time.monotonic() > give_up_at:
                break
            time.sleep(0.5)
        if stored:
            outcome.checked += _tally(record, stored)
        outcome.findings += [Finding(k, f"table {record.table_id}: {why}") for k, why in findings]


def _tally(record: ClientRecord, stored: Stored) -> Counter[str]:
    deliveries = [each for webhook in record.webhooks.values() for each in webhook.deliveries]
    messages = sum(len(set(webhook.deliveries)) for webhook in record.webhooks.values())
    views = [view for view in (*record.fetched_views, record.final_view) if view]
    used = Counter(
        feature if is_acknowledged else f"{feature}, refused"
        for feature, is_acknowledged in record.requests.values()
    )
    return used + Counter(
        {
            f"tables of {stored.rulebook.game.title}": 1,
            "acknowledged actions": len(record.answers),
            "stories paid": len(stored.of_type("payout_paid")),
            "Moments paid": len(stored.of_type("moment_paid")),
            "deadlines passed": sum("deadline" in entry.action for entry in stored.log),
            "snapshots taken in play": int(stored.snapshot.version > 1),
            "streams": len(record.streams),
            "streamed events": sum(map(len, record.streams.values())),
            "revoked tokens": len({t.token_id for t in record.token_trials if t.is_revoked}),
            "summaries": len(record.summaries),
            "webhook messages": messages,
            "webhook messages sent again": len(deliveries) - messages,
            "patched views": sum(view["version"] in record.live_views for view in views),
            "forks": len(record.forks),
        }
    )
