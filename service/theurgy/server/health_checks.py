"""Health checks of this machine's API and worker. Each failure is one plain sentence."""

import socket
from contextlib import closing
from http.client import HTTPConnection, HTTPException

from theurgy.core.settings import CannotStart, Settings, redis_url


def check_api(port: int) -> None:
    try:
        with closing(HTTPConnection("127.0.0.1", port, timeout=5)) as connection:
            connection.request("GET", "/readyz")
            status = connection.getresponse().status
    except (OSError, HTTPException):
        raise CannotStart(f"No API answers on port {port}.") from None
    if status != 200:
        raise CannotStart(f"The API is not ready: /readyz answers {status}.")


def check_worker(settings: Settings) -> None:
    # The API's check runs every few seconds, and is much cheaper without these.
    import redis

    from theurgy.jobs.heartbeat import queues_without_worker
    from theurgy.store.redis.connection import connect

    try:
        with connect(settings.queue_url or redis_url(settings)) as connection:
            queues = queues_without_worker(connection, socket.gethostname())
    except redis.RedisError:
        raise CannotStart("The queue's Redis does not answer.") from None
    if queues:
        raise CannotStart(f"No worker on this machine is listening on {' or '.join(queues)}.")
