"""The one place where the parts are put together."""

import threading
from functools import partial
from typing import NoReturn, cast

from theurgy.api.services import Services
from theurgy.core.problems import NotFound
from theurgy.core.settings import Settings, redis_url
from theurgy.game_registry import rulebooks
from theurgy.jobs.queue_worker import Handler
from theurgy.jobs.queues import GAME_QUEUE, WEBHOOK_QUEUE, Queues
from theurgy.jobs.relay import relay
from theurgy.jobs.worker import PeriodicTasks, run_worker
from theurgy.store.backup.raw_tables import RawTables
from theurgy.store.create_keys import CreateKeyStore
from theurgy.store.memory import MemoryOutbox, MemoryStore, MemorySubscriptions, MemorySummaries
from theurgy.store.outbox import Outbox
from theurgy.store.outbox_watch import watching
from theurgy.store.rate_limits import RateLimiter
from theurgy.store.redis.connection import Connection, connect
from theurgy.store.redis.subscriptions import Subscriptions
from theurgy.store.summaries import SummaryStore
from theurgy.store.tables import TableStore
from theurgy.store.tickets import TicketStore
from theurgy.tables.commands.delete_table import expire_tables
from theurgy.tables.commands.run_job import run_or_postpone
from theurgy.tables.commit.cache import TableCache
from theurgy.tables.commit.loader import TableLoader
from theurgy.tables.commit.repository import TableRepository
from theurgy.tables.commit.throttle import Throttle
from theurgy.tables.read.event_feed import EventFeed
from theurgy.tables.read.fan_out import FanOut
from theurgy.tables.read.log_reader import LogReader
from theurgy.tables.read.past_versions import PastVersions
from theurgy.tables.read.stream_limits import StreamLimits
from theurgy.tables.read.summaries import Summaries
from theurgy.webhooks.store import DeliveryStore


class Bootstrap:
    """Make one in each process, after any fork."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._open_storage()
        self.raw_tables = RawTables(self.connection)
        self.create_keys = CreateKeyStore(self.connection)
        self.log = LogReader(self.store)
        self.loader = TableLoader(rulebooks(), settings.limits)
        limiter = RateLimiter(self.connection)
        self.throttle = Throttle(limiter, settings.rate_limit, settings.rate_burst)
        cache = TableCache(settings.cached_tables, settings.cache_bytes)
        self.repository = TableRepository(
            self.store, cache, self.loader, self.throttle, self.queues.enqueue
        )

    def _open_storage(self) -> None:
        settings, pool_size = self.settings, self.settings.redis_pool_size
        self.queue_url = settings.queue_url or redis_url(settings)
        self.connection = Connection(redis_url(settings), settings.wait_replicas, pool_size)
        self.queues = Queues(connect(self.queue_url, pool_size=pool_size))
        self.outbox = Outbox(self.connection)
        self.subscriptions = Subscriptions(self.connection)
        self.store = TableStore(self.connection, self.subscriptions)
        self.summaries = SummaryStore(self.connection)

    def api(self) -> Services:
        subscriptions = self.subscriptions
        limits = StreamLimits(self.settings.max_streams, self.settings.max_seat_streams)
        feed = EventFeed(self.repository, self.log, subscriptions, limits)
        return Services(
            settings=self.settings,
            rulebooks=rulebooks(),
            repository=self.repository,
            store=self.store,
            log=self.log,
            past=PastVersions(self.store, self.log),
            feed=feed,
            fan_out=FanOut(self.repository, feed, subscriptions, self.settings.heartbeat_seconds),
            stream_limits=limits,
            summaries=Summaries(self.summaries, self.repository, self.log, self.throttle),
            connection=self.connection,
            deliveries=DeliveryStore(self.connection),
            subscriptions=subscriptions,
            outbox=self.outbox,
            throttle=self.throttle,
            create_keys=self.create_keys,
            tickets=TicketStore(self.connection),
            queue_depths=self.queues.depths,
            worker_is_alive=self.queues.worker_is_alive,
        )

    def work(self, stopping: threading.Event) -> None:
        # The API never sends a webhook, and starts sooner without these.
        from theurgy.webhooks.delivery_pool import DeliveryPool
        from theurgy.webhooks.messages import Messages
        from theurgy.webhooks.new_waits import NewWaits
        from theurgy.webhooks.sender import Sender

        # With connections of their own, webhooks cannot leave a payout waiting for one.
        own = Bootstrap(self.settings)
        deliveries = DeliveryStore(own.connection)
        messages = Messages(own.log, NewWaits(own.log, PastVersions(own.store, own.log)))
        pool = DeliveryPool(Sender(own.repository, messages, deliveries, self.settings, stopping))
        handlers: dict[str, Handler] = {
            GAME_QUEUE: partial(run_or_postpone, self.repository, self.outbox),
            WEBHOOK_QUEUE: pool.dispatch,
        }
        periodic: PeriodicTasks = {self.queues.record_heartbeat: 4}
        if days := self.settings.retention_days:
            periodic[partial(expire_tables, self.repository, self.store, days * 86_400)] = 3600
        with watching(self.outbox, self.subscriptions) as watch:
            periodic[partial(relay, watch, self.outbox, self.queues)] = 0.2
            run_worker(self.queue_url, handlers, periodic, stopping)
        pool.wait()


class InMemory(Bootstrap):
    """The same parts with no Redis, for `theurgy.local`, which runs the outbox's jobs itself."""

    outbox: MemoryOutbox
    store: MemoryStore

    def _open_storage(self) -> None:
        self.connection = cast(Connection, _NoRedis())
        self.queues = _NoQueues()
        self.outbox = MemoryOutbox()
        self.subscriptions = MemorySubscriptions(self.connection)
        self.store = MemoryStore(self.outbox, self.subscriptions)
        self.summaries = MemorySummaries(self.store)


def needs_a_server() -> NotFound:
    detail = "A table in this process has no webhooks, tickets or probes. Use a running service."
    return NotFound("needs_a_server", detail)


class _NoRedis:
    def __getattr__(self, name: str) -> NoReturn:
        raise needs_a_server()


class _NoQueues(Queues):
    def __init__(self) -> None:
        pass

    def enqueue(self, table_id: str, key: str) -> None:
        """The job is in the outbox already."""
