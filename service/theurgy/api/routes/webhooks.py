"""Webhooks, their recent deliveries, and mentions in Discord."""

from collections.abc import Iterator
from datetime import datetime
from typing import Annotated

from flask import Response

from theurgy.api.operations import TABLE, AnyEvent, Operation
from theurgy.api.request_context import RequestContext
from theurgy.api.responses import json_response
from theurgy.core.records import Record, about
from theurgy.tables.rulebook import Rulebook
from theurgy.webhooks import manage
from theurgy.webhooks.manage import NewWebhook, WebhookInfo, WebhookList
from theurgy.webhooks.mentions import Mention, set_mention
from theurgy.webhooks.progress import RECENT, Delivery

_WEBHOOKS = f"{TABLE}/webhooks"
_WEBHOOK = f"{_WEBHOOKS}/{{webhook_id}}"
_EXAMPLE_ID = {"webhook_id": "5be07c19d4a2f863"}


class DeliveryList(Record):
    """A webhook's latest attempts, newest first."""

    deliveries: tuple[Delivery, ...]


class WebhookPayload(Record):
    """The body of a delivery in the `standard` format."""

    type: Annotated[str, about("That of `data`: an event's, or `your_move` for a seat's own.")]
    timestamp: Annotated[datetime, about("When it happened, and not when it was sent.")]
    game: str
    table_id: str
    data: AnyEvent


def operations(rulebook: Rulebook) -> Iterator[Operation]:
    yield Operation(
        method="POST",
        path=_WEBHOOKS,
        name="create-webhook",
        summary="Add a webhook",
        description="The host has each later event posted to a URL, in order, as a spectator sees "
        "it, and signed to the Standard Webhooks spec. With `only`, any seat has its own moves "
        "posted instead. The table's version does not change.",
        handler=_create,
        body=NewWebhook,
        # A name that is never looked up, so that trying the example sends nothing to anyone.
        example={"url": "https://receiver.invalid/theurgy"},
        status=201,
        answers=WebhookInfo,
        delivers=WebhookPayload,
    )
    yield Operation(
        method="GET",
        path=_WEBHOOKS,
        name="list-webhooks",
        summary="List webhooks",
        description="This seat's own, and for the host the table's, with how far each has got.",
        handler=_list,
        answers=WebhookList,
    )
    yield Operation(
        method="DELETE",
        path=_WEBHOOK,
        name="delete-webhook",
        summary="Delete a webhook",
        description="Removes one that this seat can list. A delivery under way may still arrive.",
        handler=_delete,
        example=_EXAMPLE_ID,
        status=204,
    )
    yield Operation(
        method="GET",
        path=f"{_WEBHOOK}/deliveries",
        name="list-deliveries",
        summary="List a webhook's recent deliveries",
        description=f"The latest {RECENT} attempts, and why any of them failed.",
        handler=_deliveries,
        example=_EXAMPLE_ID,
        answers=DeliveryList,
    )
    yield Operation(
        method="POST",
        path=f"{TABLE}/mention",
        name="set-mention",
        summary="Be mentioned in Discord on your move",
        description="For this seat, in every webhook of the `discord` format. An empty body stops "
        "it. The table's version does not change.",
        handler=_mention,
        body=Mention,
        example={"discord_user_id": "100000000000000001"},
        answers=Mention,
    )


def _create(ctx: RequestContext) -> Response:
    caller = ctx.caller()
    new, key = ctx.parse_input(lambda: (ctx.body(NewWebhook), ctx.idempotency_key()))
    networks = ctx.services.settings.webhook_networks
    return json_response(manage.create_webhook(ctx.repository, networks, caller, new, key), 201)


def _list(ctx: RequestContext) -> Response:
    webhooks = manage.list_webhooks(ctx.repository, ctx.services.deliveries, ctx.caller())
    return json_response(webhooks)


def _delete(ctx: RequestContext) -> Response:
    store, webhook_id = ctx.services.deliveries, ctx.path["webhook_id"]
    manage.delete_webhook(ctx.repository, store, ctx.caller(), webhook_id)
    return Response(status=204)


def _deliveries(ctx: RequestContext) -> Response:
    store, webhook_id = ctx.services.deliveries, ctx.path["webhook_id"]
    recent = manage.recent_deliveries(ctx.repository, store, ctx.caller(), webhook_id)
    return json_response(DeliveryList(deliveries=recent))


def _mention(ctx: RequestContext) -> Response:
    caller = ctx.caller()
    wanted, key = ctx.parse_input(lambda: (ctx.body(Mention), ctx.idempotency_key()))
    return json_response(set_mention(ctx.repository, caller, wanted, key))
