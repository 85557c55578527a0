"""JSON responses, RFC 9457 problems, and the records that belong to no game's routes."""

import json
import logging
from http import HTTPStatus
from typing import Annotated

import msgspec
from flask import Response, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from theurgy.core import problems
from theurgy.core.player_messages import message_of
from theurgy.core.problems import FacesWanted, FieldProblem, Problem
from theurgy.core.records import Record, about

log = logging.getLogger(__name__)

JSON = "application/json"
PROBLEM_JSON = "application/problem+json"

_STATUSES: dict[type, int] = {
    problems.Malformed: 400,
    problems.Unauthenticated: 401,
    problems.Forbidden: 403,
    problems.NotFound: 404,
    problems.Refusal: 409,
    problems.Stale: 412,
    problems.TooLarge: 413,
    problems.UnsupportedEncoding: 415,
    problems.Invalid: 422,
    problems.Throttled: 429,
    problems.Unavailable: 503,
}
_STATUS_LINES = {status.value: f"{status.value} {status.phrase}" for status in HTTPStatus}
_encode = msgspec.json.Encoder().encode


class ProblemDetails(Record):
    """Why a request was turned down (RFC 9457). A 4xx has changed nothing and used no dice."""

    type: str
    title: str
    status: int
    code: str
    detail: Annotated[str, about("For the programmer: what is wrong, and what to do.")]
    message: Annotated[str, about("What to show a player.")]
    rule: Annotated[str | None, about("The rule that refused it, such as `EG-11`.")] = None
    errors: Annotated[tuple[FieldProblem, ...] | None, about("For a 422: each bad field.")] = None
    batch_index: Annotated[int | None, about("Which action of a batch failed, from 0.")] = None
    faces_wanted: Annotated[
        tuple[FacesWanted, ...] | None,
        about("At an `entered` table: the action's rolls so far, in the order of `faces`."),
    ] = None
    seat_gone: Annotated[
        bool | None, about("For a 401: true if the token's seat has left or was removed.")
    ] = None


class Health(Record):
    """A probe that passed."""

    status: str
    worker: Annotated[
        bool | None, about("From `/readyz`. With no worker, play goes on and payouts wait.")
    ] = None


def json_response(body: object, status: int = 200, *headers: tuple[str, str]) -> Response:
    data = body if isinstance(body, bytes) else _encode(body)
    line = _STATUS_LINES[status]
    response = Response(data, line, content_type=JSON, direct_passthrough=True)
    for name, value in headers:
        response.headers.add(name, value)
    return response


def status_of(problem: Problem) -> int:
    return next(_STATUSES[kind] for kind in type(problem).__mro__ if kind in _STATUSES)


def problem_response(error: Exception) -> Response:
    headers: dict[str, str] = {}
    if isinstance(error, Problem):
        problem, status = error, status_of(error)
    elif isinstance(error, HTTPException):
        status = error.code or 500
        detail = "There is no such route. /docs lists them." if status == 404 else error.description
        if isinstance(error, MethodNotAllowed):
            headers["Allow"] = ", ".join(sorted(error.valid_methods or ()))
            detail = f"This route takes {headers['Allow']}."
        problem = Problem(HTTPStatus(status).name.lower(), detail or "")
    else:
        request_id = request.environ.get("theurgy.request_id")
        log.error("A request failed", exc_info=error, extra={"request_id": request_id})
        status = 500
        problem = Problem("internal_error", f"A fault of ours. Report request {request_id}.")

    if problem.retry_after:
        headers["Retry-After"] = str(problem.retry_after)
    if status == 401:
        headers["WWW-Authenticate"] = "Bearer"
    body = problem_json(problem, status)
    return Response(body, _STATUS_LINES[status], headers, content_type=PROBLEM_JSON)


def problem_json(problem: Problem, status: int) -> bytes:
    index = problem.batch_index
    details = ProblemDetails(
        type="about:blank",
        title=HTTPStatus(status).phrase,
        status=status,
        code=problem.code,
        detail=problem.detail if index is None else f"actions.{index} failed. {problem.detail}",
        message=message_of(problem),
        seat_gone=isinstance(problem, problems.SeatGone) or None,
        rule=problem.rule,
        errors=problem.errors or None,
        batch_index=index,
        faces_wanted=problem.faces_wanted or None,
    )
    # In ASCII, with escapes, because Dart's HTTP client reads this media type as Latin-1.
    return json.dumps(msgspec.to_builtins(details), separators=(",", ":")).encode()
