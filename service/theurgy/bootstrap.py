"""The one place where the parts are put together."""

import threading
from functools import partial

from theurgy.api.services import Services
from theurgy.core.settings import Settings, redis_url
from theurgy.game_registry import rulebooks
from theurgy.jobs.queue_worker import Handler
from theurgy.jobs.queues import ERRANDS, WEBHOOKS, Queues
from theurgy.jobs.worker import work
from theurgy.store.connection import Connection, connect
from theurgy.store.outbox import Outbox
from theurgy.store.rate_limits import RateLimiter
from theurgy.store.subscriptions import Subscriptions
from theurgy.store.tables import TableStore
from theurgy.store.tickets import TicketStore
from theurgy.tables.commands.run_job import run_job
from theurgy.tables.commit.repository import TableRepository
from theurgy.webhooks.store import DeliveryStore


class Bootstrap:
    """Make one in each process, after any fork."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.queue_url = settings.queue_url or redis_url(settings)
        self.connection = Connection(redis_url(settings), settings.wait_replicas)
        self.queues = Queues(connect(self.queue_url))
        self.outbox = Outbox(self.connection)
        self.store = TableStore(self.connection)
        self.repository = TableRepository(self.store, rulebooks(), settings, self.queues.enqueue)

    def api(self, *, is_public: bool) -> Services:
        return Services(
            settings=self.settings,
            repository=self.repository,
            connection=self.connection,
            deliveries=DeliveryStore(self.connection),
            subscriptions=Subscriptions(self.connection),
            outbox=self.outbox,
            rates=RateLimiter(self.connection),
            tickets=TicketStore(self.connection),
            queue_depths=self.queues.depths,
            worker_is_alive=self.queues.worker_is_alive,
            is_public=is_public,
        )

    def work(self, stopping: threading.Event) -> None:
        # The API never sends a webhook, and starts sooner without these.
        from theurgy.webhooks.delivery_pool import DeliveryPool
        from theurgy.webhooks.sender import Sender

        # With connections of their own, webhooks cannot leave a payout waiting for one.
        apart = Bootstrap(self.settings)
        couriers = DeliveryPool(Sender(apart.repository, DeliveryStore(apart.connection), stopping))
        handlers: dict[str, Handler] = {
            ERRANDS: partial(run_job, self.repository, self.outbox),
            WEBHOOKS: couriers.dispatch,
        }
        work(self.repository, self.outbox, self.queues, self.queue_url, handlers, stopping)
        couriers.wait()
