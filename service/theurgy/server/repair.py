"""Cuts a damaged end off a data folder's append-only file, after keeping a copy."""

import os
import re
import shutil
import subprocess
import time
from pathlib import Path
from typing import NamedTuple

from theurgy.core.settings import CannotStart
from theurgy.server.data_folder import append_only_files, locked, writer_of
from theurgy.server.disk_space import lack_of_room
from theurgy.server.redis_binary import redis_server

_END_OF_WRITE = b"*1\r\n$4\r\nEXEC\r\n"


class Repair(NamedTuple):
    copy: Path
    bytes_cut: int
    writes_lost: int


def repair_folder(folder: Path, *, may_lose_writes: bool) -> Repair | None:
    """None if the file is sound. Only the last is written to, so no other can be torn."""
    if not append_only_files(folder):
        raise CannotStart(f"{folder} is not a data folder: give --data-dir.")
    with locked(folder):
        file = append_only_files(folder)[-1]
        sound = _sound_length(redis_server(writer_of(folder)), file)
        with file.open("rb") as opened:
            opened.seek(sound)
            cut = opened.read()
        if not cut:
            return None
        # A write is acknowledged only once it is whole on disk, so a torn one is no loss.
        writes_lost = cut.upper().count(_END_OF_WRITE)
        if writes_lost and not may_lose_writes:
            raise CannotStart(
                f"{file} is damaged before its end, and a repair would lose the writes after that "
                f"point ({writes_lost}). Restore a backup to a new folder, or accept the loss "
                "with --lose-writes."
            )
        copy = folder / f"before-repair-{time.strftime('%Y%m%dT%H%M%SZ', time.gmtime())}.aof"
        try:
            shutil.copy(file, copy)
            with copy.open("rb") as written:
                os.fsync(written.fileno())
        except OSError as error:
            copy.unlink(missing_ok=True)
            raise lack_of_room(folder, error) from None
        os.truncate(file, sound)
        return Repair(copy, len(cut), writes_lost)


def _sound_length(server: Path, file: Path) -> int:
    """By Redis's own checker, which is the server under another name.

    Its --fix is not used: Valkey 9.1's takes a sound snapshot for a damaged file.
    """
    if not file.stat().st_size:
        return 0
    command = ["redis-check-aof", str(file)]
    report = subprocess.run(command, executable=server, capture_output=True).stdout
    if not (found := re.search(rb"ok_up_to=(\d+)", report)):
        raise CannotStart(f"{file} cannot be repaired: restore a backup to a new folder.")
    return int(found[1])
