"""Whether a request plainly comes from this computer: all that a server with no key trusts."""

import ipaddress
from urllib.parse import urlsplit
from wsgiref.types import WSGIEnvironment

_PROXY_HEADERS = ("HTTP_FORWARDED", "HTTP_X_FORWARDED_", "HTTP_X_REAL_IP", "HTTP_VIA")


def is_local(environ: WSGIEnvironment) -> bool:
    """A loopback peer is not enough: it may be a proxy, or a browser showing any site's page."""
    return (
        _is_loopback(environ.get("REMOTE_ADDR", ""))
        and not _is_forwarded(environ)
        # Another site can point its own name at 127.0.0.1.
        and _names_loopback(f"//{environ.get('HTTP_HOST', '')}")
        and not _is_from_another_site(environ)
    )


def _is_forwarded(environ: WSGIEnvironment) -> bool:
    """A bare `proxy_pass` adds no header and rewrites Host, but until nginx 1.29.7 is HTTP/1.0."""
    return environ.get("SERVER_PROTOCOL") == "HTTP/1.0" or any(
        name.startswith(_PROXY_HEADERS) for name in environ
    )


def _is_from_another_site(environ: WSGIEnvironment) -> bool:
    """A browser gives Origin with a POST, but not with an image's GET. A form may give `null`."""
    site, origin = environ.get("HTTP_SEC_FETCH_SITE"), environ.get("HTTP_ORIGIN")
    if origin and (origin, site) != ("null", "same-origin"):
        return not _names_loopback(origin)
    return site == "cross-site"


def _names_loopback(url: str) -> bool:
    try:
        host = (urlsplit(url).hostname or "").removesuffix(".")
    except ValueError:
        return False
    return host == "localhost" or host.endswith(".localhost") or _is_loopback(host)


def _is_loopback(text: str) -> bool:
    try:
        address = ipaddress.ip_address(text)
    except ValueError:
        return False
    return (getattr(address, "ipv4_mapped", None) or address).is_loopback
