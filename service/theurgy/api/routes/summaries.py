"""Many tables in one request. The route belongs to no game, since the tables may be of any."""

from typing import Annotated
from wsgiref.types import WSGIEnvironment

from flask import Response
from msgspec import Meta

from theurgy.api import bodies
from theurgy.api.compression import compressed
from theurgy.api.request_context import client_address
from theurgy.api.responses import json_response
from theurgy.api.schemas import schema_for
from theurgy.api.services import Services
from theurgy.core.records import Record
from theurgy.tables.read.summaries import HeldSeat, TableSummary

PATH = "/v1/summaries"
DESCRIPTION = (
    "For up to 100 seats of any game: where each table stands, and whether it is that seat's "
    "move. A seat that cannot be read has an `error` in its own row. It changes nothing, and "
    "each row counts as a request against its seat's rate limit."
)
EXAMPLE = {"seats": [{"table_id": "3f9a1c0e7b2d4a6f8c5e1b09", "token": "seat-2.Vb0ZkQ7xw"}]}


class HeldSeats(Record):
    """The seats to summarize."""

    seats: Annotated[tuple[HeldSeat, ...], Meta(max_length=100)]


class SummaryList(Record):
    """One for each seat that was sent, in that order."""

    summaries: tuple[TableSummary, ...]


def list_summaries(services: Services, environ: WSGIEnvironment) -> Response:
    environ["theurgy.operation"] = "list-summaries"
    limits = services.settings.limits
    asked = schema_for(HeldSeats, limits).load(bodies.read_json(environ, limits))
    rows = services.summaries.of(asked.seats, client_address(services, environ))
    return compressed(json_response({"summaries": rows}))
