"""All that the clients of one table were told."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

Event = Mapping[str, Any]
View = Mapping[str, Any]


class Request(NamedTuple):
    """An action that a feature sent."""

    feature: str
    is_acknowledged: bool


class Summary(NamedTuple):
    seat_id: str
    known_version: int
    """The latest that had been acknowledged when it was asked for."""
    row: Mapping[str, Any]


class TokenTrial(NamedTuple):
    token_id: str
    is_revoked: bool
    has_worked: bool


class Delivery(NamedTuple):
    message_id: str
    version: int


@dataclass
class Webhook:
    after_version: int
    deliveries: list[Delivery] = field(default_factory=list)


@dataclass
class ClientRecord:
    table_id: str
    seat_ids: list[str]
    answers: list[tuple[str, Sequence[Event]]] = field(default_factory=list)
    """The seat and the events of each acknowledged action."""
    streams: dict[str, list[Event]] = field(default_factory=dict)
    """By seat."""
    requests: dict[str, Request] = field(default_factory=dict)
    """By `client_ref`."""
    secrets: list[str] = field(default_factory=list)
    """Texts that the second seat must never see."""
    undos: dict[int, int] = field(default_factory=dict)
    """By its version, the version that each pinned."""
    state: dict[str, object] = field(default_factory=dict)
    """What the acknowledged actions should have left, by its path in the view."""
    token_trials: list[TokenTrial] = field(default_factory=list)
    token_ids: list[str] = field(default_factory=list)
    """Of those that were added and not revoked."""
    summaries: list[Summary] = field(default_factory=list)
    webhooks: dict[str, Webhook] = field(default_factory=dict)
    """By seat."""
    live_views: dict[int, View] = field(default_factory=dict)
    """The second seat's patched views, by version."""
    fetched_views: list[View] = field(default_factory=list)
    """That seat's too."""
    forks: dict[str, int] = field(default_factory=dict)
    """By its id, the version at which each was asked for."""
    final_view: View | None = None
    """The second seat's, after the last fault."""
    final_token_ids: list[str] = field(default_factory=list)
    """The added tokens that were listed then."""

    @property
    def version(self) -> int:
        """The latest that was acknowledged."""
        return max((events[-1]["version"] for _, events in self.answers), default=1)
