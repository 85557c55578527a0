"""The path under which a proxy serves the API. Every URL that the service gives out needs it."""

import re
from wsgiref.types import WSGIEnvironment

from werkzeug.exceptions import BadRequest

HEADER = "X-Forwarded-Prefix"

# Anyone can send the header, so it may name no other host and hold nothing to escape.
_PATH = re.compile(r"(/[\w.~%@+=-]+)*", re.ASCII)
_HOST = re.compile(r"([\w.-]+|\[[\da-fA-F:.]+\])(:\d{1,5})?", re.ASCII)


def path_prefix(environ: WSGIEnvironment) -> str:
    """Such as `/theurgy`, or empty. Proxies in a chain each add theirs, after a comma."""
    parts = (*environ.get("HTTP_X_FORWARDED_PREFIX", "").split(","), environ.get("SCRIPT_NAME", ""))
    prefix = "".join(f"/{path}" for part in parts if (path := part.strip().strip("/")))
    return prefix if _PATH.fullmatch(prefix) else ""


def public_url(environ: WSGIEnvironment) -> str:
    """The service's address as the caller reached it, for an answer that no cache keeps."""

    def first(name: str) -> str:
        value: str = environ.get(name, "")
        return value.partition(",")[0].strip()

    host = first("HTTP_X_FORWARDED_HOST") or first("HTTP_HOST")
    if not _HOST.fullmatch(host):
        raise BadRequest("Host, or a proxy's X-Forwarded-Host, must name this service's host.")
    scheme = "https" if first("HTTP_X_FORWARDED_PROTO").lower() == "https" else "http"
    host = host.removesuffix(":443" if scheme == "https" else ":80")
    return f"{scheme}://{host}{path_prefix(environ)}"


def root_from_page(environ: WSGIEnvironment) -> str:
    """A page's link to `/`. With no prefix named it is relative, in case a proxy has one."""
    if prefix := path_prefix(environ):
        return f"{prefix}/"
    depth: int = environ["theurgy.path_as_sent"].count("/") - 1
    return "../" * depth or "./"
