"""Sends a webhook's pending events, in order, under a lease that outlasts any attempt."""

import logging
import threading
import time
from secrets import token_hex

import msgspec

from theurgy.core.clock import now
from theurgy.core.problems import NotFound
from theurgy.core.records import replace
from theurgy.core.settings import Settings
from theurgy.tables.commit.repository import TableRepository
from theurgy.tables.commit.scheduling import job_key
from theurgy.tables.model.table_secrets import Webhook
from theurgy.webhooks.formats import discord, standard, text
from theurgy.webhooks.http_post import HttpPoster, PostFailed
from theurgy.webhooks.messages import Message, Messages
from theurgy.webhooks.progress import AttemptResult, decode_progress
from theurgy.webhooks.store import DeliveryStore
from theurgy.webhooks.targets import target_of

log = logging.getLogger(__name__)

_VERSIONS_PER_RUN = 50
_LEASE_MARGIN_SECONDS = 2
_FORMATS = {"discord": discord, "text": text}


class Sender:
    def __init__(
        self,
        repository: TableRepository,
        messages: Messages,
        deliveries: DeliveryStore,
        settings: Settings,
        stopping: threading.Event,
    ) -> None:
        self._repository = repository
        self._messages = messages
        self._deliveries = deliveries
        self._stopping = stopping
        self._poster = HttpPoster(settings.webhook_networks)
        self._attempt_seconds = settings.webhook_seconds
        self.lease_seconds = self._attempt_seconds + _LEASE_MARGIN_SECONDS

    def is_failing(self, table_id: str, key: str) -> bool:
        (stored,) = self._deliveries.progress(table_id, [key])
        return decode_progress(stored).failures > 0

    def send_pending(self, table_id: str, key: str) -> None:
        """If it is cut short, the lease runs out and the relay queues the webhook again."""
        lease = (table_id, key, token_hex(8))
        stored = self._deliveries.take(*lease, self.lease_seconds)
        if stored is None:
            return
        progress = decode_progress(stored)
        try:
            cached = self._repository.read(table_id)
            webhook = next((w for w in cached.secrets.webhooks if job_key(w.id) == key), None)
            if webhook is None:
                self._deliveries.forget(table_id, key)
                return
            if progress.disabled:
                self._deliveries.release(*lease, 0, None)
                return
            after = progress.cursor(webhook)
            last = min(after.version + _VERSIONS_PER_RUN, cached.table.version)
            pending, end = self._messages.after(cached, webhook, after, last)
        except NotFound:
            return

        progress, pause = progress.resumed_at(pending[0].cursor if pending else None), 0.0
        while True:
            if not pending:
                progress = replace(progress, sent=end)
            # Each deadline is fixed before its lease is asked for, so that it falls inside it.
            deadline = time.monotonic() + self._attempt_seconds
            if not self._deliveries.renew(
                *lease, self.lease_seconds, msgspec.json.encode(progress)
            ):
                return
            if not pending or pause or progress.disabled or self._stopping.is_set():
                break
            message = pending[0]
            result = self._attempt(webhook, message, deadline)
            progress = progress.after(message.id_for(webhook.id), message.cursor, result, now())
            if result.error:
                what = f"Webhook {webhook.id} of table {table_id}, at event {message.cursor}"
                log.info("%s: %s. %s", what, progress.recent[0].outcome, result.error)
            pause = progress.pause(result)
            if progress.sent == message.cursor:
                del pending[0]
        sent_version = None if progress.disabled else 0 if pending else last
        self._deliveries.release(*lease, pause, sent_version)

    def _attempt(self, webhook: Webhook, message: Message, deadline: float) -> AttemptResult:
        format_ = _FORMATS.get(webhook.format, standard)
        target, body, headers = format_.request(target_of(webhook.url), message)
        signature = standard.signature_headers(webhook.secret, message.id_for(webhook.id), body)
        try:
            response = self._poster.post(target, {**headers, **signature}, body, deadline)
        except PostFailed as cause:
            return AttemptResult("failed", error=str(cause))
        result: AttemptResult = format_.result_of(response)
        return result
