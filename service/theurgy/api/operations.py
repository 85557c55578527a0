"""The declaration of one operation. Flask's routes and `openapi.yaml` are both made from these."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from flask import Response

from theurgy.api.request_context import RequestContext
from theurgy.api.responses import JSON
from theurgy.core.records import Record

TABLE = "/tables/{table_id}"

Header = Literal["If-Match", "If-None-Match", "Last-Event-ID"]


class AnyEvent(Record):
    """Stands for the game's flat event schema."""


class AnyTable(Record):
    """Stands for the game's view."""


class AnyBatchItem(Record):
    """Stands for an object that has one of the game's actions."""


class AnyExport(Record):
    """Stands for the game's export."""


@dataclass(frozen=True, kw_only=True)
class Operation:
    method: Literal["GET", "POST", "DELETE"]
    path: str
    """Below `/v1/{game}`."""
    name: str
    summary: str
    description: str
    handler: Callable[[RequestContext], Response]
    access: Literal["seat", "operator", "anyone", "anyone or app", "seat or ticket"] = "seat"
    headers: tuple[Header, ...] = ()
    query: type[Record] | None = None
    body: type[Record] | None = None
    example: Mapping[str, Any] = field(default_factory=dict)
    """A body, or for a GET the values of its parameters."""
    status: int = 200
    may_queue: bool = False
    """Whether it can also answer 202, for an action that the worker finishes."""
    answers: type[Record] | None = None
    delivers: type[Record] | None = None
    """What is later posted to the `url` in its body."""
    media_type: str = JSON
    may_be_too_large: bool = False
    """Whether it can answer 413 though it has no body."""
    action: str | None = None
    """The action that it takes, which clients can find it by."""
    rule: str | None = None
