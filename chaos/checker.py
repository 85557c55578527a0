"""Compares what the clients received with what is in Redis."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import groupby

from chaos.feature_checks import check_features
from chaos.promises import Finding, Kind
from chaos.record import ClientRecord
from chaos.stored import Stored
from theurgy.core.problems import Problem
from theurgy.tables.actions.seats import Join
from theurgy.tables.model.evolve import evolve


def check(
    record: ClientRecord, stored: Stored | None, forks: Mapping[str, Stored | None]
) -> Iterator[Finding]:
    if stored is None:
        yield Finding("missing", "it is gone")
        return
    yield from _check_answers(record, stored)
    yield from _check_payouts(stored)
    yield from (replay := list(_check_replay(stored)))
    yield from _check_streams(record, stored)
    for fork_id, version in record.forks.items():
        yield from _check_fork(stored, forks[fork_id], version)
    # These replay the log too, for each seat.
    if not replay and stored.seen_by.keys() >= set(record.seat_ids):
        yield from check_features(record, stored)


def _check_answers(record: ClientRecord, stored: Stored) -> Iterator[Finding]:
    """Every client retried until it had an answer, so answers and entries must pair off."""
    seen = {seat_id: stored.seen_by.get(seat_id, []) for seat_id in record.seat_ids}
    claimed = set()
    for seat_id, answer in record.answers:
        # The answer to `advance-clock` also has the versions of the deadlines that it passed.
        for version, events in groupby(stored.as_amended(answer), lambda event: event["version"]):
            if version in claimed or seen[seat_id][version - 1 : version] != [list(events)]:
                yield Finding("missing", f"version {version} is not what {seat_id} was told")
            claimed.add(version)
    for version, entry in enumerate(stored.log[1:], 2):
        if version not in claimed and entry.seat_id and entry.action != Join.action:
            yield Finding("repeated", f"no client was told of {entry.action} at version {version}")
    seated = [seat.id for seat in stored.roster.seats]
    if seated != record.seat_ids:
        kind: Kind = "repeated" if len(seated) > len(record.seat_ids) else "missing"
        yield Finding(kind, f"the seats are {seated}, and {record.seat_ids} were given out")


def _check_payouts(stored: Stored) -> Iterator[Finding]:
    stories = [story for story in stored.of_type("story_ended") if story["moment_ids"]]
    owed = Counter(moment_id for story in stories for moment_id in story["moment_ids"])
    paid = Counter(event["moment_id"] for event in stored.of_type("moment_paid"))
    closed = [event["payout_id"] for event in stored.of_type("payout_paid")]
    if paid != dict.fromkeys(owed, 1) or closed != [story["payout_id"] for story in stories]:
        yield Finding("payout", f"{list(owed)} were owed, and {dict(paid)} were paid in {closed}")


def _check_replay(stored: Stored) -> Iterator[Finding]:
    game, table, matched = stored.rulebook.game, stored.rulebook.blank, False
    for version, entry in enumerate(stored.log, 1):
        if entry.version != version:
            yield Finding("replay", f"entry {version} of the log has version {entry.version}")
            return
        try:
            table = evolve(game, table, entry)
        except (LookupError, ValueError, Problem) as error:
            yield Finding("replay", f"version {version} cannot follow the one before: {error!r}")
            return
        matched = matched or table == stored.snapshot
    if not matched:
        yield Finding("replay", f"the log does not give snapshot {stored.snapshot.version}")
    for fault in game.audit(table.game, table.roster):
        yield Finding("replay", f"the rules do not allow its state: {fault}")


def _check_fork(original: Stored, fork: Stored | None, version: int) -> Iterator[Finding]:
    if fork is None:
        yield Finding("fork", f"its fork at version {version} is gone")
        return
    copied = [original.as_amended(events) for events in fork.seen_by[None][:version]]
    wanted = original.seen_by[None][:version]
    faults = [finding.detail for finding in _check_replay(fork)]
    # A seeded fork adds events of its own to the last entry that it copies.
    if [*copied[:-1], copied[-1][: len(wanted[-1])]] != wanted:
        faults.append("its log differs")
    # No one plays there, but a worker may pay a story or enforce a deadline.
    faults += [f"it gained {entry.action}" for entry in fork.log[version:] if entry.seat_id]
    for fault in faults:
        yield Finding("fork", f"in its fork at version {version}, {fault}")


def _check_streams(record: ClientRecord, stored: Stored) -> Iterator[Finding]:
    for seat_id, streamed in record.streams.items():
        logged = [event for events in stored.seen_by.get(seat_id, []) for event in events]
        if stored.as_amended(streamed) != logged:
            counts = f"{len(streamed)} events, which are not its log's {len(logged)}"
            yield Finding("stream", f"{seat_id} saw {counts}")
