"""A local Redis on a data folder, with every write on disk before it is acknowledged."""

import shlex
import socket
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from theurgy.core.settings import CannotStart
from theurgy.server.child_process import Child
from theurgy.server.data_folder import check_room_to_grow, locked, writer_of
from theurgy.server.disk_space import temporary_folder
from theurgy.server.redis_binary import redis_server

DURABLE = ("--appendonly", "yes", "--appendfsync", "always", "--maxmemory-policy", "noeviction")

URL_FILE = "redis.url"
"""In the data folder while its Redis runs, so that other commands can reach it."""

_LOG_FILE = "redis.log"


class LocalRedis(NamedTuple):
    url: str
    child: Child


@contextmanager
def local_redis(data_dir: Path) -> Iterator[LocalRedis]:
    data_dir = data_dir.absolute()
    with locked(data_dir) as lock, ExitStack() as stack:
        check_room_to_grow(data_dir)
        # A Unix socket in a private folder: no other user can reach it, and no port can clash. It
        # is not in the data folder, since a socket's path must be short.
        private = tempfile.TemporaryDirectory(prefix="theurgy-", dir=temporary_folder())
        path = f"{stack.enter_context(private)}/redis.sock"
        command = [str(redis_server(writer_of(data_dir))), "--port", "0", "--unixsocket", path]
        command += ["--save", "", "--dir", str(data_dir), "--logfile", _LOG_FILE, *DURABLE]
        child = Child("Redis", command, keep_open=[lock.fileno()])
        try:
            while not _is_ready(path):
                if child.has_ended:
                    check_room_to_grow(data_dir)
                    raise CannotStart(f"Redis did not start. {why_redis_stopped(data_dir)}")
                time.sleep(0.005)
            # Other commands can do without it, and the disk may have filled meanwhile.
            with suppress(OSError):
                (data_dir / URL_FILE).write_text(f"unix://{path}")
            yield LocalRedis(f"unix://{path}", child)
        finally:
            child.terminate()
            with suppress(OSError):
                (data_dir / URL_FILE).unlink()
            child.wait()


def why_redis_stopped(data_dir: Path) -> str:
    """A sentence, from what its latest run logged."""
    log, latest = data_dir / _LOG_FILE, b""
    with suppress(OSError), log.open("rb") as opened:
        opened.seek(max(0, log.stat().st_size - 4096))
        latest = opened.read().rpartition(b"just started")[2]
    if b"AOF write error" in latest or b"AOF for fsync error" in latest:
        return f"It could not write to {data_dir}: the disk is nearly full, or failing."
    if b"reading the append only file" in latest:
        repair = f"theurgy repair --data-dir {shlex.quote(str(data_dir))}"
        return f"Its append-only file is damaged, as after a power cut: run `{repair}`."
    return f"See {log}."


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
