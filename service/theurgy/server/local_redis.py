"""A local Redis on a data folder, with every write on disk before it is acknowledged."""

import fcntl
import socket
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, NamedTuple

from theurgy.core.settings import CannotStart
from theurgy.server.child_process import Child
from theurgy.server.redis_binary import redis_server

DURABLE = ("--appendonly", "yes", "--appendfsync", "always", "--maxmemory-policy", "noeviction")

URL_FILE = "redis.url"
"""In the data folder while its Redis runs, so that other commands can reach it."""


class LocalRedis(NamedTuple):
    url: str
    child: Child


@contextmanager
def local_redis(data_dir: Path) -> Iterator[LocalRedis]:
    data_dir = data_dir.resolve()
    # A Unix socket in a private folder: no other user can reach it, and no port can clash. It is
    # not in the data folder, since a socket's path must be short.
    with _locked(data_dir) as lock, tempfile.TemporaryDirectory(prefix="theurgy-") as private:
        path, log = f"{private}/redis.sock", data_dir / "redis.log"
        command = [str(redis_server()), "--port", "0", "--unixsocket", path, "--save", ""]
        command += ["--dir", str(data_dir), "--logfile", str(log), *DURABLE]
        child = Child("Redis", command, keep_open=[lock.fileno()])
        try:
            while not _is_ready(path):
                if child.has_ended:
                    raise CannotStart(f"Redis did not start, and {log} says why.")
                time.sleep(0.005)
            (data_dir / URL_FILE).write_text(f"unix://{path}")
            yield LocalRedis(f"unix://{path}", child)
        finally:
            (data_dir / URL_FILE).unlink(missing_ok=True)
            child.terminate()
            child.wait()


@contextmanager
def _locked(data_dir: Path) -> Iterator[IO[str]]:
    """Two servers on one folder would corrupt it. Redis inherits the lock, and keeps it."""
    try:
        data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=data_dir).close()
        lock = (data_dir / "lock").open("w")
    except OSError as error:
        raise CannotStart(
            f"The data folder {data_dir} cannot be written ({(error.strerror or '').lower()}): "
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
            raise CannotStart(f"Another Theurgy is using the data folder {data_dir}.")
        yield lock


def _is_ready(path: str) -> bool:
    """False while Redis is still loading its data."""
    try:
        with socket.socket(socket.AF_UNIX) as client:
            client.settimeout(5)
            client.connect(path)
            client.sendall(b"PING\r\n")
            return client.recv(64).startswith(b"+PONG")
    except OSError:
        return False
