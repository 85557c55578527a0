"""The host's webhooks. They are table secrets, so managing them adds nothing to the log."""

import base64
from datetime import datetime
from secrets import token_bytes, token_hex
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from theurgy.core.clock import now
from theurgy.core.problems import BadField, NotFound, OverLimit
from theurgy.core.records import Record, about, replace
from theurgy.core.settings import Networks
from theurgy.tables.actions.decide import Change
from theurgy.tables.commands.caller import Caller, require_host
from theurgy.tables.commit.cache import CachedTable
from theurgy.tables.commit.group_commit import Committed
from theurgy.tables.commit.receipts import idempotency
from theurgy.tables.commit.repository import TableRepository
from theurgy.tables.commit.unit_of_work import WEBHOOK, job_key
from theurgy.tables.model.table_secrets import Webhook
from theurgy.webhooks.progress import Delivery, Progress, decode_progress
from theurgy.webhooks.store import DeliveryStore
from theurgy.webhooks.targets import NOT_ALLOWED, Target, is_refused_without_lookup, target_of

Format = Literal["standard", "discord"]

_MANAGE = "manage webhooks"
_DISCORD_DOMAINS = (".discord.com", ".discordapp.com")


class NewWebhook(Record):
    """Where to send each event from now on."""

    url: Annotated[str, Meta(min_length=1, max_length=2000), about("An https or http URL.")]
    format: Annotated[
        Format | None, about("If none is given: `discord` for a URL of Discord's, else `standard`.")
    ] = None


class WebhookInfo(Record):
    """A receiver of this table's events."""

    id: str
    url: str
    format: Annotated[str, about("`standard` or `discord`; more may be added.")]
    created_at: datetime
    status: Literal["active", "retrying", "disabled"]
    cursor: Annotated[str, about("The events up to here are dealt with. It works as `after`.")]
    error: Annotated[str | None, about("Why it is retrying, or was disabled.")] = None
    secret: Annotated[str | None, about("Verifies signatures. It is shown only at creation.")] = (
        None
    )


def create_webhook(
    repository: TableRepository, allowed: Networks, caller: Caller, new: NewWebhook, key: str | None
) -> WebhookInfo:
    url = new.url.strip()

    def plan(cached: CachedTable) -> Change:
        require_host(caller, cached, _MANAGE)
        target = target_of(url)
        if is_refused_without_lookup(target.host, allowed):
            raise BadField("url", NOT_ALLOWED, code="target_not_allowed")
        if len(cached.secrets.webhooks) >= cached.limits.webhooks:
            raise OverLimit("webhooks", cached.limits.webhooks, "webhooks at a table")
        webhook = Webhook(
            id=token_hex(8),
            url=url,
            format=new.format or default_format(target),
            secret="whsec_" + base64.b64encode(token_bytes(32)).decode(),
            created_at=now(),
            after_version=cached.table.version,
        )
        # A receipt can outlive its webhook, and a retry brings the URL with it.
        kept = msgspec.json.encode(replace(webhook, url=""))
        secrets = replace(cached.secrets, webhooks=(*cached.secrets.webhooks, webhook))
        return Change(cached.table, secrets, kept=kept)

    once = idempotency(key, caller.key_scope, (WEBHOOK, url, new.format))
    outcome = repository.commit(caller.table_id, plan, once, caller.token_hash)
    if isinstance(outcome, Committed):
        kept = outcome.change.kept
    else:
        require_host(caller, outcome.cached, _MANAGE)
        kept = outcome.matching_receipt().kept
    webhook = msgspec.json.decode(kept, type=Webhook)
    return replace(_info(webhook, Progress()), url=url, secret=webhook.secret)


def default_format(target: Target) -> Format:
    return "discord" if f".{target.host}".endswith(_DISCORD_DOMAINS) else "standard"


def list_webhooks(
    repository: TableRepository, deliveries: DeliveryStore, caller: Caller
) -> tuple[WebhookInfo, ...]:
    webhooks = _as_host(repository, caller).secrets.webhooks
    stored = deliveries.progress(caller.table_id, [job_key(each.id) for each in webhooks])
    return tuple(map(_info, webhooks, map(decode_progress, stored)))


def recent_deliveries(
    repository: TableRepository, deliveries: DeliveryStore, caller: Caller, webhook_id: str
) -> tuple[Delivery, ...]:
    _require_webhook(_as_host(repository, caller), webhook_id)
    (stored,) = deliveries.progress(caller.table_id, [job_key(webhook_id)])
    return decode_progress(stored).recent


def delete_webhook(
    repository: TableRepository, deliveries: DeliveryStore, caller: Caller, webhook_id: str
) -> None:
    def plan(cached: CachedTable) -> Change:
        require_host(caller, cached, _MANAGE)
        _require_webhook(cached, webhook_id)
        others = tuple(each for each in cached.secrets.webhooks if each.id != webhook_id)
        secrets = replace(cached.secrets, webhooks=others)
        return Change(cached.table, secrets, finished_jobs=[job_key(webhook_id)])

    repository.commit(caller.table_id, plan, token_hash=caller.token_hash)
    deliveries.forget(caller.table_id, job_key(webhook_id))


def _as_host(repository: TableRepository, caller: Caller) -> CachedTable:
    cached = repository.read(caller.table_id, caller.token_hash)
    require_host(caller, cached, _MANAGE)
    return cached


def _require_webhook(cached: CachedTable, webhook_id: str) -> None:
    if all(each.id != webhook_id for each in cached.secrets.webhooks):
        detail = "This table has no such webhook. List its webhooks to see their ids."
        raise NotFound("webhook_not_found", detail)


def _info(webhook: Webhook, progress: Progress) -> WebhookInfo:
    return WebhookInfo(
        id=webhook.id,
        url=webhook.url,
        format=webhook.format,
        created_at=webhook.created_at,
        status="disabled" if progress.disabled else "retrying" if progress.failures else "active",
        cursor=str(progress.cursor(webhook)),
        error=progress.recent[0].error if progress.disabled or progress.failures else None,
    )
