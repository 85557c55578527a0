"""Whether an export is whole: its format, its checksum and the numbering of its events."""

import json
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from hashlib import sha256
from typing import Any

from theurgy_client.errors import TheurgyError
from theurgy_client.verifier.dice_stream import Json
from theurgy_client.verifier.roll_checks import SIDES

FORMAT_VERSIONS = (1, 2)

TIMES = (("at",), ("vote", "deadline"), ("intervention", "deadline"))
"""Where an event has times. Anywhere else, what looks like one is a player's text."""


def normalize_export(export: object) -> Json:
    """The export without the nulls, `3.0`s and time zones that a program may have saved it with."""
    document: Json = _normalize(export)
    if not isinstance(document, dict) or document.get("format") != "theurgy-export":
        raise TheurgyError("This is not a Theurgy export.")
    _require_known_format(document)
    events = document.get("events")
    if not (isinstance(events, list) and events and all(isinstance(e, dict) for e in events)):
        raise TheurgyError("This export has no list of events. Export the table again.")
    for event in events:
        _require_numbers(event, "version")
        for path in TIMES:
            _put_in_utc(event, *path)
    return document


def _require_known_format(document: Json) -> None:
    _require_numbers(document, "format_version", "version", "event_count")
    version, game = document.get("format_version"), document.get("game")
    if isinstance(version, int) and version > max(FORMAT_VERSIONS):
        raise TheurgyError(f"This export is of format {version}, a later one. Upgrade the client.")
    if version not in FORMAT_VERSIONS:
        raise TheurgyError("This export has no valid format_version. Export the table again.")
    if str(game) not in SIDES:
        raise TheurgyError(f"This export's game is {json.dumps(game)}, not {' or '.join(SIDES)}.")


def _require_numbers(holder: Json, *names: str) -> None:
    for name in names:
        if isinstance(value := holder.get(name), str):
            raise TheurgyError(
                f"This export has text where a number belongs: {name} is {json.dumps(value[:20])}. "
                "The program that saved it has changed it. Use the file that the service gave."
            )


def checksum(events: list[Json]) -> str:
    digest = sha256()
    for event in events:
        line = json.dumps(event, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
        digest.update(line.encode(errors="surrogatepass") + b"\n")
    return digest.hexdigest()


def integrity_faults(document: Json) -> Iterator[str]:
    events = document["events"]
    if checksum(events) != document.get("checksum"):
        yield "The checksum does not match: an event was changed after the export was made."
    if len(events) != document.get("event_count"):
        yield f"It should hold {document.get('event_count')} events, and holds {len(events)}."
    version, nth = 0, 0
    for event in events:
        same_version = version > 0 and event.get("version") == version
        version, nth = (version, nth + 1) if same_version else (version + 1, 0)
        if (event.get("id"), event.get("version")) != (f"{version}-{nth}", version):
            yield f"Event {event.get('id')} stands where {version}-{nth} should."
            return
    if version != document.get("version"):
        yield f"It should run to version {document.get('version')}, and runs to {version}."


def _put_in_utc(holder: Json, name: str, *below: str) -> None:
    value = holder.get(name)
    if below and isinstance(value, dict):
        _put_in_utc(value, *below)
    elif not below and isinstance(value, str):
        # What is no time stays as it is, and fails the checksum.
        with suppress(ValueError, OverflowError):
            if (at := datetime.fromisoformat(value.upper())).tzinfo:
                holder[name] = f"{at.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"


def _normalize(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _normalize(each) for name, each in value.items() if each is not None}
    if isinstance(value, list):
        return [_normalize(each) for each in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value
