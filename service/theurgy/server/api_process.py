"""The API process, from its start-up checks to its exit. gevent must be patched in first."""

import logging
import os
import shutil
import tempfile
from pathlib import Path

from theurgy.core.settings import Settings, misspelt
from theurgy.server.disk_space import temporary_folder
from theurgy.server.startup_checks import check_port, check_redis, is_public

log = logging.getLogger(__name__)


def run_api(settings: Settings, host: str, port: int) -> None:
    check_port(host, port)
    warnings = [*misspelt(os.environ), *check_redis(settings)]
    if is_public(host) and not (settings.api_key or settings.open_creation):
        warnings.append(
            "Other computers cannot create a table without a key from `theurgy keys add`, unless "
            "you set THEURGY_API_KEY or THEURGY_OPEN_CREATION."
        )
    for warning in warnings:
        log.warning(warning)

    # prometheus_client reads this as it is imported.
    metrics_dir = tempfile.mkdtemp(prefix="theurgy-", dir=_folder_for_metrics())
    os.environ["PROMETHEUS_MULTIPROC_DIR"] = metrics_dir
    arbiter = os.getpid()
    try:
        from theurgy.server.gunicorn_app import ApiServer

        ApiServer(settings, host, port).run()
    finally:
        if os.getpid() == arbiter:
            shutil.rmtree(metrics_dir, ignore_errors=True)


def _folder_for_metrics() -> Path:
    """In memory, unless TMPDIR says where: on a full disk, writing a mapped file is a SIGBUS."""
    if not os.environ.get("TMPDIR") and os.access("/dev/shm", os.W_OK):
        return Path("/dev/shm")
    return temporary_folder()
