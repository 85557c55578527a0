"""A seat's tokens: one for each of its devices."""

from collections.abc import Iterator

from flask import Response

from theurgy.api.operations import TABLE, Operation
from theurgy.api.request_context import RequestContext
from theurgy.api.responses import json_response
from theurgy.core.records import Record
from theurgy.tables.commands.seat_tokens import TokenInfo, list_tokens, revoke_token
from theurgy.tables.rulebook import Rulebook


class TokenList(Record):
    """A seat's tokens, oldest first."""

    tokens: tuple[TokenInfo, ...]


def operations(rulebook: Rulebook) -> Iterator[Operation]:
    yield Operation(
        method="GET",
        path=f"{TABLE}/tokens",
        name="list-tokens",
        summary="List your seat's tokens",
        description="Each that still works, with when it was made.",
        handler=_list,
        answers=TokenList,
    )
    yield Operation(
        method="DELETE",
        path=f"{TABLE}/tokens/{{token_id}}",
        name="revoke-token",
        summary="Revoke one of your seat's tokens",
        description="Its streams and tickets end, as do the webhooks and the mention that it set "
        "up. The seat's other tokens go on working. The last one cannot be revoked. The "
        "table's version does not change.",
        handler=_revoke,
        example={"token_id": "token-12"},
        status=204,
    )


def _list(ctx: RequestContext) -> Response:
    return json_response(TokenList(tokens=list_tokens(ctx.repository, ctx.caller())))


def _revoke(ctx: RequestContext) -> Response:
    revoke_token(ctx.repository, ctx.caller(), ctx.path["token_id"])
    return Response(status=204)
