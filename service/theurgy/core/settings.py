"""Every setting, read from the environment and checked once, at start."""

import difflib
import ipaddress
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any
from urllib.parse import urlsplit

from theurgy.core.limits import Limits, setting_for

Networks = tuple[ipaddress.IPv4Network | ipaddress.IPv6Network, ...]


class CannotStart(Exception):
    """Says why in one plain sentence."""


def _whole(least: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not re.fullmatch(r"[0-9]{1,15}(_[0-9]{3})*", text) or int(text) < least:
            raise ValueError(f"a whole number, {least} or more")
        return int(text)

    return parse


def _switch(text: str) -> bool:
    if text.lower() not in ("1", "true", "yes", "on", "0", "false", "no", "off"):
        raise ValueError("1 or 0")
    return text.lower() in ("1", "true", "yes", "on")


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.replace(",", " ").split())


def _networks(text: str) -> Networks:
    try:
        return tuple(ipaddress.ip_network(word, strict=False) for word in _words(text))
    except ValueError:
        raise ValueError("a list of addresses or networks, such as 127.0.0.1,10.0.0.0/8") from None


def _redis_url(text: str) -> str:
    try:
        url = urlsplit(text)
        if url.scheme in ("redis+sentinel", "rediss+sentinel"):
            sentinels = [urlsplit(f"//{at}") for at in url.netloc.rpartition("@")[2].split(",")]
            has_service = re.fullmatch("/[^/]+(/[0-9]*)?", url.path)
            if has_service and all(each.hostname and each.port != 0 for each in sentinels):
                return text
        elif url.scheme == "unix" or (url.scheme in ("redis", "rediss") and url.port != 0):
            return text
    except ValueError:
        pass
    raise ValueError("a URL such as redis://127.0.0.1:6379 or redis+sentinel://a,b:26379/mymaster")


def _bearer_token(text: str) -> str:
    if not re.fullmatch("[!-~]+", text):
        raise ValueError("a key of ASCII letters, digits or signs, with no spaces")
    return text


def _log_level(text: str) -> str:
    if text.upper() not in ("DEBUG", "INFO", "WARNING", "ERROR"):
        raise ValueError("debug, info, warning or error")
    return text.upper()


def _read(parse: Callable[[str], object], name: str | None = None) -> dict[str, Any]:
    return {"parse": parse, "name": name}


@dataclass(frozen=True, kw_only=True)
class Settings:
    """docs/operating/settings.md describes each one, and a test holds the two lists together."""

    redis_url: str | None = field(default=None, repr=False, metadata=_read(_redis_url, "REDIS_URL"))
    queue_url: str | None = field(default=None, repr=False, metadata=_read(_redis_url))
    wait_replicas: int | None = field(default=None, metadata=_read(_whole(0)))
    allow_eviction: bool = field(default=False, metadata=_read(_switch))
    redis_pool_size: int = field(default=64, metadata=_read(_whole(2)))
    api_processes: int = field(default=2, metadata=_read(_whole(1)))
    api_key: str | None = field(default=None, repr=False, metadata=_read(_bearer_token))
    open_creation: bool = field(default=False, metadata=_read(_switch))
    trusted_proxies: Networks = field(default=(), metadata=_read(_networks))
    cors_origins: tuple[str, ...] = field(default=("*",), metadata=_read(_words))
    rate_limit: int = field(default=100, metadata=_read(_whole(0)))
    rate_burst: int = field(default=500, metadata=_read(_whole(1)))
    max_streams: int = field(default=10_000, metadata=_read(_whole(1)))
    max_seat_streams: int = field(default=200, metadata=_read(_whole(1)))
    heartbeat_seconds: int = field(default=15, metadata=_read(_whole(1)))
    stall_seconds: int = field(default=30, metadata=_read(_whole(2)))
    stall_bytes: int = field(default=8192, metadata=_read(_whole(1)))
    ticket_seconds: int = field(default=300, metadata=_read(_whole(2)))
    webhook_networks: Networks = field(default=(), metadata=_read(_networks))
    webhook_seconds: int = field(default=15, metadata=_read(_whole(1)))
    retention_days: int = field(default=0, metadata=_read(_whole(0)))
    cached_tables: int = field(default=1_000, metadata=_read(_whole(1)))
    cache_bytes: int = field(default=64 * 1024 * 1024, metadata=_read(_whole(1)))
    log_level: str = field(default="INFO", metadata=_read(_log_level))
    limits: Limits = field(default_factory=Limits)


_SETTINGS = {
    each.metadata["name"] or f"THEURGY_{each.name.upper()}": (each.name, each.metadata["parse"])
    for each in fields(Settings)
    if each.metadata
}
_LIMITS = {setting_for(name): (name, _whole(1)) for name in Limits.__struct_fields__}

NAMES = (*_SETTINGS, *_LIMITS)


def from_environment(environment: Mapping[str, str]) -> Settings:
    limits = Limits(**_values(_LIMITS, environment))
    return Settings(**_values(_SETTINGS, environment), limits=limits)


def redis_url(settings: Settings) -> str:
    if settings.redis_url is None:
        raise CannotStart("Set REDIS_URL, or use `theurgy serve`, which starts a Redis itself.")
    return settings.redis_url


def misspelt(environment: Mapping[str, str]) -> list[str]:
    """A warning for each variable that is close to a setting's name, and is not one."""
    return [
        f"{name} is not a setting, and is ignored. Did you mean {nearest}?"
        for name in environment
        if name.startswith("THEURGY_") and name not in NAMES
        for nearest in difflib.get_close_matches(name, NAMES, n=1, cutoff=0.85)
    ]


def _values(
    readers: Mapping[str, tuple[str, Callable[[str], object]]], environment: Mapping[str, str]
) -> dict[str, Any]:
    values = {}
    for variable, (name, parse) in readers.items():
        if text := environment.get(variable, "").strip():
            try:
                values[name] = parse(text)
            except ValueError as wanted:
                raise CannotStart(f"{variable} must be {wanted}.") from None
    return values
