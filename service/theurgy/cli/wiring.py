"""The one place where the parts are put together."""

import threading
from functools import partial

from theurgy.api.services import Services
from theurgy.cli.catalogue import rulebooks
from theurgy.cli.checks import redis_url
from theurgy.jobs.lanes import Handler
from theurgy.jobs.queues import ERRANDS, WEBHOOKS, Queues
from theurgy.jobs.worker import work
from theurgy.settings import Settings
from theurgy.store.connection import Connection, connect
from theurgy.store.deliveries import Deliveries
from theurgy.store.notices import Notices
from theurgy.store.outbox import Outbox
from theurgy.store.rates import Rates
from theurgy.store.tables import TableStore
from theurgy.store.tickets import TicketStore
from theurgy.tables.clerk import Clerk
from theurgy.tables.errands import run_errand


class Wiring:
    """Make one in each process, after any fork."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.queue_url = settings.queue_url or redis_url(settings)
        self.connection = Connection(redis_url(settings), settings.wait_replicas)
        self.queues = Queues(connect(self.queue_url))
        self.outbox = Outbox(self.connection)
        self.store = TableStore(self.connection)
        self.clerk = Clerk(self.store, rulebooks(), settings, self.queues.enqueue)

    def api(self, *, is_public: bool) -> Services:
        return Services(
            settings=self.settings,
            clerk=self.clerk,
            connection=self.connection,
            deliveries=Deliveries(self.connection),
            notices=Notices(self.connection),
            outbox=self.outbox,
            rates=Rates(self.connection),
            tickets=TicketStore(self.connection),
            queue_depths=self.queues.depths,
            worker_is_alive=self.queues.worker_is_alive,
            is_public=is_public,
        )

    def work(self, stopping: threading.Event) -> None:
        # The API never sends a webhook, and starts sooner without these.
        from theurgy.jobs.couriers import Couriers
        from theurgy.jobs.sending import Sender

        # With connections of their own, webhooks cannot leave a payout waiting for one.
        apart = Wiring(self.settings)
        couriers = Couriers(Sender(apart.clerk, Deliveries(apart.connection), stopping))
        handlers: dict[str, Handler] = {
            ERRANDS: partial(run_errand, self.clerk, self.outbox),
            WEBHOOKS: couriers.dispatch,
        }
        work(self.clerk, self.outbox, self.queues, self.queue_url, handlers, stopping)
        couriers.wait()
