"""Reaches the tables for an operator's command: at REDIS_URL, or in a data folder."""

import dataclasses
import fcntl
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from theurgy.bootstrap import Bootstrap
from theurgy.core.logs import start_logging
from theurgy.core.problems import NotFound, Unavailable
from theurgy.core.settings import CannotStart, from_environment
from theurgy.server.local_redis import URL_FILE, local_redis
from theurgy.server.startup_checks import check_redis
from theurgy.tables.commit.cache import CachedTable
from theurgy.tables.transfer.consistency_check import DAMAGE


@contextmanager
def stored_tables(data_dir: Path | None, *, may_be_new: bool = False) -> Iterator[Bootstrap]:
    settings = from_environment(os.environ)
    start_logging(settings.log_level)
    if data_dir and settings.redis_url:
        raise CannotStart("Both REDIS_URL and --data-dir are given: leave one of them out.")
    with ExitStack() as stack:
        if settings.redis_url is None:
            folder = data_dir or Path(".data")
            # A mistyped folder must not pass for one with no tables, least of all in a backup.
            if not (may_be_new or _holds_data(folder)):
                raise CannotStart(f"{folder} is not a data folder: give --data-dir or REDIS_URL.")
            url = _url_of_running(folder) or stack.enter_context(local_redis(folder)).url
            settings = dataclasses.replace(settings, redis_url=url, queue_url=None)
        # A backup is how tables are moved off a Redis that may evict them.
        settings = dataclasses.replace(settings, cached_tables=1, allow_eviction=True)
        check_redis(settings)
        bootstrap = Bootstrap(settings)
        stack.callback(bootstrap.connection.close)
        try:
            yield bootstrap
        except Unavailable as problem:
            if problem.code == "store_unavailable":
                raise CannotStart("Redis failed part of the way: run the command again.") from None
            raise CannotStart(problem.detail) from None
        except NotFound:
            raise CannotStart("There is no such table here. `theurgy tables` lists them.") from None


@contextmanager
def stored_table(data_dir: Path | None, table_id: str) -> Iterator[tuple[Bootstrap, CachedTable]]:
    with stored_tables(data_dir) as bootstrap:
        try:
            yield bootstrap, bootstrap.repository.read(table_id)
        except DAMAGE:
            raise CannotStart(f"Table {table_id} is damaged. `theurgy check` says how.") from None


def _holds_data(folder: Path) -> bool:
    try:
        return any(name.startswith("appendonly") for name in os.listdir(folder))
    except PermissionError:
        raise CannotStart(f"The data folder {folder} cannot be read by this user.") from None
    except OSError:
        return False


def _url_of_running(folder: Path) -> str | None:
    """The lock says whether it runs. A URL may be left by a crash, or copied with the folder."""
    with suppress(OSError), (folder / "lock").open() as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except BlockingIOError:
            return (folder / URL_FILE).read_text()
    return None
