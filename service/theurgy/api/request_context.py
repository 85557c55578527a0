"""One request to a game's routes: its credentials, headers, query and body."""

import ipaddress
import re
from collections.abc import Callable
from secrets import compare_digest
from typing import Any, TypeVar
from urllib.parse import parse_qsl
from wsgiref.types import WSGIEnvironment

from theurgy.api import bodies
from theurgy.api.form_values import typed
from theurgy.api.local_requests import is_local
from theurgy.api.schemas import schema_for
from theurgy.api.services import Services
from theurgy.core.problems import BadField, Forbidden, Invalid, Malformed, Unauthenticated
from theurgy.core.records import Record
from theurgy.core.shapes import fields_of
from theurgy.games.contract.seats import Actor
from theurgy.tables.commands.caller import Caller, read_as
from theurgy.tables.commands.create_keys import is_valid_key
from theurgy.tables.commit.cache import CachedTable
from theurgy.tables.commit.receipts import SentKey, sent_key
from theurgy.tables.model.table_secrets import hash_token, seat_of
from theurgy.tables.rulebook import Rulebook

R = TypeVar("R", bound=Record)
T = TypeVar("T")

LONGEST_KEY = 255
_AS_BEARER = "as 'Authorization: Bearer <key>'"
_CREATION_IS_LOCAL = (
    "Without a valid key, only this server's own computer can open a table, and not through a "
    "proxy or another site's page. Its operator can make you a key with `theurgy keys add`, set "
    "THEURGY_API_KEY, or let anyone in with THEURGY_OPEN_CREATION=1."
)
_METRICS_ARE_LOCAL = (
    "Until its operator sets THEURGY_API_KEY, only this server's computer gets this."
)
# A proxy that compresses an answer adds its encoding to the ETag, as in "9-zstd".
_ENTITY_TAG = re.compile(r'(?:W/)?"?([0-9]{1,10})(?:"?[-:;+._]+[a-z][^"]*)?"?', re.IGNORECASE)
_WITH_PORT = re.compile(r"\[(.+)\](?::[0-9]+)?|([0-9.]+):[0-9]+")


class RequestContext:
    def __init__(
        self, services: Services, rulebook: Rulebook, environ: WSGIEnvironment, path: dict[str, str]
    ) -> None:
        self.services = services
        self.repository = services.repository
        self._body: object = None
        self.limits = services.settings.limits
        self.rulebook = rulebook
        self.environ = environ
        self.path = path

    @property
    def table_id(self) -> str:
        return self.path["table_id"]

    def caller(self) -> Caller:
        token = _bearer_token(self.environ)
        if token is None:
            detail = "Send your seat's token as 'Authorization: Bearer <token>'."
            raise Unauthenticated("missing_token", detail)
        for_seat_id = self.environ.get("HTTP_THEURGY_SEAT", "").strip() or None
        game = self.rulebook.game.slug
        return Caller(game, self.table_id, hash_token(token), seat_of(token), for_seat_id)

    def read_table(self) -> tuple[CachedTable, Actor]:
        return read_as(self.repository, self.caller())

    def parse_input(self, read: Callable[[], T]) -> T:
        """Calls `read`. A bad token or a rate limit is reported ahead of bad input."""
        try:
            return read()
        except (Invalid, Malformed):
            self.read_table()
            raise

    def idempotency_key(self, sent: object = None) -> SentKey | None:
        """Call it once the body has been validated. `sent` stands in for a very large body."""
        key: str = self.environ.get("HTTP_IDEMPOTENCY_KEY", "").strip()
        if len(key) > LONGEST_KEY:
            raise BadField("Idempotency-Key", f"Must be at most {LONGEST_KEY} characters.")
        path = self.environ["PATH_INFO"].rstrip("/")
        return sent_key(key, path, sent or self._body) if key else None

    def versions_in(self, header: str) -> frozenset[int] | None:
        """The versions that If-Match or If-None-Match names. `None` if it is absent or `*`."""
        tags = self.environ.get(header, "").strip()
        if tags in ("", "*"):
            return None
        found = (_ENTITY_TAG.fullmatch(tag.strip()) for tag in tags.split(","))
        return frozenset(int(each[1]) for each in found if each)

    def json(self) -> object:
        self._body = bodies.read_json(self.environ, self.limits)
        return self._body

    def body(self, record: type[R]) -> R:
        return schema_for(record, self.limits).load(self.json())

    def query(self, record: type[R]) -> R:
        """The query string and path as a record. An empty value is the same as none."""
        shapes = {field.name: field.shape for field in fields_of(record)}
        raw = self.environ.get("QUERY_STRING", "").encode("latin-1").decode(errors="replace")
        values: dict[str, Any] = {}
        for name, text in (*parse_qsl(raw), *self.path.items()):
            shape = shapes.get(name)
            if shape and shape.item:
                values.setdefault(name, []).extend(typed(shape.item, t) for t in text.split(","))
            elif shape:
                values[name] = typed(shape, text)
            # Browsers and proxies add `_` to get past a cache.
            elif name not in self.path and name != "_":
                values[name] = text
        return schema_for(record, self.limits).load(values)

    def client_address(self) -> str:
        return client_address(self.services, self.environ)

    def authorize_creation(self) -> None:
        """Creating or importing a table: who may, and how often."""
        self.authorize_creation_with(_bearer_token(self.environ), _AS_BEARER)

    def authorize_creation_with(self, api_key: str | None, sent_as: str) -> None:
        services = self.services
        try:
            if not services.settings.open_creation:
                how = f"or a create key {sent_as}"
                _require_api_key(services, self.environ, api_key, how, _CREATION_IS_LOCAL)
        except (Forbidden, Unauthenticated):
            if not is_valid_key(services.create_keys, api_key or ""):
                raise
        self.services.throttle.charge_creation(self.client_address())


def client_address(services: Services, environ: WSGIEnvironment) -> str:
    """The nearest address that is not a trusted proxy. For IPv6, its /64 (one user's)."""
    forwarded, nearest = environ.get("HTTP_X_FORWARDED_FOR", "").split(","), ""
    for hop in (environ.get("REMOTE_ADDR", ""), *reversed(forwarded)):
        try:
            address = ipaddress.ip_address(_without_port(hop.strip(' \t"')))
        except ValueError:
            break
        address = getattr(address, "ipv4_mapped", None) or address
        whole = 32 if address.version == 4 else 64
        nearest = str(ipaddress.ip_network((address.packed, whole), strict=False))
        if not any(address in network for network in services.settings.trusted_proxies):
            break
    return nearest


def _without_port(hop: str) -> str:
    found = _WITH_PORT.fullmatch(hop)
    return (found[1] or found[2]) if found else hop


def _bearer_token(environ: WSGIEnvironment) -> str | None:
    words: list[str] = environ.get("HTTP_AUTHORIZATION", "").split()
    return words[1] if len(words) == 2 and words[0].lower() == "bearer" else None


def require_operator(services: Services, environ: WSGIEnvironment) -> None:
    _require_api_key(services, environ, _bearer_token(environ), _AS_BEARER, _METRICS_ARE_LOCAL)


def _require_api_key(
    services: Services, environ: WSGIEnvironment, given: str | None, sent_as: str, not_local: str
) -> None:
    """Where the operator has set none, a local request passes."""
    api_key = services.settings.api_key
    if api_key is None:
        if not is_local(environ):
            raise Forbidden("operator_only", not_local)
    elif not compare_digest(hash_token(given or ""), hash_token(api_key)):
        raise Unauthenticated("api_key_required", f"Send the operator's API key {sent_as}.")
