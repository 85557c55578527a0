"""What the API is given to work with."""

from collections.abc import Callable
from dataclasses import dataclass

from theurgy.core.settings import Settings
from theurgy.store.connection import Connection
from theurgy.store.outbox import Outbox
from theurgy.store.rate_limits import RateLimiter
from theurgy.store.subscriptions import Subscriptions
from theurgy.store.tickets import TicketStore
from theurgy.tables.commit.repository import TableRepository
from theurgy.webhooks.store import DeliveryStore


@dataclass(frozen=True, kw_only=True)
class Services:
    settings: Settings
    repository: TableRepository
    connection: Connection
    deliveries: DeliveryStore
    subscriptions: Subscriptions
    outbox: Outbox
    rates: RateLimiter
    tickets: TicketStore
    queue_depths: Callable[[], dict[str, int]]
    worker_is_alive: Callable[[], bool]
    is_public: bool
    """Whether the API is bound beyond loopback."""
