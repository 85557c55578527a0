"""The checks made when a game is registered, so that a faulty declaration stops start-up.

Each fault is a `TypeError` that names the class and the field.
"""

import re
from collections.abc import Iterable
from typing import Any

from theurgy.core.records import Record
from theurgy.core.shapes import fields_of, records_in, require_no_defaults
from theurgy.games.contract import Action, Event, Game, Who
from theurgy.games.contract.events import event_type
from theurgy.games.contract.game import declared_in
from theurgy.games.contract.queries import Query
from theurgy.tables.actions.new_table import creating
from theurgy.tables.read.redaction import DERIVED, Envelope
from theurgy.tables.read.views import TableView
from theurgy.tables.rulebook import BUILT_IN_ACTIONS, BUILT_IN_EVENTS, pascal, schema_name

# What `api/` adds for every game. It cannot be imported from here, so a test keeps these true.
API_BODY_FIELDS = ("client_ref", "expected_version", "faces", "faces_wanted")
API_SCHEMAS = (
    "ActionAnswer", "BatchInput", "BatchItemInput", "Event", "EventPage", "Export", "Table",
    "WebhookPayload",
)  # fmt: skip

_URL_NAME = re.compile(r"[a-z][a-z0-9]*(-[a-z0-9]+)*")


class _Names:
    """A namespace, in which each name has one owner."""

    def __init__(self, what: str, reserved: Iterable[str] = (), owner: str = "") -> None:
        self._what = what
        self._owners = dict.fromkeys(reserved, owner)

    def claim(self, name: str, owner: str) -> None:
        if name in self._owners:
            earlier = self._owners[name]
            raise TypeError(f"{owner}: the {self._what} '{name}' is taken by {earlier}. Rename it.")
        self._owners[name] = owner


def check_games(games: Iterable[Game[Any]]) -> None:
    slugs, schemas = _Names("slug"), _Names("schema name")
    common = records_in([TableView, *BUILT_IN_EVENTS, *BUILT_IN_ACTIONS])
    for record in common:
        schemas.claim(schema_name(record, request=issubclass(record, Action)), _path(record))
    for game in games:
        _require_url_name(game.slug, f"The slug of {game.title}")
        slugs.claim(game.slug, f"the game {game.title}")
        _check_actions(game)
        _check_events(game)
        _check_queries(game)
        _check_view(game)
        _check_options(game)
        _check_schemas(game, common, schemas)
        _check_words(game)


def _check_actions(game: Game[Any]) -> None:
    names = _Names("action name", (each.action for each in BUILT_IN_ACTIONS), "a built-in action")
    for action in declared_in(game.topics, Action):
        _require_attributes(action, "action", "label")
        _require_url_name(action.action, f"{action.__name__}.action")
        names.claim(action.action, f"{action.__name__}.action")
        taken = (*API_BODY_FIELDS, *(["session_number"] if action.group == "play" else []))
        _claim_fields(action, _Names("field name", taken, "every action's body"))


def _check_words(game: Game[Any]) -> None:
    for action in (*declared_in(game.topics, Action), *BUILT_IN_ACTIONS):
        if action.who is not Who.SERVICE:
            _require_attributes(action, "verb", "help")
            _require_labels(action)


def _require_labels(record: type[Record]) -> None:
    for field in (each for each in fields_of(record) if each.shape.is_asked):
        if not field.shape.label:
            raise TypeError(
                f"{record.__name__}.{field.name} has no label. Give it one with asked()."
            )
        if inner := (field.shape.item or field.shape).record:
            _require_labels(inner)


def _check_events(game: Game[Any]) -> None:
    """A game's events share one flat schema with each other and with the built-in ones."""
    types = _Names("event type")
    envelope = ["type", *(each.name for each in fields_of(Envelope) if each.name not in DERIVED)]
    first_use: dict[str, tuple[str, str]] = {}
    events: list[type[Record]] = [*BUILT_IN_EVENTS, *declared_in(game.topics, Event)]
    for event in events:
        types.claim(event_type(event.__name__), _path(event))
        _claim_fields(event, _Names("field name", envelope, "every event's envelope"))
        require_no_defaults(event)
        for field in fields_of(event):
            here, wire_type = f"{event.__name__}.{field.name}", field.shape.wire_type
            there, expected = first_use.setdefault(field.name, (here, wire_type))
            if wire_type != expected:
                raise TypeError(
                    f"{here} has the type {wire_type}, and {there} has {expected}. "
                    "A field has one type in all events, so rename one."
                )


def _check_queries(game: Game[Any]) -> None:
    names, paths = _Names("query name"), _Names("query path")
    for query in declared_in(game.topics, Query):
        _require_attributes(query, "path", "name", "label", "answers")
        names.claim(query.name, f"{query.__name__}.name")
        paths.claim(query.path, f"{query.__name__}.path")


def _check_view(game: Game[Any]) -> None:
    common = (each.name for each in fields_of(TableView))
    _claim_fields(game.view_type, _Names("field name", common, "every table's view"))
    require_no_defaults(game.view_type)


def _check_options(game: Game[Any]) -> None:
    fields = fields_of(game.options)
    for field in fields:
        if field.default is None:
            raise TypeError(f"{game.options.__name__}.{field.name} needs a default, and not None.")
    if fields and not game.begin(game.options()):
        raise TypeError(f"{game.options.__name__} would be lost: give the Game a `begin`.")


def _check_schemas(game: Game[Any], common: set[type[Record]], schemas: _Names) -> None:
    actions = [each for each in declared_in(game.topics, Action) if each.who is not Who.SERVICE]
    queries = declared_in(game.topics, Query)
    inputs = records_in([creating(game), *actions, *queries])
    # Events and the view are merged into common schemas, so only what they hold has a name.
    merged: list[type[Record]] = [*declared_in(game.topics, Event), game.view_type]
    responses = records_in([*merged, *(query.answers for query in queries)]).difference(merged)

    prefix = pascal(game.slug)
    for name in API_SCHEMAS:
        schemas.claim(prefix + name, f"the API of {game.title}")
    for record in sorted(responses - common, key=_path):
        require_no_defaults(record)
        schemas.claim(prefix + schema_name(record, request=False), _path(record))
    for record in sorted(inputs, key=_path):
        schemas.claim(prefix + schema_name(record, request=True), _path(record))
        for field in fields_of(record):
            if (kind := (field.shape.item or field.shape).kind) in ("number", "time"):
                raise TypeError(
                    f"{record.__name__}.{field.name}: a request cannot hold a "
                    f"{'float' if kind == 'number' else 'datetime'}. Use an int or a str."
                )


def _claim_fields(record: type[Record], names: _Names) -> None:
    for field in fields_of(record):
        names.claim(field.name, f"{record.__name__}.{field.name}")


def _require_attributes(declared: type, *names: str) -> None:
    for name in names:
        if not getattr(declared, name, None):
            raise TypeError(f"{declared.__name__}.{name} is missing. Set it on the class.")


def _require_url_name(name: str, owner: str) -> None:
    if not _URL_NAME.fullmatch(name):
        raise TypeError(f"{owner} is '{name}'. It goes in URLs: use lower case and hyphens.")


def _path(record: type) -> str:
    return f"{record.__module__}.{record.__name__}"
