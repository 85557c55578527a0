"""Speeches, and the audiences of secrets.

In format 1 whoever had the GM's powers read every secret, and amended words stayed in the log.
"""

from collections.abc import Iterator

from theurgy.migrations.documents import Json, Log

_AMENDMENTS = ("speech_corrected", "speech_withdrawn")


def upgrade(log: Log) -> Iterator[Json]:
    last_amended = {
        event["speech_id"]: entry["version"]
        for entry in log
        for event in entry["events"]
        if event["type"] in _AMENDMENTS
    }
    for entry in _with_readers_named(log):
        for event in entry["events"]:
            if "text" in event and entry["version"] < last_amended.get(event.get("speech_id"), 0):
                _erase(entry, event)
        yield entry


def _with_readers_named(log: Log) -> Iterator[Json]:
    """A whisper names the GM of its time. With no GM, every secret of a seat's names the host."""
    gm_id = host_id = None
    for entry in log:
        for event in entry["events"]:
            kind, audience = event["type"], event.get("audience")
            if kind == "host_changed" or (kind == "seat_joined" and host_id is None):
                host_id = event["seat"]["id"]
            if kind in ("seat_joined", "gm_changed") and event["seat"]["role"] == "gm":
                gm_id = event["seat"]["id"]
            if audience and (gm_id is None or "speech_id" in event):
                event["audience"] = list(dict.fromkeys([*audience, gm_id or host_id]))
        yield entry


def _erase(entry: Json, event: Json) -> None:
    words, reference = event["text"], entry.get("client_ref")
    if reference and (words in reference or reference in words):
        del entry["client_ref"]
    event["text"] = ""
