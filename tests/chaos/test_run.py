"""Short chaos runs, and proof that the checker can fail."""

import pytest

from chaos.run import Plan, run

pytestmark = pytest.mark.slow

LOST_ANSWERS = [("API", "lose a reply")]


def test_every_promise_holds_through_one_fault_of_each_kind(tmp_path):
    outcome = run(Plan(tables=4, faults=13), tmp_path)

    assert outcome.findings == []
    assert len(outcome.faults) == 13
    assert outcome.checked["tables of Divine Right"]
    assert outcome.checked["tables of Enemy Gods"]


def test_every_promise_holds_through_a_failover_and_a_slot_migration(tmp_path):
    kinds = [("cluster", "failover by pause"), ("cluster", "slot migration")]

    outcome = run(Plan(tables=2, faults=2, clustered=True, only=kinds), tmp_path)

    assert outcome.findings == []
    assert outcome.faults.keys() == set(kinds)


@pytest.mark.parametrize(
    ("safeguard", "broken"), [("version-check", "replay"), ("idempotency-check", "repeated")]
)
def test_the_checker_finds_a_missing_safeguard(tmp_path, safeguard, broken):
    plan = Plan(tables=4, faults=8, only=LOST_ANSWERS, grace_seconds=1, without=safeguard)

    outcome = run(plan, tmp_path)

    assert broken in {finding.kind for finding in outcome.findings}
