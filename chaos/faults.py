"""The faults of every set-up. Each is over, and its target back, before it returns."""

import subprocess
import time
from collections.abc import Callable
from functools import partial
from random import Random
from typing import NamedTuple

from chaos.deployment import Deployment, has_ended, restart_until_ready
from testbed.network import CutKind, Link
from testbed.processes import Process
from testbed.small_disk import SmallDisk
from theurgy.store import keys
from theurgy_client.relay import TcpRelay

_STRIKE_SECONDS = 3
_FILL_SECONDS = 10
LONGEST_PAUSE_SECONDS = 3.0
"""Longer than the service waits for Redis, and than the relay waits for a worker."""

CUTS: dict[str, CutKind] = {"with resets": "reset", "silently": "delay", "for good": "discard"}


class Fault(NamedTuple):
    target: str
    kind: str
    subject: object
    """Two faults never have the same one at the same time."""
    inject: Callable[[Random], bool | None]
    """Gives `False` if it found nothing to act on, and then it is not counted."""


def faults_of(deployment: Deployment) -> list[Fault]:
    server = "queue" if deployment.replicated else "Redis"
    processes = [(server, deployment.server), *(("API", api) for api in deployment.apis)]
    processes += [("worker", worker) for worker in deployment.workers]
    found = [
        Fault(target, kind, process, partial(fault, process))
        for target, process in processes
        for kind, fault in PROCESS_FAULTS.items()
    ]
    # A table's channel is named in each write to it, and when it is subscribed to.
    to_server = b"rq:" if deployment.replicated else keys.channel("").encode()
    proxies = [(server, deployment.server_proxy, to_server)]
    proxies += [("API", proxy, b"/actions/") for proxy in deployment.api_proxies]
    for target, proxy, marker in proxies:
        found.append(Fault(target, "drop connections", proxy, partial(_drop, proxy)))
        found.append(Fault(target, "lose a reply", proxy, partial(_lose_reply, proxy, marker)))
    for process, link in deployment.links.items():
        target = "API" if process in deployment.apis else "worker"
        if deployment.replicated and target == "API":
            continue  # It may have no connection to the queue. It is cut from the nodes instead.
        for how, cut in CUTS.items():
            found.append(
                Fault(target, f"cut from {server} {how}", link, partial(cut_link, link, cut))
            )
    if disk := deployment.disks.get(deployment.server):
        fill = partial(fill_disk, deployment.server, disk)
        found.append(Fault(server, "full disk", deployment.server, fill))
    return found


def _kill(process: Process, rng: Random) -> None:
    _require_alive(process)
    process.kill()
    restart_until_ready(process)


def _pause(process: Process, rng: Random) -> None:
    _require_alive(process)
    process.pause()
    time.sleep(rng.uniform(0.2, LONGEST_PAUSE_SECONDS))
    process.resume()


def _restart(process: Process, rng: Random) -> None:
    _require_alive(process)
    if code := process.stop():
        raise ChildProcessError(f"SIGTERM gave exit code {code}: see {process.log}")
    restart_until_ready(process)


PROCESS_FAULTS = {"kill -9": _kill, "pause": _pause, "restart": _restart}


def _require_alive(process: Process) -> None:
    if has_ended(process):
        raise ChildProcessError(f"A process ended by itself: see {process.log}")


def _drop(proxy: TcpRelay, rng: Random) -> None:
    proxy.drop_connections()


def _lose_reply(proxy: TcpRelay, marker: bytes, rng: Random) -> bool:
    return proxy.lose_answer(marker).triggered.wait(_STRIKE_SECONDS)


def cut_link(link: Link, kind: CutKind, rng: Random) -> bool:
    with link.cut(kind) as cut:
        time.sleep(rng.uniform(0.2, LONGEST_PAUSE_SECONDS))
    return cut.connections > 0


def fill_disk(server: Process, disk: SmallDisk, rng: Random) -> bool:
    """Redis exits when a write fails. It is then restarted on the full disk, before that clears."""
    _require_alive(server)
    disk.fill()
    try:
        server.popen.wait(_FILL_SECONDS)
        server.start(wait=False)
        time.sleep(rng.uniform(0.2, 1))
    except subprocess.TimeoutExpired:
        return False
    finally:
        disk.free()
        restart_until_ready(server)
    return True
