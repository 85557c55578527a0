"""What the API is given to work with."""

from collections.abc import Callable
from dataclasses import dataclass

from theurgy.settings import Settings
from theurgy.store.connection import Connection
from theurgy.store.deliveries import Deliveries
from theurgy.store.notices import Notices
from theurgy.store.outbox import Outbox
from theurgy.store.rates import Rates
from theurgy.store.tickets import TicketStore
from theurgy.tables.clerk import Clerk


@dataclass(frozen=True, kw_only=True)
class Services:
    settings: Settings
    clerk: Clerk
    connection: Connection
    deliveries: Deliveries
    notices: Notices
    outbox: Outbox
    rates: Rates
    tickets: TicketStore
    queue_depths: Callable[[], dict[str, int]]
    worker_is_alive: Callable[[], bool]
    is_public: bool
    """Whether the API is bound beyond loopback."""
