"""Short chaos runs, and proof that the checker can fail."""

import pytest

from chaos.plan import Plan
from chaos.run import run
from chaos.stacks import run_stacks

pytestmark = pytest.mark.slow

LOST_ANSWERS = [("API", "lose a reply")]
PARTITIONS = [("cluster", "primary cut off silently")]
PLANNED = [("Sentinel", "planned failover")]


def test_every_promise_holds_through_one_fault_of_each_kind(tmp_path):
    outcome = run(Plan(tables=4, faults=20, pace=20), tmp_path)

    assert outcome.findings == []
    assert len(outcome.faults) == 20
    assert outcome.checked["tables of Divine Right"]
    assert outcome.checked["tables of Enemy Gods"]


def test_every_promise_holds_through_a_failover_a_partition_and_a_slot_migration(tmp_path):
    kinds = [("cluster", "failover by pause"), ("cluster", "slot migration"), *PARTITIONS]

    outcome = run(Plan(tables=2, faults=3, store="cluster", only=kinds), tmp_path)

    assert outcome.findings == []
    assert outcome.faults.keys() == set(kinds)


# With no version check the tables soon break, and a fault then waits long for an action to strike.
@pytest.mark.parametrize(
    ("safeguard", "faults", "broken"),
    [("version-check", 1, "replay"), ("idempotency-check", 8, "repeated")],
)
def test_the_checker_finds_a_missing_safeguard(tmp_path, safeguard, faults, broken):
    plan = Plan(tables=4, faults=faults, only=LOST_ANSWERS, grace_seconds=1, without=safeguard)

    outcome = run(plan, tmp_path)

    assert broken in {finding.kind for finding in outcome.findings}


def test_every_promise_holds_through_planned_and_unplanned_failovers_by_sentinel(tmp_path):
    kinds = [*PLANNED, ("Sentinel", "failover by kill -9")]

    outcome = run(Plan(tables=2, faults=2, store="sentinel", only=kinds), tmp_path)

    assert outcome.findings == []
    assert outcome.faults.keys() == set(kinds)


@pytest.mark.parametrize(("store", "kinds"), [("cluster", PARTITIONS), ("sentinel", PLANNED)])
def test_a_failover_loses_writes_that_did_not_wait_for_a_replica(tmp_path, store, kinds):
    plan = Plan(2, 2, store, only=kinds, grace_seconds=1, without="replica-wait")

    outcome = run(plan, tmp_path)

    assert "missing" in {finding.kind for finding in outcome.findings}


def test_the_total_has_the_findings_of_each_stack(tmp_path):
    plan = Plan(tables=2, faults=5, only=LOST_ANSWERS, grace_seconds=1, without="idempotency-check")

    outcome = run_stacks(plan, 2, tmp_path)

    assert {finding.detail.split(":")[0] for finding in outcome.findings} == {"seed-0", "seed-1"}
