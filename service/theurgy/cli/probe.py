"""Health checks, for a container's supervisor. Each exits with 1 and says why."""

import os
import socket

import click

from theurgy.core.settings import CannotStart, from_environment, redis_url


@click.group()
def probe() -> None:
    """Exit with 1 unless the API or the worker on this machine is healthy."""


@probe.command()
@click.option("--port", default=8000, show_default=True, type=click.IntRange(1, 65535))
def api(port: int) -> None:
    """Whether /readyz passes, on loopback."""
    from http.client import HTTPConnection, HTTPException

    connection = HTTPConnection("127.0.0.1", port, timeout=5)
    try:
        connection.request("GET", "/readyz")
        status = connection.getresponse().status
    except (OSError, HTTPException):
        raise CannotStart(f"No API answers on port {port}.") from None
    finally:
        connection.close()
    if status != 200:
        raise CannotStart(f"The API is not ready: /readyz answers {status}.")


@probe.command()
def worker() -> None:
    """Whether a worker on this machine is listening on every queue."""
    import redis

    from theurgy.jobs.heartbeat import unattended_queues
    from theurgy.store.connection import connect

    settings = from_environment(os.environ)
    try:
        with connect(settings.queue_url or redis_url(settings)) as connection:
            unattended = unattended_queues(connection, socket.gethostname())
    except redis.RedisError:
        raise CannotStart("The queue's Redis does not answer.") from None
    if unattended:
        raise CannotStart(f"No worker on this machine is listening on {' or '.join(unattended)}.")
