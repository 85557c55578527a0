"""Opens the file of a backup, an export or a restore. `-` is standard output or input."""

import os
import shutil
import stat
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO

from theurgy.core.settings import CannotStart


@contextmanager
def for_writing(name: str, what: str = "backup") -> Iterator[IO[bytes]]:
    """The file is readable only by its owner, and replaces an older one only once complete."""
    try:
        with _standard_output(what) if name == "-" else _replacing(Path(name)) as file:
            yield file
    except OSError as error:
        raise _failure(f"The {what} cannot be written to {name}", error) from None


@contextmanager
def for_reading(name: str) -> Iterator[IO[bytes]]:
    """The file is seekable, as it is read twice: to check it, and to restore it."""
    with ExitStack() as stack:
        try:
            file = sys.stdin.buffer if name == "-" else stack.enter_context(open(name, "rb"))
            if file.isatty():
                raise CannotStart("Give the backup on standard input, or name its file.")
            if not file.seekable():
                piped, file = file, stack.enter_context(tempfile.TemporaryFile())
                shutil.copyfileobj(piped, file)
        except OSError as error:
            raise _failure(f"{name} cannot be read", error) from None
        yield file


@contextmanager
def _standard_output(what: str) -> Iterator[IO[bytes]]:
    if sys.stdout.isatty():
        raise CannotStart(f"The {what} is not for a terminal: redirect it, or name a file.")
    with open(sys.stdout.fileno(), "wb", closefd=False) as file:
        if stat.S_ISREG(os.fstat(file.fileno()).st_mode):
            os.fchmod(file.fileno(), 0o600)
        yield file


@contextmanager
def _replacing(path: Path) -> Iterator[IO[bytes]]:
    if path.exists() and not path.is_file():
        raise CannotStart(f"{path} is not a file: name one, or give - for standard output.")
    path = path.resolve()
    descriptor, temporary = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with open(descriptor, "wb") as file:
            yield file
            file.flush()
            os.fsync(descriptor)
        os.replace(temporary, path)
    finally:
        Path(temporary).unlink(missing_ok=True)
    folder = os.open(path.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)


def _failure(what: str, error: OSError) -> CannotStart:
    return CannotStart(f"{what} ({(error.strerror or str(error)).lower()}).")
