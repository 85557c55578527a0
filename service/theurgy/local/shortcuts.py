"""The requests that every game makes, handed to their commands without the cost of a request."""

import re
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any

from theurgy.api.request_context import LONGEST_KEY
from theurgy.api.routes.tables import answer_query
from theurgy.api.schemas import load_move, schema_for
from theurgy.api.services import Services
from theurgy.core.problems import Invalid, Problem
from theurgy.local.results import encode
from theurgy.tables.actions.seats import Join
from theurgy.tables.commands.caller import Caller, read_as
from theurgy.tables.commands.create_table import create_table, join_table
from theurgy.tables.commands.delete_table import delete_table
from theurgy.tables.commands.take_actions import ActionRequest, take_actions
from theurgy.tables.commit.receipts import sent_key
from theurgy.tables.model.table_secrets import hash_token, seat_of

_PATH = re.compile(r"/v1/([\w-]+)/tables(?:/(\w+)/(?:seats|actions/([\w-]+)))?", re.ASCII)
_TABLE = re.compile(r"/v1/([\w-]+)/tables/(\w+)(?:/(\w+)/([\w-]+))?", re.ASCII)
_MOST_BYTES_PER_ESCAPE = 6


@lru_cache(maxsize=256)
def caller_of(game: str, table_id: str, token: str, for_seat_id: str | None) -> Caller:
    return Caller(game, table_id, hash_token(token), seat_of(token), for_seat_id)


def post(
    services: Services,
    path: str,
    token: str | None,
    for_seat_id: str | None,
    body: Mapping[str, object],
    key: str | None,
) -> object | None:
    """The answer to a create, a join or an action, or its `Problem`.

    It gives `None` for any other request, and for input that is bad or large. Those are for the
    routes, which know the order in which to refuse them.
    """
    found, limits = _PATH.fullmatch(path), services.settings.limits
    if (
        not found
        or found[1] not in services.rulebooks
        or not _is_plain(body, key, limits.body_bytes)
    ):
        return None
    game, table_id, action = found.groups()
    rulebook, repository = services.rulebooks[game], services.repository
    loaded: Any
    try:
        if action:
            loaded = load_move(rulebook.actions[action], limits, body)
        else:
            loaded = schema_for(Join if table_id else rulebook.creating, limits).load(body)
    except (KeyError, Invalid):
        return None
    if action and token:
        move, expected_version = loaded
        caller = caller_of(game, table_id, token, for_seat_id)
        request = ActionRequest(
            [move], sent_key(key, path, body) if key else None, expected_version
        )
        return take_actions(repository, services.log, services.past, caller, request)
    if action or key or getattr(loaded, "cast_from", None):
        return None
    if table_id:
        return join_table(repository, services.throttle, game, table_id, loaded, None, "")
    return create_table(repository, rulebook, limits, loaded, None)


def get(
    services: Services, path: str, token: str, for_seat_id: str | None, query: Mapping[str, object]
) -> object | None:
    """The answer to one of the game's queries. Any other request, or any problem, gives `None`."""
    if not (found := _TABLE.fullmatch(path)) or found[1] not in services.rulebooks:
        return None
    game, table_id, folder, last = found.groups()
    for kind in services.rulebooks[game].queries:
        start, _, name = kind.path.removesuffix("}").partition("/{")
        if start == (folder if name else f"{folder}/{last}"):
            with suppress(Problem):
                values = {**query, name: last} if name else query
                asked = schema_for(kind, services.settings.limits).load(values)
                caller = caller_of(game, table_id, token, for_seat_id)
                return answer_query(services.log, *read_as(services.repository, caller), asked)
    return None


def delete(services: Services, path: str, token: str) -> bool:
    """Whether it has deleted a table. Any other request, or any problem, is for the routes."""
    if (found := _TABLE.fullmatch(path)) and not found[3]:
        with suppress(Problem):
            delete_table(services.repository, caller_of(found[1], found[2], token, None))
            return True
    return False


def _is_plain(body: Mapping[str, object], key: str | None, most_bytes: int) -> bool:
    if key and (len(key) > LONGEST_KEY or key != key.strip()):
        return False
    try:
        return len(encode(body)) * _MOST_BYTES_PER_ESCAPE <= most_bytes
    except (TypeError, UnicodeError, RecursionError, OverflowError):
        return False
