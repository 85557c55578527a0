"""What is checked before anything starts. Each failure is one plain sentence."""

import errno
import ipaddress
import socket
from contextlib import closing
from urllib.parse import urlsplit

from theurgy.core.problems import Unavailable
from theurgy.core.settings import CannotStart, Settings, redis_url
from theurgy.server.redis_versions import OLDEST, Version


def check_redis(settings: Settings) -> list[str]:
    """Both servers must answer. Returns warnings about how the store is set up."""
    from redis.exceptions import NoPermissionError

    from theurgy.store import keys
    from theurgy.store.redis import health
    from theurgy.store.redis.connection import Connection

    is_cluster = _check_server("REDIS_URL", redis_url(settings))
    if _check_server("THEURGY_QUEUE_URL", settings.queue_url) if settings.queue_url else is_cluster:
        name = "THEURGY_QUEUE_URL" if settings.queue_url else "REDIS_URL"
        raise CannotStart(
            f"{name} leads to a Redis Cluster, on which RQ cannot keep its queue, so set "
            "THEURGY_QUEUE_URL to a single Redis server."
        )
    warnings: list[str] = []
    with closing(Connection(redis_url(settings), settings.wait_replicas)) as store:
        try:
            warnings = health.warnings(store)
            store.call("EXISTS", keys.CREATE_KEYS)  # Tries the commands that wait for replicas.
        except Unavailable as problem:
            # Any other failure may pass, and /readyz reports on it from here on.
            if isinstance(problem.__cause__, NoPermissionError):
                raise CannotStart(f"Redis refuses a needed command: {problem.__cause__}.") from None
    if health.MAY_EVICT in warnings and not settings.allow_eviction:
        raise CannotStart(
            "Redis may evict tables when it is full, so set its maxmemory-policy to noeviction, "
            "or accept the loss with THEURGY_ALLOW_EVICTION=1."
        )
    return warnings


def _check_server(name: str, url: str) -> bool:
    """Returns whether the server is in a cluster, which it reports even while loading data."""
    import redis

    from theurgy.store.redis.connection import hello

    parts = urlsplit(url)
    subject = f"The Redis at {parts.netloc.rpartition('@')[2] or parts.path}, from {name},"
    needed = f"Theurgy needs Redis {OLDEST} or later"
    try:
        server = hello(url)
    except (redis.RedisError, OSError, ValueError, TypeError) as error:
        what = f"cannot be reached ({_cause(error)})"
        if isinstance(error, redis.AuthenticationError):
            what = "refuses the password" if parts.password else "needs a password"
        elif "unknown command" in str(error):
            what = f"is too old to know the command HELLO: {needed}"
        elif "CERTIFICATE_VERIFY_FAILED" in str(error):
            cause = str(error).rpartition("failed: ")[2].partition(" (_ssl")[0].rstrip(".")
            what = f"has a certificate that ssl_ca_certs does not vouch for ({cause})"
        elif isinstance(error, redis.sentinel.MasterNotFoundError):
            what = (
                f"cannot be found: no sentinel names a primary for {parts.path.split('/')[1]!r} "
                "(check the name, the addresses and sentinel_password)"
            )
        raise CannotStart(f"{subject} {what}.") from None
    if Version.of(version := server[b"version"].decode()) < OLDEST:
        raise CannotStart(f"{subject} is version {version}: {needed}.")
    return bool(server[b"mode"] == b"cluster")


def check_port(host: str, port: int) -> None:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        socket.create_server((host, port), family=family).close()
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            detail = "stop what is using it, or choose another with --port (make run PORT=…)"
            raise CannotStart(f"Port {port} is in use: {detail}.") from None
        raise CannotStart(f"Cannot listen on {host}, port {port} ({_cause(error)}).") from None


def is_public(host: str) -> bool:
    try:
        return not ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host != "localhost"


def _cause(error: Exception) -> str:
    text = getattr(error, "strerror", None) or str(error)
    return text.rstrip(".").rpartition(". ")[2].partition(" (while")[0].lower()
