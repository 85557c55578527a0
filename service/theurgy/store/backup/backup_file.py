"""The backup file: a first line, then frames that each check all that came before them.

Its tables are as the store holds them, each in its own format, which is the file's or older.
"""

import hashlib
import re
import struct
import zlib
from collections.abc import Iterable, Iterator
from typing import IO

import msgspec

from theurgy.core.records import Record
from theurgy.migrations import FORMAT
from theurgy.store.create_keys import CreateKey

_FIRST_LINE = re.compile(rb"theurgy-backup ([0-9]{1,9})\n")
# A frame's length has a check of its own, so that a damaged one is never used to size a read.
_FRAME = struct.Struct(">4sI8s")


class BadBackup(Exception):
    """Says what is wrong with it, in words that can follow the file's name."""


class Head(Record, tag="head"):
    """Starts a table: all of it but its log and receipts, as it stood at one moment."""

    table_id: str
    fields: dict[str, bytes]
    log_length: int
    deliveries: dict[str, bytes]


class Entries(Record, tag="entries"):
    """The next part of the table's log."""

    stored: list[bytes]


class Receipts(Record, tag="receipts"):
    day: int
    by_key: list[tuple[bytes, bytes]]


class Close(Record, tag="close"):
    """Ends a table. It is not whole if it was deleted or rewritten while it was being read."""

    is_whole: bool


class End(Record, tag="end"):
    """Has what belongs to no table. A release that does not know a field here skips it."""

    create_keys: dict[str, CreateKey] = {}


Part = Head | Entries | Receipts | Close | End

_decode = msgspec.msgpack.Decoder(Part).decode


def write_backup(file: IO[bytes], parts: Iterable[Part], end: End) -> None:
    running = hashlib.sha256()

    def write(part: Record) -> None:
        payload = msgspec.msgpack.encode(part)
        running.update(payload)
        length = len(payload).to_bytes(4)
        file.write(_FRAME.pack(length, zlib.crc32(length), running.digest()) + payload)

    file.write(b"theurgy-backup %d\n" % FORMAT)
    for part in parts:
        write(part)
    write(end)


def read_backup(file: IO[bytes]) -> Iterator[Part]:
    _check_first_line(file.readline(40))
    running = hashlib.sha256()
    while True:
        damaged = BadBackup(f"is damaged, in the part that starts at byte {file.tell():,}")
        length, length_check, check = _FRAME.unpack(_read(file, _FRAME.size))
        if zlib.crc32(length) != length_check:
            raise damaged
        payload = _read(file, int.from_bytes(length))
        running.update(payload)
        if not running.digest().startswith(check):
            raise damaged
        try:
            part = _decode(payload)
        except msgspec.DecodeError:
            raise damaged from None
        yield part
        if isinstance(part, End):
            break
    if file.read(1):
        raise BadBackup("is damaged: something follows its end")


def _check_first_line(line: bytes) -> None:
    if not line:
        raise BadBackup("is empty")
    if line.startswith(b"\x1f\x8b"):
        raise BadBackup("is compressed: unpack it with gunzip first")
    match = _FIRST_LINE.fullmatch(line)
    if match is None:
        raise BadBackup("is not a backup made by `theurgy backup`, or its start is damaged")
    if int(match[1]) > FORMAT:
        raise BadBackup(f"is in format {int(match[1])}, and this release reads {FORMAT}: upgrade")


def _read(file: IO[bytes], size: int) -> bytes:
    data = file.read(size)
    if len(data) < size:
        raise BadBackup(f"is cut short, after {file.tell():,} bytes")
    return data
