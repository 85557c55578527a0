"""Whether a disk has room, found by writing to it: free space says nothing of quotas."""

import errno
import os
import tempfile
from pathlib import Path
from resource import RLIMIT_FSIZE, getrlimit

from theurgy.core.settings import CannotStart

_ROOM = 100_000


def check_room(folder: Path, file_size: int = 0) -> None:
    """Raises unless a file of this size, in this folder, can grow a little."""
    if 0 <= getrlimit(RLIMIT_FSIZE)[0] < file_size + _ROOM:
        raise CannotStart(
            f"The files in {folder} can take no more of the disk: raise the limit on file size "
            "(ulimit -f)."
        )
    try:
        with tempfile.TemporaryFile(dir=folder) as probe:
            probe.write(os.urandom(_ROOM))  # A file system may compress zeros away.
    except OSError as error:
        raise lack_of_room(folder, error) from None


def temporary_folder() -> Path:
    """The system's, which must have room."""
    try:
        folder = Path(tempfile.gettempdir())
    except FileNotFoundError:
        raise CannotStart(
            "No temporary folder can be written: free some space on its disk, or set TMPDIR."
        ) from None
    check_room(folder)
    return folder


def is_lack_of_room(error: OSError) -> bool:
    return error.errno in (errno.ENOSPC, errno.EDQUOT)


def lack_of_room(folder: Path, error: OSError) -> CannotStart:
    state = "is full" if is_lack_of_room(error) else "cannot be written"
    advice = ": free some space on it" if is_lack_of_room(error) else ""
    cause = (error.strerror or "").lower()
    return CannotStart(f"The disk that holds {folder} {state} ({cause}){advice}.")
