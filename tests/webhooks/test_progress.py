"""Back-off, and when a webhook is given up."""

from datetime import UTC, datetime, timedelta

from theurgy.tables.read.event_feed import Cursor
from theurgy.webhooks.progress import AttemptResult, Progress

START = datetime(2027, 1, 1, tzinfo=UTC)
EVENT = Cursor(2, 0)
FAILED = AttemptResult("failed", 500, "The receiver answered 500.")


def test_pauses_double_up_to_an_hour_and_three_days_of_failure_disable():
    progress, at, pauses = Progress(), START, []
    while not (progress := progress.after("msg", EVENT, FAILED, at)).disabled:
        pauses.append(progress.pause(FAILED))
        at += timedelta(seconds=pauses[-1])

    for nth, pause in enumerate(pauses):
        assert 0.75 <= pause / min(2**nth, 3600) <= 1
    assert timedelta(days=3) <= at - START <= timedelta(days=3, hours=1)
    assert progress.sent is None
    assert len(progress.recent) == 20
    assert progress.recent[0].attempt == len(pauses) + 1


def test_a_success_starts_the_count_and_the_three_days_afresh():
    progress = Progress().after("msg", EVENT, FAILED, START)
    progress = progress.after("msg", EVENT, AttemptResult("delivered", 204), START)
    assert progress.pause(AttemptResult("delivered", 204)) == 0

    progress = progress.after("next", Cursor(3, 0), FAILED, START + timedelta(days=9))

    assert (progress.sent, progress.failures, progress.disabled) == (EVENT, 1, None)


def test_a_receiver_can_lengthen_a_pause_up_to_an_hour():
    progress = Progress().after("msg", EVENT, FAILED, START)
    assert progress.pause(FAILED._replace(retry_after=90)) == 90
    assert progress.pause(FAILED._replace(retry_after=10**9)) == 3600
    assert progress.pause(FAILED._replace(retry_after=-5)) >= 0.75


def test_a_quota_that_others_use_up_never_disables():
    progress = Progress()
    for day in range(9):
        at = START + timedelta(days=day)
        progress = progress.after("msg", EVENT, FAILED._replace(is_over_quota=True), at)
    assert (progress.failures, progress.disabled) == (9, None)
