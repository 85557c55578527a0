"""Redis, the API and a worker as one command. It restarts any that dies, and stops all three."""

import logging
import os
import signal
import socket
import sys
import time
from contextlib import ExitStack, suppress
from pathlib import Path

from theurgy.core.settings import CannotStart, Settings
from theurgy.server.child_process import Child
from theurgy.server.data_folder import check_room_to_grow
from theurgy.server.local_redis import local_redis, why_redis_stopped
from theurgy.server.startup_checks import check_port, check_redis

log = logging.getLogger(__name__)

_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


def serve(settings: Settings, host: str, port: int, data_dir: Path) -> None:
    check_port(host, port)
    for each in _STOP_SIGNALS:
        signal.signal(each, _interrupt)
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        redis = None
        if settings.redis_url:
            check_redis(settings)
            url, kept_in = settings.redis_url, "the Redis at REDIS_URL"
        else:
            url, redis = stack.enter_context(local_redis(data_dir))
            kept_in = str(data_dir)

        children: list[Child] = []
        stack.callback(_stop, children)
        theurgy, environment = [sys.executable, "-m", "theurgy"], {**os.environ, "REDIS_URL": url}
        api = [*theurgy, "api", "--host", host, "--port", str(port)]
        children.append(Child("The API", api, environment))
        children.append(Child("The worker", [*theurgy, "worker"], environment))

        reachable = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        while not _is_ready(reachable, port):
            if redis and redis.has_ended:
                check_room_to_grow(data_dir)
                raise CannotStart(f"Redis stopped. {why_redis_stopped(data_dir)}")
            if dead := [child.name for child in children if child.has_ended]:
                raise CannotStart(f"{dead[0]} did not start.")
            time.sleep(0.01)
        base = f"http://{f'[{reachable}]' if ':' in reachable else reachable}:{port}"
        print(
            f"Theurgy is ready.\n  Play:      {base}/\n  API docs:  {base}/docs\n"
            f"  Tables are kept in {kept_in}. Ctrl-C stops it.",
            flush=True,
        )
        while True:
            time.sleep(1)
            if redis and redis.has_ended:
                _restart_redis(redis, data_dir)
            for child in children:
                if child.has_ended:
                    log.warning("%s stopped, and is being started again.", child.name)
                    child.start()


def _restart_redis(redis: Child, data_dir: Path) -> None:
    """Redis exits when it cannot write, and would do so again until the disk has room."""
    if obstacle := _obstacle(data_dir):
        log.error("Redis stopped. %s Requests get 503 until then.", obstacle)
        while _obstacle(data_dir):
            time.sleep(1)
        log.info("The disk has room, and Redis is being started again.")
    else:
        log.warning("Redis stopped, and is being started again. %s", why_redis_stopped(data_dir))
    redis.start()


def _obstacle(data_dir: Path) -> CannotStart | None:
    try:
        check_room_to_grow(data_dir)
    except CannotStart as reason:
        return reason
    return None


def _interrupt(*_: object) -> None:
    """A second signal must not cut short the orderly stop that the first began."""
    for each in _STOP_SIGNALS:
        signal.signal(each, signal.SIG_IGN)
    raise KeyboardInterrupt


def _stop(children: list[Child]) -> None:
    for child in children:
        child.terminate()
    for child in children:
        child.wait()


def _is_ready(host: str, port: int) -> bool:
    try:
        with socket.create_connection((host, port), timeout=5) as client:
            client.sendall(b"GET /readyz HTTP/1.0\r\n\r\n")
            return client.makefile("rb").read().split(b" ", 2)[1:2] == [b"200"]
    except OSError:
        return False
