"""A throwaway `theurgy serve`: a free port, a temporary folder and no rate limits."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

from theurgy_client.errors import TheurgyError

# The first run on a machine may have to fetch Redis.
_START_SECONDS = 300
_STOP_SECONDS = 90


# These are the clients' own, or would point the service at another's queue.
_NOT_PASSED_ON = ("URL", "SEAT", "CLIENT_HOME", "QUEUE_URL")


def settings_in_environment() -> dict[str, str]:
    """The THEURGY_ settings that a throwaway service can take."""
    return {
        name: value
        for name, value in os.environ.items()
        if name.startswith("THEURGY_") and name.removeprefix("THEURGY_") not in _NOT_PASSED_ON
    }


@contextmanager
def local_service(settings: Mapping[str, str] | None = None) -> Iterator[str]:
    """Run a service and yield its URL. It has these settings, and none from the environment."""
    command, ignored = _command(), ("THEURGY_", "REDIS_URL")
    environment = {
        name: value for name, value in os.environ.items() if not name.startswith(ignored)
    }
    environment |= {
        "THEURGY_RATE_LIMIT": "0",
        "THEURGY_API_PROCESSES": "1",
        "THEURGY_WEBHOOK_NETWORKS": "127.0.0.1",
        **(settings or {}),
    }
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory(prefix="theurgy-") as folder:
        log = Path(folder, "log")
        with log.open("wb") as output:
            process = subprocess.Popen(
                [*command, "serve", "--port", str(port), "--data-dir", str(Path(folder, "data"))],
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )
        try:
            url = f"http://127.0.0.1:{port}"
            _wait_until_ready(process, log, url)
            yield url
        finally:
            process.terminate()
            try:
                process.wait(_STOP_SECONDS)
            except subprocess.TimeoutExpired:
                process.kill()
                process.wait()


def has_service_package() -> bool:
    # Any folder called `theurgy` is found as a namespace package, which has no origin.
    return bool((spec := find_spec("theurgy")) and spec.origin)


def _command() -> list[str]:
    if has_service_package():
        return [sys.executable, "-m", "theurgy"]
    if program := shutil.which("theurgy"):
        return [program]
    raise TheurgyError(
        "The theurgy package is not installed, so no service can be started. "
        "Install it, or give the URL of a running service."
    )


def _wait_until_ready(process: "subprocess.Popen[bytes]", log: Path, url: str) -> None:
    """It prints its address once it is ready. Asking the port could reach some other program."""
    deadline = time.monotonic() + _START_SECONDS
    while f"{url}/docs" not in log.read_text(errors="replace"):
        if process.poll() is not None or time.monotonic() > deadline:
            printed = log.read_text(errors="replace").strip() or "It said nothing."
            raise TheurgyError(f"The service did not start. {printed.splitlines()[-1]}")
        time.sleep(0.02)
