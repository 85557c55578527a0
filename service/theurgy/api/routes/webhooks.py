"""The host's webhooks, and their recent deliveries."""

from collections.abc import Iterator

from flask import Response

from theurgy.api.answers import json_answer
from theurgy.api.calls import Call
from theurgy.api.operations import TABLE, Operation
from theurgy.records import Record
from theurgy.tables import webhooks
from theurgy.tables.rulebook import Rulebook
from theurgy.tables.webhook_progress import RECENT, Delivery
from theurgy.tables.webhooks import NewWebhook, WebhookInfo

_WEBHOOKS = f"{TABLE}/webhooks"
_WEBHOOK = f"{_WEBHOOKS}/{{webhook_id}}"
_EXAMPLE_ID = {"webhook_id": "5be07c19d4a2f863"}


class WebhookList(Record):
    """A table's webhooks, oldest first."""

    webhooks: tuple[WebhookInfo, ...]


class DeliveryList(Record):
    """A webhook's latest attempts, newest first."""

    deliveries: tuple[Delivery, ...]


def operations(rulebook: Rulebook) -> Iterator[Operation]:
    yield Operation(
        method="POST",
        path=_WEBHOOKS,
        name="create-webhook",
        summary="Add a webhook",
        description="The host has each later event posted to a URL, in order, as a spectator sees "
        "it, and signed to the Standard Webhooks spec. The table's version does not change.",
        handler=_create,
        body=NewWebhook,
        # A name that is never looked up, so that trying the example sends nothing to anyone.
        example={"url": "https://receiver.invalid/theurgy"},
        status=201,
        answers=WebhookInfo,
    )
    yield Operation(
        method="GET",
        path=_WEBHOOKS,
        name="list-webhooks",
        summary="List webhooks",
        description="For the host: each webhook, and how far it has got.",
        handler=_list,
        answers=WebhookList,
    )
    yield Operation(
        method="DELETE",
        path=_WEBHOOK,
        name="delete-webhook",
        summary="Delete a webhook",
        description="The host removes a webhook. A delivery that is under way may still arrive.",
        handler=_delete,
        example=_EXAMPLE_ID,
        status=204,
    )
    yield Operation(
        method="GET",
        path=f"{_WEBHOOK}/deliveries",
        name="list-deliveries",
        summary="List a webhook's recent deliveries",
        description=f"For the host: the latest {RECENT} attempts, and why any of them failed.",
        handler=_deliveries,
        example=_EXAMPLE_ID,
        answers=DeliveryList,
    )


def _create(call: Call) -> Response:
    caller = call.caller()
    new, key = call.seated_input(lambda: (call.body(NewWebhook), call.key()))
    return json_answer(webhooks.create_webhook(call.clerk, caller, new, key), 201)


def _list(call: Call) -> Response:
    found = webhooks.list_webhooks(call.clerk, call.services.deliveries, call.caller())
    return json_answer(WebhookList(webhooks=found))


def _delete(call: Call) -> Response:
    store, webhook_id = call.services.deliveries, call.path["webhook_id"]
    webhooks.delete_webhook(call.clerk, store, call.caller(), webhook_id)
    return Response(status=204)


def _deliveries(call: Call) -> Response:
    store, webhook_id = call.services.deliveries, call.path["webhook_id"]
    recent = webhooks.recent_deliveries(call.clerk, store, call.caller(), webhook_id)
    return json_answer(DeliveryList(deliveries=recent))
