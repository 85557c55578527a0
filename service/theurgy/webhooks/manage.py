"""The table's webhooks and each seat's own. They are table secrets, and are not in the log."""

import base64
from datetime import datetime
from secrets import token_bytes, token_hex
from typing import Annotated, Literal
from urllib.parse import urlsplit

import msgspec
from msgspec import Meta

from theurgy.core.clock import now
from theurgy.core.problems import BadField, NotFound, OverLimit
from theurgy.core.records import Record, about, replace
from theurgy.core.settings import Networks
from theurgy.tables.actions.decide import Change
from theurgy.tables.commands.caller import Caller, read_as, require_host
from theurgy.tables.commit.cache import CachedTable
from theurgy.tables.commit.group_commit import Committed
from theurgy.tables.commit.receipts import SentKey, idempotency
from theurgy.tables.commit.repository import TableRepository
from theurgy.tables.commit.scheduling import job_key
from theurgy.tables.model.table_secrets import Webhook
from theurgy.webhooks.progress import Delivery, DeliveryOutcome, Progress, decode_progress
from theurgy.webhooks.store import DeliveryStore
from theurgy.webhooks.targets import NOT_ALLOWED, Target, is_refused_without_lookup, target_of

Format = Literal["standard", "discord", "text"]
Status = Literal["active", "retrying", "refused", "disabled"]

_STATUSES: dict[DeliveryOutcome, Status] = {
    "delivered": "active",
    "failed": "retrying",
    "skipped": "refused",
    "disabled": "disabled",
}
_DOMAINS: dict[str, Format] = {
    ".discord.com": "discord",
    ".discordapp.com": "discord",
    ".ntfy.sh": "text",
}


class NewWebhook(Record):
    """Where to send each event, or each of this seat's moves, from now on."""

    url: Annotated[str, Meta(min_length=1, max_length=2000), about("An https or http URL.")]
    format: Annotated[
        Format | None,
        about("If none is given: `discord` at discord.com, `text` at ntfy.sh, else `standard`."),
    ] = None
    only: Annotated[
        Literal["my_move"] | None,
        about("Makes it this seat's own: one delivery each time the table starts to wait for it."),
    ] = None


class WebhookInfo(Record):
    """A receiver of this table's events, or of one seat's moves."""

    id: str
    url: Annotated[str, about("It ends in `/…` after the domain, if an earlier host added it.")]
    format: Annotated[str, about("`standard`, `discord` or `text`; more may be added.")]
    created_at: datetime
    status: Annotated[
        Status,
        about("It is `refused` while its latest message was skipped for that reason."),
    ]
    cursor: Annotated[str, about("The events up to here are dealt with. It works as `after`.")]
    error: Annotated[str | None, about("Why it is not active.")] = None
    secret: Annotated[str | None, about("Verifies signatures. It is shown only at creation.")] = (
        None
    )
    only: Annotated[Literal["my_move"] | None, about("On a seat's own.")] = None


class WebhookList(Record):
    """The webhooks that this seat manages: the table's if it is the host, and then its own."""

    webhooks: tuple[WebhookInfo, ...]
    discord_user_id: Annotated[str | None, about("Whom Discord mentions on this seat's move.")] = (
        None
    )


def create_webhook(
    repository: TableRepository,
    allowed: Networks,
    caller: Caller,
    new: NewWebhook,
    key: SentKey | None,
) -> WebhookInfo:
    url = new.url.strip()

    def owner(cached: CachedTable) -> str | None:
        if new.only:
            return caller.actor(cached).seat_id
        require_host(caller, cached, 'add a webhook without "only": "my_move"')
        return None

    def plan(cached: CachedTable) -> Change:
        seat_id = owner(cached)
        target = target_of(url)
        if is_refused_without_lookup(target.host, allowed):
            raise BadField("url", NOT_ALLOWED, code="target_not_allowed")
        _require_room(cached, seat_id)
        webhook = Webhook(
            id=token_hex(8),
            url=url,
            format=new.format or default_format(target),
            secret="whsec_" + base64.b64encode(token_bytes(32)).decode(),
            created_at=now(),
            after_version=cached.table.version,
            seat_id=seat_id,
            added_by=None if seat_id in (None, caller.seat_id) else caller.seat_id,
            token_ids=(cached.secrets.token(caller.token_hash).id,),
        )
        # A receipt can outlive its webhook, and a retry brings the URL with it.
        kept = msgspec.json.encode(replace(webhook, url=""))
        secrets = replace(cached.secrets, webhooks=(*cached.secrets.webhooks, webhook))
        return Change(cached.table, secrets, kept=kept)

    once = idempotency(key, caller.key_scope)
    outcome = repository.commit(caller.table_id, plan, once, caller.token_hash)
    if isinstance(outcome, Committed):
        kept = outcome.change.kept
    else:
        owner(outcome.cached)
        kept = outcome.matching_receipt(resembles=bool(outcome.receipt.kept)).kept
    webhook = msgspec.json.decode(kept, type=Webhook)
    return replace(_info(webhook, Progress()), url=url, secret=webhook.secret)


def default_format(target: Target) -> Format:
    known = (each for domain, each in _DOMAINS.items() if f".{target.host}".endswith(domain))
    return next(known, "standard")


def list_webhooks(
    repository: TableRepository, deliveries: DeliveryStore, caller: Caller
) -> WebhookList:
    cached, actor = read_as(repository, caller)
    tokens = {each.id for each in cached.secrets.tokens_of(caller.seat_id)}
    webhooks = [
        _without_path(each) if not each.seat_id and tokens.isdisjoint(each.token_ids) else each
        for each in _managed_by(caller, cached)
    ]
    stored = deliveries.progress(caller.table_id, [job_key(each.id) for each in webhooks])
    user = cached.secrets.discord_users.get(actor.seat_id)
    return WebhookList(
        webhooks=tuple(map(_info, webhooks, map(decode_progress, stored))),
        discord_user_id=user.id if user else None,
    )


def recent_deliveries(
    repository: TableRepository, deliveries: DeliveryStore, caller: Caller, webhook_id: str
) -> tuple[Delivery, ...]:
    _require_webhook(caller, repository.read(caller.table_id, caller.token_hash), webhook_id)
    (stored,) = deliveries.progress(caller.table_id, [job_key(webhook_id)])
    return decode_progress(stored).recent


def delete_webhook(
    repository: TableRepository, deliveries: DeliveryStore, caller: Caller, webhook_id: str
) -> None:
    def plan(cached: CachedTable) -> Change:
        _require_webhook(caller, cached, webhook_id)
        others = tuple(each for each in cached.secrets.webhooks if each.id != webhook_id)
        secrets = replace(cached.secrets, webhooks=others)
        return Change(cached.table, secrets, finished_jobs=[job_key(webhook_id)])

    repository.commit(caller.table_id, plan, token_hash=caller.token_hash)
    deliveries.forget(caller.table_id, job_key(webhook_id))


def _require_room(cached: CachedTable, seat_id: str | None) -> None:
    count = sum(each.seat_id == seat_id for each in cached.secrets.webhooks)
    if seat_id and count >= cached.limits.seat_webhooks:
        raise OverLimit("seat_webhooks", cached.limits.seat_webhooks, "webhooks of a seat's moves")
    if not seat_id and count >= cached.limits.webhooks:
        raise OverLimit("webhooks", cached.limits.webhooks, "webhooks at a table")


def _managed_by(caller: Caller, cached: CachedTable) -> list[Webhook]:
    """A playing host is not shown another seat's own: an ntfy URL is enough to listen in."""
    actor, is_host = caller.actor(cached), caller.seat_id == cached.table.roster.host_id
    return [
        each
        for each in cached.secrets.webhooks
        if (each.seat_id == actor.seat_id and actor.limited_to_id in (None, each.added_by))
        or (each.seat_id is None and is_host)
    ]


def _without_path(webhook: Webhook) -> Webhook:
    """An earlier host's URL is a credential: with it, one can post to her Discord channel."""
    url = urlsplit(webhook.url)
    return replace(webhook, url=f"{url.scheme}://{url.netloc.rpartition('@')[2]}/…")


def _require_webhook(caller: Caller, cached: CachedTable, webhook_id: str) -> None:
    """Another seat's is answered as one that does not exist."""
    if all(each.id != webhook_id for each in _managed_by(caller, cached)):
        if any(each.id == webhook_id and not each.seat_id for each in cached.secrets.webhooks):
            require_host(caller, cached, "manage the table's webhooks")
        detail = "This table has no such webhook. List its webhooks to see their ids."
        raise NotFound("webhook_not_found", detail)


def _info(webhook: Webhook, progress: Progress) -> WebhookInfo:
    latest = progress.recent[0] if progress.recent else None
    return WebhookInfo(
        id=webhook.id,
        url=webhook.url,
        format=webhook.format,
        created_at=webhook.created_at,
        status=_STATUSES[latest.outcome] if latest else "active",
        cursor=str(progress.cursor(webhook)),
        error=latest.error if latest else None,
        only="my_move" if webhook.seat_id else None,
    )
