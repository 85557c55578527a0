"""Makes redis-py clients from a URL. docs/operating/durability.md gives the forms."""

from typing import Any
from urllib.parse import urlsplit

import redis
from redis.backoff import NoBackoff
from redis.connection import parse_url
from redis.retry import Retry

from theurgy.store.redis.pool import Pool, SentinelPool
from theurgy.store.redis.sentinel import Sentinels

NO_RETRY = Retry(NoBackoff(), 0, supported_errors=())
RETRY_ONCE = Retry(NoBackoff(), 1, supported_errors=(redis.ConnectionError, redis.ReadOnlyError))
"""For an idle connection to a server that has since restarted, or been replaced."""

# With this, connecting includes a handshake, so a refused connection fails before any command.
_DRIVER = redis.DriverInfo()

# A URL is often shared with other programs. These would change how commands are encoded, parsed
# or resent, which RQ and the store depend on.
_IGNORED = {
    "decode_responses",
    "encoding",
    "encoding_errors",
    "health_check_interval",
    "legacy_responses",
    "retry_on_error",
    "retry_on_timeout",
}


def url_options(url: str) -> dict[str, Any]:
    return {name: value for name, value in parse_url(url).items() if name not in _IGNORED}


def pool_options(timeout: float, size: int) -> dict[str, Any]:
    """These take precedence over the URL's own."""
    timeouts = dict.fromkeys(("timeout", "socket_timeout", "socket_connect_timeout"), timeout)
    return {**timeouts, "protocol": 2, "driver_info": _DRIVER, "max_connections": size}


def new_client(url: str, **options: Any) -> redis.Redis:
    """For one server: the one in the URL, or the primary that the URL's sentinels name."""
    parts = urlsplit(url)
    scheme, _, uses_sentinel = parts.scheme.partition("+")
    if not uses_sentinel:
        return redis.Redis.from_pool(Pool(**url_options(url) | options))

    credentials, _, hosts = parts.netloc.rpartition("@")
    service, _, db = parts.path[1:].partition("/")
    options = url_options(f"redis://{credentials}@/{db}?{parts.query}") | options
    options["ssl"] = scheme == "rediss"
    for_sentinels = {name: value for name, value in options.items() if name.startswith("ssl")}
    for_sentinels |= {key: options.pop(f"sentinel_{key}", None) for key in ("username", "password")}
    for_sentinels |= dict.fromkeys(("socket_timeout", "socket_connect_timeout"), 0.5)
    for_sentinels |= {"protocol": 2, "driver_info": _DRIVER, "retry": RETRY_ONCE}
    addresses = [urlsplit(f"//{host}") for host in hosts.split(",")]
    clients = [redis.Redis(str(at.hostname), at.port or 26379, **for_sentinels) for at in addresses]
    return redis.Redis.from_pool(SentinelPool(service, Sentinels(clients, service), **options))
