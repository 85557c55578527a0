"""A data folder's lock and permissions, and what its files say of the server that wrote them.

Redis 6.2 keeps one file, appendonly.aof. Later servers keep several in appendonlydir, in the order
that a manifest gives. Either may begin with a snapshot, whose header names its writer.
"""

import fcntl
import mmap
import re
import stat
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from theurgy.core.settings import CannotStart
from theurgy.server.disk_space import check_room, is_lack_of_room, lack_of_room
from theurgy.server.redis_versions import OLDEST, Release, Version

_SINGLE_FILE, _PARTS = "appendonly.aof", "appendonlydir"
_MANIFEST = f"{_PARTS}/appendonly.aof.manifest"
_OUR_NAMES = re.compile(
    r"appendonly.*|(before-repair|temp)-.*\.(aof|rdb)|dump\.rdb|redis\.(log|url)|lock"
)
_PARTS_SINCE = Version(7, 0)
_HEADER = re.compile(rb"(?:REDIS|VALKEY)\d+\xfa.(redis|valkey)-ver.(\d+\.\d+)", re.DOTALL)


@contextmanager
def locked(folder: Path) -> Iterator[IO[str]]:
    """Two servers on one folder would corrupt it. Redis inherits the lock, and keeps it."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        lock = (folder / "lock").open("w")
    except OSError as error:
        if is_lack_of_room(error):
            raise lack_of_room(folder, error) from None
        raise CannotStart(
            f"The data folder {folder} cannot be written ({(error.strerror or '').lower()}): "
            "choose another with --data-dir."
        ) from None
    with lock:
        for _ in range(20):
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                break
            except BlockingIOError:
                time.sleep(0.1)
        else:
            raise CannotStart(f"Another Theurgy is using the data folder {folder}.")
        _close_to_other_users(folder)
        yield lock


def _close_to_other_users(folder: Path) -> None:
    """Its files hold seeds and join codes. A folder with other uses, such as /tmp, stays open."""
    entries = list(folder.iterdir())
    ours = [entry for entry in entries if _OUR_NAMES.fullmatch(entry.name)]
    if ours == entries and not folder.stat().st_mode & stat.S_ISVTX:
        with suppress(PermissionError):  # A mounted volume may belong to root.
            _make_private(folder)
    for entry in ours:
        try:
            _make_private(entry)
        except PermissionError:
            if folder.stat().st_mode & (stat.S_IXGRP | stat.S_IXOTH):
                raise CannotStart(
                    f"Other users can read {entry}, and this one cannot change that: make it the "
                    "owner of the data folder and its files."
                ) from None


def _make_private(path: Path) -> None:
    if (mode := path.stat().st_mode) & 0o077:
        path.chmod(mode & 0o700)


def check_room_to_grow(folder: Path) -> None:
    sizes = (file.stat().st_size for file in append_only_files(folder)[-1:])
    check_room(folder, file_size=sum(sizes))


def append_only_files(folder: Path) -> list[Path]:
    """Those that Redis loads, oldest first. Refuses a folder whose data it would pass over."""
    single, manifest = folder / _SINGLE_FILE, folder / _MANIFEST
    try:
        if manifest.exists():
            return _listed(manifest, single)
        # A first start that was cut short leaves an empty snapshot, numbered 1, and nothing else.
        parts = (part for part in manifest.parent.glob("appendonly.*") if part.stat().st_size)
        if any(part.name != "appendonly.aof.1.base.rdb" for part in parts):
            raise _incomplete(manifest)
        if not single.exists() and (folder / "dump.rdb").exists():
            raise CannotStart(
                f"{folder} has a dump.rdb and no append-only file, so Redis would start empty. "
                "Load it in a Redis of your own, and copy its tables with `theurgy backup`."
            )
        return [single] if single.exists() else []
    except OSError as error:
        raise CannotStart(f"{error.filename} cannot be read by this user.") from None


def writer_of(folder: Path) -> Release | None:
    """The server that wrote the snapshot, or the oldest with this layout. None for a new folder.

    The commands after the snapshot are ones that every server since 6.2 knows.
    """
    if not (files := append_only_files(folder)):
        return None
    oldest = Release("Redis", OLDEST if files[0].parent == folder else _PARTS_SINCE)
    with files[0].open("rb") as first:
        if not (header := _HEADER.match(first.read(64))):
            return oldest
    version = Version.of(header[2].decode())
    return Release("Valkey" if header[1] == b"valkey" else "Redis", max(version, oldest.version))


def _listed(manifest: Path, single: Path) -> list[Path]:
    lines = re.findall(r"^file (\S+) .*type [bi]", manifest.read_text("latin-1"), re.MULTILINE)
    files = [manifest.with_name(name) for name in lines]
    if files == [manifest.with_name(_SINGLE_FILE)] and not files[0].exists() and single.exists():
        return [single]  # Redis was stopped as it moved the file, and will go on.
    if missing := [file for file in files if not file.exists()] if files else [manifest]:
        raise _incomplete(missing[0])
    for file in files:
        file.open("rb").close()
    if single.exists() and _may_hold_tables(single):
        raise CannotStart(
            f"{single.parent} has two sets of tables, since Redis 6.2 was once started on it. Move "
            f"{_SINGLE_FILE} to a new folder, and copy its tables back with `theurgy backup` and "
            "`theurgy restore`."
        )
    return files


def _may_hold_tables(file: Path) -> bool:
    if not file.stat().st_size:
        return False
    with file.open("rb") as opened, mmap.mmap(opened.fileno(), 0, prot=mmap.PROT_READ) as data:
        return bool(_HEADER.match(data[:64])) or data.find(b":head\r\n") >= 0


def _incomplete(file: Path) -> CannotStart:
    return CannotStart(
        f"{file} is missing or damaged, so Redis cannot load the tables. Put it back, or restore "
        "a backup to a new folder."
    )
