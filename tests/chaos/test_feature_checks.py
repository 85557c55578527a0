"""Each check of a feature holds on a real table, and fails on a record that was tampered with."""

from contextlib import closing
from dataclasses import replace
from random import Random

import pytest

from chaos.checker import check
from chaos.feature_checks import check_features
from chaos.features import Features
from chaos.record import ClientRecord, Delivery, Request, Webhook
from chaos.stored import read
from chaos.webhook_receiver import WebhookReceiver
from testbed.processes import eventually
from theurgy.core import records
from theurgy.store.redis.connection import Connection
from theurgy_client.bots import Bots
from theurgy_client.client import Client


@pytest.fixture(scope="module")
def played(service):
    """The opening of a game of Divine Right, and then each feature."""
    with (
        Client(service.apis[0].url) as client,
        closing(WebhookReceiver()) as receiver,
        closing(Connection(service.redis.url)) as connection,
    ):
        bots = Bots.at_new_table(client, "divine-right", players=2)
        record = ClientRecord(bots.host.table_id, [seat.seat_id for seat in bots.seats])
        features = Features(client, bots.seats, record, Random(0))
        features.rename()
        features.add_webhooks(receiver)
        with bots.seats[1].live(
            on_change=lambda view: record.live_views.update({view["version"]: view})
        ) as live:
            while bots.host.brief_view()["phase"] == "setup":
                wait_for_deliveries(connection, record)
                move = bots.step()
                record.answers.append((move.seat.seat_id, move.answer["events"]))
            for use in features.all:
                use()
                live.wait_for_version(record.version, timeout=30)
            features.read_final_state()
        record.streams[record.seat_ids[1]] = list(bots.seats[1].events())
        stored = read(connection, record.table_id)
        forks = {table_id: read(connection, table_id) for table_id in record.forks}
        eventually(lambda: "webhook" not in kinds(record, stored, forks))
    return record, stored, forks


def wait_for_deliveries(connection, record):
    """A move that is made at once may never be sent."""
    stored = read(connection, record.table_id)
    eventually(lambda: all(each.kind != "webhook" for each in check_features(record, stored)))


def kinds(record, stored, forks):
    return {finding.kind for finding in check(record, stored, forks)}


@pytest.fixture
def broken(played):
    """The promises that fail once these parts of the record are replaced."""
    record, stored, forks = played
    return lambda **parts: kinds(replace(record, **parts), stored, forks)


@pytest.fixture
def record(played):
    return played[0]


def test_an_honest_record_passes_with_every_feature_in_it(record, broken):
    assert broken() == set()
    assert {each.feature for each in record.requests.values() if each.is_acknowledged} == {
        *("renames", "talk", "whispers", "free rolls", "corrections", "undos", "votes"),
        *("metadata writes", "added tokens", "clock advances"),
    }


def test_a_request_that_was_lost_or_applied_though_refused_is_found(record, broken):
    assert broken(requests={"Never sent": Request("talk", True)}) == {"requests"}
    for reference, request in record.requests.items():
        assert broken(requests={reference: request._replace(is_acknowledged=False)}) == {"requests"}


def test_a_request_that_was_applied_twice_is_found(played):
    record, stored, forks = played
    renamed = next(entry for entry in stored.log if entry.action == "rename-seat")
    again = records.replace(renamed, version=len(stored.log) + 1)

    found = kinds(replace(record, streams={}), replace(stored, log=[*stored.log, again]), forks)

    assert found == {"requests", "repeated"}


def test_a_whisper_that_reached_another_seat_is_found(played, broken):
    record, stored, _ = played
    as_the_gm = [event for events in stored.seen_by[record.seat_ids[0]] for event in events]

    assert broken(streams={record.seat_ids[1]: as_the_gm}) == {"secrets", "stream"}


def test_a_lost_correction_metadata_write_or_clock_advance_is_found(record, broken):
    assert {path.split("/")[0] for path in record.state} == {
        "theme",
        "metadata",
        "clock_offset_seconds",
    }
    for path, value in record.state.items():
        assert broken(state={path: value * 2}) == {"state"}
    for lost in ("characters/9/name", "gods/0/sphere"):
        assert broken(state={lost: "Text 1"}) == {"state"}


def test_an_undo_of_another_action_or_a_second_undo_is_found(record, broken):
    ((version, pinned),) = record.undos.items()

    assert broken(undos={version: pinned - 1}) == {"undo"}
    assert broken(undos={}) == {"undo"}


def test_a_lost_token_a_lost_revocation_and_a_token_added_twice_are_found(record, broken):
    assert {trial.is_revoked for trial in record.token_trials} == {True, False}
    for trial in record.token_trials:
        assert broken(token_trials=[trial._replace(has_worked=not trial.has_worked)]) == {"tokens"}
    assert broken(final_token_ids=[*record.final_token_ids, "token-99"]) == {"tokens"}


def test_a_stale_failed_or_untrue_summary_is_found(record, broken):
    summary = record.summaries[0]
    row = summary.row

    for wrong in (
        {**row, "version": summary.known_version - 1},
        {**row, "version": record.version + 1},
        {**row, "your_move": not row["your_move"]},
        {**row, "moves": [*row["moves"], {"action": "narrate"}]},
        {"error": {"code": "table_not_found"}},
    ):
        assert broken(summaries=[summary._replace(row=wrong)]) == {"summary"}


def test_a_webhook_may_repeat_a_message_only_under_its_id(record, broken):
    seat_id, webhook = max(record.webhooks.items(), key=lambda each: len(each[1].deliveries))
    first, second, *rest = sent = webhook.deliveries

    def with_deliveries(*deliveries):
        return broken(webhooks={seat_id: Webhook(webhook.after_version, list(deliveries))})

    assert with_deliveries(first, *sent) == set()
    assert with_deliveries(Delivery("msg_other", first.version), *sent) == {"webhook"}
    assert with_deliveries(second, *rest) == set()
    assert with_deliveries(second, first, *rest) == {"webhook"}


def test_a_move_that_is_still_awaited_must_be_sent(played, record, broken):
    seat_id = next(seat for seat in record.webhooks if played[1].waits[seat][-1])
    unsent = Webhook(record.webhooks[seat_id].after_version)
    assert broken(webhooks={seat_id: unsent}) == {"webhook"}


def test_a_patched_view_that_differs_or_stops_short_is_found(record, broken):
    views = record.live_views

    for fetched in (*record.fetched_views, record.final_view):
        wrong = {**fetched, "legal_actions": fetched["legal_actions"][1:]}
        assert broken(live_views={**views, fetched["version"]: wrong}) == {"live"}
    assert broken(live_views={v: view for v, view in views.items() if v < max(views)}) == {"live"}


def test_a_fork_that_is_gone_short_or_has_a_repeat_is_found(played):
    record, stored, _ = played
    whole, log = replace(record, forks={"fork": len(stored.log)}), stored.log

    assert kinds(whole, stored, {"fork": stored}) == set()
    for fork in (
        None,
        replace(stored, log=log[:-1]),
        replace(stored, log=[*log[:3], *log[2:]]),
        replace(stored, snapshot=records.replace(stored.snapshot, name="Saturday")),
    ):
        assert kinds(whole, stored, {"fork": fork}) == {"fork"}


def test_a_fork_may_gain_a_deadline_and_no_seats_action(played):
    record, stored, _ = played
    advanced = next(entry.version for entry in stored.log if entry.action == "advance-clock")

    assert stored.log[advanced:][0].action == "close-vote-on-deadline"
    assert kinds(replace(record, forks={"fork": advanced}), stored, {"fork": stored}) == set()
    assert kinds(replace(record, forks={"fork": advanced - 1}), stored, {"fork": stored}) == {
        "fork"
    }
