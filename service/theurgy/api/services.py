"""The API's dependencies, which `bootstrap.py` supplies."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from theurgy.core.settings import Settings
from theurgy.store.create_keys import CreateKeyStore
from theurgy.store.outbox import Outbox
from theurgy.store.redis.connection import Connection
from theurgy.store.redis.subscriptions import Subscriptions
from theurgy.store.tables import TableStore
from theurgy.store.tickets import TicketStore
from theurgy.tables.commit.repository import TableRepository
from theurgy.tables.commit.throttle import Throttle
from theurgy.tables.read.event_feed import EventFeed
from theurgy.tables.read.fan_out import FanOut
from theurgy.tables.read.log_reader import LogReader
from theurgy.tables.read.past_versions import PastVersions
from theurgy.tables.read.stream_limits import StreamLimits
from theurgy.tables.read.summaries import Summaries
from theurgy.tables.rulebook import Rulebook
from theurgy.webhooks.store import DeliveryStore


@dataclass(frozen=True, kw_only=True)
class Services:
    settings: Settings
    rulebooks: Mapping[str, Rulebook]
    repository: TableRepository
    store: TableStore
    log: LogReader
    past: PastVersions
    feed: EventFeed
    fan_out: FanOut
    stream_limits: StreamLimits
    summaries: Summaries
    connection: Connection
    deliveries: DeliveryStore
    subscriptions: Subscriptions
    outbox: Outbox
    throttle: Throttle
    create_keys: CreateKeyStore
    tickets: TicketStore
    queue_depths: Callable[[], dict[str, int]]
    worker_is_alive: Callable[[], bool]
