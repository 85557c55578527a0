"""Checks that nothing which `features` did was lost, repeated or shown wrongly."""

import json
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from jsonpointer import resolve_pointer

from chaos.promises import Finding
from chaos.record import ClientRecord, View
from chaos.stored import Stored


def check_features(record: ClientRecord, stored: Stored) -> Iterator[Finding]:
    yield from _check_requests(record, stored)
    yield from _check_secrets(record)
    yield from _check_undos(record, stored)
    yield from _check_tokens(record)
    yield from _check_summaries(record, stored)
    yield from _check_webhooks(record, stored)
    if record.final_view:
        yield from _check_state(record, record.final_view)
        yield from _check_live_views(record, record.final_view)


def _check_requests(record: ClientRecord, stored: Stored) -> Iterator[Finding]:
    logged = Counter(entry.client_ref for entry in stored.log if entry.seat_id)
    for reference, (feature, is_acknowledged) in record.requests.items():
        if logged[reference] != int(is_acknowledged):
            told = "acknowledged" if is_acknowledged else "refused"
            yield Finding(
                "requests", f"one of the {feature}, {told}, has {logged[reference]} entries"
            )


def _check_secrets(record: ClientRecord) -> Iterator[Finding]:
    streams = [record.streams.get(seat_id) for seat_id in record.seat_ids[1:2]]
    seen = json.dumps([streams, record.fetched_views, record.final_view])
    for text in record.secrets:
        if text in seen:
            yield Finding("secrets", f"the second seat saw '{text}'")


def _check_undos(record: ClientRecord, stored: Stored) -> Iterator[Finding]:
    undone = {e["version"]: e["undone"]["version"] for e in stored.of_type("action_undone")}
    if undone != record.undos:
        yield Finding("undo", f"the undos pinned {record.undos}, and took back {undone}")


def _check_tokens(record: ClientRecord) -> Iterator[Finding]:
    for token_id, is_revoked, has_worked in record.token_trials:
        if has_worked == is_revoked:
            yield Finding(
                "tokens", f"{token_id} {'worked once revoked' if is_revoked else 'failed'}"
            )
    if record.final_view and sorted(record.final_token_ids) != sorted(record.token_ids):
        yield Finding("tokens", f"{record.final_token_ids} are listed, and not {record.token_ids}")


def _check_summaries(record: ClientRecord, stored: Stored) -> Iterator[Finding]:
    for seat_id, known, row in record.summaries:
        if not known <= (version := row.get("version", 0)) <= len(stored.log):
            yield Finding("summary", f"{seat_id} knew of version {known}, and was given {row}")
            continue
        awaited = [wait.action for wait in stored.waits[seat_id][version]]
        if ([move["action"] for move in row["moves"]], row["your_move"]) != (awaited, any(awaited)):
            yield Finding("summary", f"{seat_id} was to make {awaited}, and was given {row}")


def _check_webhooks(record: ClientRecord, stored: Stored) -> Iterator[Finding]:
    """A message may come again with the same id, by which a receiver drops it.

    One for a wait that has ended may be left out. One for a wait that never ends must arrive.
    """
    for seat_id, webhook in record.webhooks.items():
        waits = [{(w.action, w.subject_id) for w in each} for each in stored.waits[seat_id]]
        begun = {
            version: after - before
            for version, (before, after) in enumerate(pairwise(waits), 1)
            if after - before and version > webhook.after_version
        }
        sent = [delivery.version for delivery in dict.fromkeys(list(webhook.deliveries))]
        due = [v for v, new in begun.items() if v in sent or new.intersection(*waits[v:])]
        if sent != due:
            yield Finding("webhook", f"{seat_id} was owed moves at {due}, and was sent {sent}")


def _check_state(record: ClientRecord, view: View) -> Iterator[Finding]:
    for path, expected in record.state.items():
        if (shown := resolve_pointer(view, f"/{path}", None)) != expected:
            yield Finding("state", f"{path} is {shown!r}, and was left as {expected!r}")


def _check_live_views(record: ClientRecord, final: View) -> Iterator[Finding]:
    """One patch may span versions, so only the final one must have been reached."""
    if final["version"] not in record.live_views:
        yield Finding("live", f"the patches never reached version {final['version']}")
    for fetched in (*record.fetched_views, final):
        live = record.live_views.get(fetched["version"], fetched)
        if parts := [name for name in {**live, **fetched} if live.get(name) != fetched.get(name)]:
            yield Finding("live", f"at version {fetched['version']} they differ in {parts}")
