"""A table's events: by the page, by long polling, and as Server-Sent Events."""

import logging
import time
from collections.abc import Iterator
from typing import Annotated, Literal

import msgspec
from flask import Response

from theurgy.api import metrics
from theurgy.api.compression import compressed
from theurgy.api.operations import TABLE, AnyEvent, Operation
from theurgy.api.request_context import RequestContext
from theurgy.api.responses import json_response
from theurgy.core.problems import BadField, Problem, Throttled, Unavailable
from theurgy.core.records import Record, about, within
from theurgy.tables.commands.caller import Caller, read_as
from theurgy.tables.read import stream_tickets
from theurgy.tables.read.broadcast import Stream
from theurgy.tables.read.live_view import LiveViews
from theurgy.tables.read.read_locks import read_lock
from theurgy.tables.read.stream_limits import RETRY_SECONDS, ProcessFull
from theurgy.tables.read.stream_messages import table_message
from theurgy.tables.rulebook import Rulebook

log = logging.getLogger(__name__)

EVENT_STREAM = "text/event-stream"
# Without a charset, libraries such as requests read any `text/` type as Latin-1.
_CONTENT_TYPE = f"{EVENT_STREAM}; charset=utf-8"
After = Annotated[str | None, about("An event's id, or a view's `cursor`. From the start if none.")]


class PageQuery(Record):
    after: After = None
    limit: Annotated[int, within(1, 1000)] = 100
    wait: Annotated[int, within(0, 60), about("With no events yet, seconds to wait for one.")] = 0
    last: Annotated[
        Annotated[int, within(1, 1000)] | None, about("Give the last this many, oldest first.")
    ] = None
    before: Annotated[str | None, about("Give the last ones before this event's id.")] = None


class EventPage(Record):
    """Events in the order in which they happened."""

    events: tuple[AnyEvent, ...]
    next_cursor: Annotated[str, about("Send it as `after` to go on.")]
    has_more: Annotated[bool, about("Whether there are later events.")]
    has_earlier: Annotated[
        bool | None, about("With `last` or `before`: send the first one's id as `before` for more.")
    ] = None


class StreamQuery(Record):
    after: After = None
    ticket: Annotated[str | None, about("From `stream-tickets`, in place of a token.")] = None
    include: Annotated[
        Literal["table"] | None, about("Send the brief view too, and then patches to it.")
    ] = None


class StreamTicket(Record):
    """Opens this table's stream, and nothing else."""

    ticket: str
    expires_in: Annotated[int, about("Seconds. An open stream keeps its ticket from expiring.")]


def operations(rulebook: Rulebook) -> Iterator[Operation]:
    yield Operation(
        method="GET",
        path=f"{TABLE}/events",
        name="list-events",
        summary="Page through events",
        description="With `wait`, it is a long poll, for clients that cannot read a stream. "
        "With `last`, it reads backward.",
        handler=_events,
        query=PageQuery,
        example={"after": "0", "limit": 100},
        answers=EventPage,
    )
    yield Operation(
        method="GET",
        path=f"{TABLE}/stream",
        name="stream-events",
        summary="Stream events",
        description="Server-Sent Events. Each message has an event's `id`, and the event as its "
        "`data`. It resumes after `Last-Event-ID`, or else `after`, with no gap or repeat. "
        "With `include=table`, it starts with a `table` message that holds the brief view, and "
        "events are followed by a `patch` message, `{version, patch}`, in RFC 6902.",
        handler=_stream,
        access="seat or ticket",
        headers=("Last-Event-ID",),
        query=StreamQuery,
        example={"after": "0"},
        media_type=EVENT_STREAM,
    )
    yield Operation(
        method="POST",
        path=f"{TABLE}/stream-tickets",
        name="create-stream-ticket",
        summary="Get a ticket for the stream",
        description="For a browser's `EventSource`, which cannot send a token.",
        handler=_ticket,
        status=201,
        answers=StreamTicket,
    )


def _events(ctx: RequestContext) -> Response:
    caller, feed = ctx.caller(), ctx.services.feed
    query = ctx.parse_input(lambda: ctx.query(PageQuery))
    backward = {}
    if query.last is None and query.before is None:
        page = feed.long_poll(caller, query.after, query.limit, query.wait)
    else:
        cached, actor = ctx.read_table()
        if query.wait:
            raise BadField("wait", "Only reading forward can wait. Leave out last and before.")
        after = feed.cursor_at(cached, query.after, "after")
        end = (query.before or "").strip() or str(cached.table.version)
        before = feed.cursor_at(cached, end, "before")
        limit = query.last or query.limit
        with read_lock(cached):
            page, backward["has_earlier"] = feed.last_page(cached, actor, after, before, limit)
    events = [msgspec.Raw(event) for _, event in page.events]
    body = {"events": events, "next_cursor": str(page.end), "has_more": page.has_more, **backward}
    return compressed(json_response(body))


def _ticket(ctx: RequestContext) -> Response:
    ctx.read_table()
    seconds = ctx.services.settings.ticket_seconds
    ticket = stream_tickets.issue_ticket(ctx.services.tickets, ctx.caller(), seconds)
    return json_response(StreamTicket(ticket=ticket, expires_in=seconds), 201)


def _stream(ctx: RequestContext) -> Response:
    query = ctx.query(StreamQuery)
    messages = _messages(ctx, query)
    try:
        next(messages)
    except ProcessFull:
        return _retry_in(RETRY_SECONDS)
    except (Throttled, Unavailable) as problem:
        if not query.ticket:
            raise
        return _retry_in(problem.retry_after or 1)
    headers = {"X-Accel-Buffering": "no"}
    return Response(messages, 200, headers, content_type=_CONTENT_TYPE, direct_passthrough=True)


def _retry_in(seconds: int) -> Response:
    """`EventSource` gives up for good on any status but 200."""
    return Response(b"retry: %d\n\n" % (seconds * 1000), content_type=_CONTENT_TYPE)


def _stream_caller(ctx: RequestContext, ticket: str | None) -> Caller:
    if not ticket:
        return ctx.caller()
    game = ctx.rulebook.game.slug
    return stream_tickets.ticket_holder(ctx.services.tickets, game, ctx.table_id, ticket)


def _messages(ctx: RequestContext, query: StreamQuery) -> Iterator[bytes]:
    """Its first item is empty. Taking that opens the stream, or raises why it is refused."""
    services, ticket, renew_at = ctx.services, query.ticket, 0.0
    seconds, caller = services.settings.ticket_seconds, _stream_caller(ctx, ticket)
    cached, actor = read_as(ctx.repository, caller)
    resumed = ctx.environ.get("HTTP_LAST_EVENT_ID", "").strip()
    field = "Last-Event-ID" if resumed else "after"
    stream = Stream(caller, services.feed.cursor_at(cached, resumed or query.after, field), None)
    with services.stream_limits.counting(caller), metrics.OPEN_STREAMS.track_inprogress():
        if query.include:
            with read_lock(cached):
                stream.view = LiveViews(cached).draw(actor)
        del cached, actor, ctx  # An idle stream must not keep an old state, or its request, alive.
        yield b""
        yield b"retry: 1000\n\n"
        if stream.view:
            yield table_message(stream.view.json())
            yield b""  # The server holds an idle stream's last chunk, and a view is large.
        try:
            for messages in services.fan_out.follow(stream):
                if ticket and time.monotonic() > renew_at:
                    stream_tickets.renew_ticket(services.tickets, caller, ticket, seconds)
                    renew_at = time.monotonic() + seconds / 3
                yield messages
        except Problem as problem:
            # The reconnect gets the real status: 401 for a revoked seat, or a retry.
            yield b": closed, %s\n\n" % problem.code.encode()
        except Exception:
            # The server would log the URL, and with it the ticket.
            log.exception("A stream failed")
