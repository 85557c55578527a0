"""Where a webhook may be sent: its parsed URL, and the check on an address."""

import re
import socket
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import NamedTuple
from urllib.parse import quote, unquote, urlsplit

from theurgy.core.problems import BadField
from theurgy.core.settings import Networks

Address = IPv4Address | IPv6Address

NOT_ALLOWED = (
    "The receiver's address is not a public one. The operator can allow it with "
    "THEURGY_WEBHOOK_NETWORKS."
)

_HOST_NAME = re.compile(r"[a-z0-9_.-]{1,253}")
_KEPT_IN_URLS = "%/?:@!$&'()*+,;=[]"

_IPV6_UNICAST = ip_network("2000::/3")
_NAT64 = ip_network("64:ff9b::/96")
# `is_global` is wrong about some of these, depending on the release of Python. Teredo and 6to4
# are tunnels, which can lead to any IPv4 address.
_SPECIAL = tuple(
    map(ip_network, ("192.0.0.0/24", "192.88.99.0/24", "2001::/23", "2002::/16", "3fff::/20"))
)


class Target(NamedTuple):
    secure: bool
    host: str
    port: int
    path: str
    query: str
    credentials: str | None
    """`user:password`, if the URL had them."""


def target_of(url: str) -> Target:
    """No error repeats the URL, which is often a credential."""
    if re.search(r"[\x00-\x20\x7f]", url):
        raise BadField("url", "Must have no spaces or line breaks. Write a space as %20.")
    try:
        parts = urlsplit(url)
        host, port = parts.hostname or "", parts.port
        host = str(IPv6Address(host)) if ":" in host else host.encode("idna").decode().lower()
    except ValueError:
        raise BadField("url", "Its host or port is not valid.") from None
    if parts.scheme not in ("http", "https"):
        raise BadField("url", "Must start with https:// or http://.")
    if port == 0 or "%" in host or not (":" in host or _HOST_NAME.fullmatch(host)):
        raise BadField("url", "Its host or port is not valid.")
    secure, user = parts.scheme == "https", parts.username
    return Target(
        secure=secure,
        host=host,
        port=port or (443 if secure else 80),
        path=quote(parts.path or "/", _KEPT_IN_URLS),
        query=quote(parts.query, _KEPT_IN_URLS),
        credentials=None if user is None else unquote(f"{user}:{parts.password or ''}"),
    )


def is_allowed(address: Address, networks: Networks) -> bool:
    """Whether an address is on the public internet, or in one of the operator's networks."""
    if isinstance(address, IPv6Address) and address.ipv4_mapped:
        address = address.ipv4_mapped
    if any(address in network for network in networks):
        return True
    if isinstance(address, IPv6Address):
        if address in _NAT64:
            # The gateway's own networks lie beyond it, and the operator has not named those.
            return is_allowed(IPv4Address(address.packed[-4:]), ())
        if address not in _IPV6_UNICAST:
            return False
    special = address.is_multicast or any(address in network for network in _SPECIAL)
    return address.is_global and not special


def is_refused_without_lookup(host: str, networks: Networks) -> bool:
    """For `localhost` and literal addresses. Any other name is checked at each delivery."""
    addresses: list[Address] = []
    if host.rstrip(".") == "localhost":
        addresses = [ip_address("127.0.0.1"), ip_address("::1")]
    elif ":" in host:
        addresses = [IPv6Address(host)]
    else:
        with suppress(OSError):
            # Like the resolver, this also reads `127.1` and `0x7f000001`.
            addresses = [IPv4Address(socket.inet_aton(host))]
    return bool(addresses) and not any(is_allowed(address, networks) for address in addresses)
