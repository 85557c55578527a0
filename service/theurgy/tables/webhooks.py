"""The host's webhooks. They are in the vault, so managing them adds nothing to the log."""

import base64
import secrets
from datetime import datetime
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from theurgy.problems import BadField, NotFound, OverLimit
from theurgy.records import Record, about, replace
from theurgy.store.deliveries import Deliveries
from theurgy.tables.acting import now
from theurgy.tables.callers import Caller, require_host
from theurgy.tables.clerk import Clerk
from theurgy.tables.drafts import WEBHOOK, Change, errand_key
from theurgy.tables.held import Held
from theurgy.tables.receipts import Receipt, idempotency
from theurgy.tables.vault import Webhook
from theurgy.tables.webhook_progress import Delivery, Progress, decode_progress
from theurgy.tables.webhook_targets import NOT_ALLOWED, Target, is_plainly_refused, target_of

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


def create_webhook(clerk: Clerk, caller: Caller, new: NewWebhook, key: str | None) -> WebhookInfo:
    url = new.url.strip()

    def plan(held: Held) -> Change:
        require_host(caller, held, _MANAGE)
        target = target_of(url)
        if is_plainly_refused(target.host, clerk.settings.webhook_networks):
            raise BadField("url", NOT_ALLOWED, code="target_not_allowed")
        if len(held.vault.webhooks) >= clerk.limits.webhooks:
            raise OverLimit("webhooks", clerk.limits.webhooks, "webhooks at a table")
        webhook = Webhook(
            id=secrets.token_hex(8),
            url=url,
            format=new.format or usual_format(target),
            secret="whsec_" + base64.b64encode(secrets.token_bytes(32)).decode(),
            created_at=now(),
            after_version=held.table.version,
        )
        # A receipt can outlive its webhook, and a retry brings the URL with it.
        receipt = Receipt(kept=msgspec.json.encode(replace(webhook, url="")))
        vault = replace(held.vault, webhooks=(*held.vault.webhooks, webhook))
        return Change(held.table, vault, receipt=receipt)

    once = idempotency(key, caller.key_scope, (WEBHOOK, url, new.format))
    visit = clerk.visit(caller.table_id, plan, once, caller.token_hash)
    if visit.change:
        receipt = visit.change.receipt
    else:
        assert once is not None and visit.replay is not None
        require_host(caller, visit.held, _MANAGE)
        receipt = once.check(visit.replay)
    webhook = msgspec.json.decode(receipt.kept, type=Webhook)
    return replace(_info(webhook, Progress()), url=url, secret=webhook.secret)


def usual_format(target: Target) -> Format:
    return "discord" if f".{target.host}".endswith(_DISCORD_DOMAINS) else "standard"


def list_webhooks(clerk: Clerk, deliveries: Deliveries, caller: Caller) -> tuple[WebhookInfo, ...]:
    webhooks = _as_host(clerk, caller).vault.webhooks
    stored = deliveries.progress(caller.table_id, [errand_key(each.id) for each in webhooks])
    return tuple(map(_info, webhooks, map(decode_progress, stored)))


def recent_deliveries(
    clerk: Clerk, deliveries: Deliveries, caller: Caller, webhook_id: str
) -> tuple[Delivery, ...]:
    _require_webhook(_as_host(clerk, caller), webhook_id)
    (stored,) = deliveries.progress(caller.table_id, [errand_key(webhook_id)])
    return decode_progress(stored).recent


def delete_webhook(clerk: Clerk, deliveries: Deliveries, caller: Caller, webhook_id: str) -> None:
    def plan(held: Held) -> Change:
        require_host(caller, held, _MANAGE)
        _require_webhook(held, webhook_id)
        others = tuple(each for each in held.vault.webhooks if each.id != webhook_id)
        vault = replace(held.vault, webhooks=others)
        return Change(held.table, vault, cleared=[errand_key(webhook_id)])

    clerk.visit(caller.table_id, plan, token_hash=caller.token_hash)
    deliveries.forget(caller.table_id, errand_key(webhook_id))


def _as_host(clerk: Clerk, caller: Caller) -> Held:
    held = clerk.visit(caller.table_id, token_hash=caller.token_hash).held
    require_host(caller, held, _MANAGE)
    return held


def _require_webhook(held: Held, webhook_id: str) -> None:
    if all(each.id != webhook_id for each in held.vault.webhooks):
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
