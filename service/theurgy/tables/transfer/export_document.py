"""Parsing an export into its head and its events, which stay encoded until they are read."""

import json
import time
from typing import Any

import msgspec

from theurgy.core.problems import BadField, Malformed
from theurgy.core.records import Record
from theurgy.migrations import FORMAT
from theurgy.tables.transfer.export_table import FORMAT_NAME, ExportHead

_BYTES_PARSED_IN_A_SECOND = 500_000_000


class _Format(Record):
    format: str
    format_version: int


class _Versioned(Record, gc=False):
    version: int


class _Outline(ExportHead):
    events: list[_Versioned]
    event_count: int
    checksum: str


class Document(ExportHead):
    events: list[msgspec.Raw]
    event_count: int
    checksum: str


class _TextOnly(json.JSONDecoder):
    """Makes `json.loads` detect the encoding and stop there.

    Parsing into dicts and lists would take many times the export's size.
    """

    def decode(self, s: str, *_: Any, **__: Any) -> str:
        return s


def as_text(data: bytes) -> str:
    _let_others_run(len(data))
    try:
        text: str = json.loads(data, cls=_TextOnly)
    except UnicodeError as error:
        raise _not_json(error) from None
    return text


def parse_export(text: str) -> Document:
    # Decoding the outline first refuses a huge list of junk before any object is made for it.
    try:
        _check_format(_decode(text, _Outline))
    except BadField:
        _check_format(_decode(text, _Format))  # A newer format may have other fields.
        raise
    document: Document = _decode(text, Document)
    return document


def damaged(field: str, detail: str) -> BadField:
    return BadField(field, f"{detail} Export the table again.", code="damaged_export")


def _let_others_run(size: int) -> None:
    """Under gevent, other requests run only when this one sleeps or waits."""
    time.sleep(size / _BYTES_PARSED_IN_A_SECOND / 2)


def _decode(data: str, record: type[Any]) -> Any:
    _let_others_run(len(data))
    try:
        return msgspec.json.decode(data, type=record, strict=False)
    except msgspec.ValidationError as error:
        field = str(error).partition(" - at `$")[2].strip(".`") or "body"
        raise damaged(field, f"This is not a whole export. {error}.") from None
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise _not_json(error) from None


def _not_json(error: Exception) -> Malformed:
    cause = "it is nested too deeply" if isinstance(error, RecursionError) else error
    detail = f"The export is not JSON, or was cut short ({cause}). Export the table again."
    return Malformed("malformed_json", detail)


def _check_format(head: _Format | ExportHead) -> None:
    if head.format != FORMAT_NAME or head.format_version < 1:
        raise damaged("format", "This is not a Theurgy export.")
    if head.format_version > FORMAT:
        detail = f"A newer Theurgy wrote this export. This one reads format {FORMAT}."
        raise BadField("format_version", f"{detail} Upgrade the server.", code="newer_format")
