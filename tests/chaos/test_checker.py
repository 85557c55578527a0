"""Each of the chaos checker's checks fails on a record that has been tampered with."""

from contextlib import closing
from dataclasses import replace

import pytest

from chaos import checker
from chaos.record import ClientRecord
from chaos.stored import read
from tests.support.stories import with_a_moment
from theurgy.core import records
from theurgy.store.redis.connection import Connection


@pytest.fixture
def story(service, http):
    host = with_a_moment(http)
    host.paid(host.act("end-story")["payout_id"])
    events = host.events()
    versions = sorted({event["version"] for event in events if "seat_id" in event} - {1})
    answers = [(host.id, [e for e in events if e["version"] == each]) for each in versions]
    with closing(Connection(service.redis.url)) as connection:
        stored = read(connection, host.table_id)
    return ClientRecord(host.table_id, [host.id], answers, {host.id: events}), stored


def kinds(record, stored):
    return {finding.kind for finding in checker.check(record, stored, {})}


def test_a_record_fails_in_just_the_ways_that_it_was_changed(story):
    record, stored = story
    ((seat_id, events),) = record.streams.items()
    paid_again = records.replace(stored.log[-1], version=len(stored.log) + 1)
    unwatched = replace(record, streams={})

    assert kinds(record, stored) == set()
    assert kinds(record, None) == {"missing"}
    assert kinds(unwatched, replace(stored, log=stored.log[:-2])) == {"missing"}
    assert kinds(replace(record, answers=record.answers[1:]), stored) == {"repeated"}
    assert kinds(unwatched, replace(stored, log=stored.log[:-1])) == {"payout"}
    assert kinds(unwatched, replace(stored, log=[*stored.log, paid_again])) == {"payout", "replay"}
    renamed = records.replace(stored.snapshot, name="Saturday")
    assert kinds(record, replace(stored, snapshot=renamed)) == {"replay"}
    for seen in (events[:-1], events[:2] + events[3:], events[:3] + events[2:]):
        assert kinds(replace(record, streams={seat_id: seen}), stored) == {"stream"}
