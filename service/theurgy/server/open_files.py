"""Keeps an API process under its limit on open files, since each connection is one."""

import logging
import resource
from contextlib import suppress
from dataclasses import replace

from theurgy.core.settings import CannotStart, Settings

log = logging.getLogger(__name__)

_OTHER_FILES = 32
"""Logs, metrics, the event loop, and static files while they are sent."""

_OTHER_CONNECTIONS = 2_000
"""The most that are kept for requests other than streams."""


def fit_to_open_files(settings: Settings) -> tuple[Settings, int]:
    """The settings with no more than fits, and the most connections to accept."""
    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):  # The usual soft limit is only 1,024.
        resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
    limit, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = settings.max_streams + _OTHER_CONNECTIONS
    if limit == resource.RLIM_INFINITY:
        return settings, wanted
    if limit < 2 * _OTHER_FILES:
        raise CannotStart(f"The limit on open files is {limit}, which is too few: raise ulimit -n.")
    pool_size = min(settings.redis_pool_size, limit // 8)
    room = limit - _OTHER_FILES - 2 * pool_size  # The store and the queue each have a pool.
    streams = min(settings.max_streams, room - min(room // 4, _OTHER_CONNECTIONS))
    if streams < settings.max_streams:
        message = "The limit of %d open files allows %d streams in each process: raise ulimit -n."
        log.warning(message, limit, streams)
    return replace(settings, max_streams=streams, redis_pool_size=pool_size), min(room, wanted)
