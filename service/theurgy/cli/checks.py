"""What is checked before anything starts. Each failure is one plain sentence."""

import errno
import ipaddress
import socket
from urllib.parse import urlsplit

from theurgy.settings import CannotStart, Settings


def redis_url(settings: Settings) -> str:
    if settings.redis_url is None:
        raise CannotStart("Set REDIS_URL, or use `theurgy serve`, which starts a Redis itself.")
    return settings.redis_url


def check_redis(settings: Settings) -> list[str]:
    """Both servers must answer. Gives warnings about how the store is set up."""
    import redis

    from theurgy.store import health
    from theurgy.store.connection import Connection, connect

    urls = {"REDIS_URL": redis_url(settings), "THEURGY_QUEUE_URL": settings.queue_url}
    for name, url in urls.items():
        try:
            if url:
                with connect(url) as connection:
                    connection.ping()
        except redis.BusyLoadingError:
            return []
        except (redis.RedisError, OSError, ValueError, TypeError) as error:
            parts = urlsplit(url or "")
            where = parts.netloc.rpartition("@")[2] or parts.path
            refused = isinstance(error, redis.AuthenticationError)
            what = "refuses the password" if refused else f"cannot be reached ({_cause(error)})"
            raise CannotStart(f"The Redis at {where}, from {name}, {what}.") from None
    store = Connection(redis_url(settings))
    try:
        return health.warnings(store)
    finally:
        store.close()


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
