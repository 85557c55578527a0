"""The Flask application. It is plain WSGI, and runs on any server or under Flask's test client."""

from collections.abc import Callable
from functools import partial

from flask import Flask, Response, request

from theurgy.api.compression import add_compression
from theurgy.api.middleware import Middleware
from theurgy.api.operations import TABLE, Operation
from theurgy.api.pages import add_pages
from theurgy.api.request_context import RequestContext
from theurgy.api.responses import problem_response
from theurgy.api.routes import operations_of, summaries
from theurgy.api.routes.actions import no_such_action
from theurgy.api.routes.games import GAMES_PATH, list_games
from theurgy.api.services import Services
from theurgy.api.vtt_packages import add_vtt_packages
from theurgy.tables.rulebook import Rulebook


def create_app(services: Services) -> Flask:
    app = Flask("theurgy", static_folder=None)
    app.url_map.merge_slashes = app.url_map.redirect_defaults = False
    app.register_error_handler(Exception, problem_response)
    add_compression(app)
    add_pages(app, services)
    add_vtt_packages(app)
    app.get(GAMES_PATH, endpoint="games")(lambda: list_games(services))
    app.post(summaries.PATH, endpoint="summaries")(
        lambda: summaries.list_summaries(services, request.environ)
    )
    for rulebook in services.rulebooks.values():
        _add_game(app, services, rulebook)
    app.wsgi_app = Middleware(app.wsgi_app, services.settings)  # type: ignore[method-assign]
    return app


def _add_game(app: Flask, services: Services, rulebook: Rulebook) -> None:
    operations = operations_of(rulebook)
    actions = {each.action: each for each in operations if each.action}

    def dispatch(operation: Operation, /, **path: str) -> Response:
        environ = request.environ
        environ["theurgy.operation"] = f"{rulebook.game.slug}/{operation.name}"
        # Only an id is logged: a client's mistake can put anything here, even its token.
        if len(table_id := path.get("table_id", "")) == 24:
            environ["theurgy.table_id"] = table_id
        return operation.handler(RequestContext(services, rulebook, environ, path))

    def dispatch_action(action: str, table_id: str) -> Response:
        if action not in actions:
            raise no_such_action(rulebook, action)
        return dispatch(actions[action], table_id=table_id)

    def add_rule(method: str, path: str, view: Callable[..., Response]) -> None:
        rule = f"/v1/{rulebook.game.slug}{path}".replace("{", "<").replace("}", ">")
        app.add_url_rule(rule, f"{method} {rule}", view, methods=[method])

    # One rule for all actions starts faster than one each, and can suggest the nearest name.
    add_rule("POST", f"{TABLE}/actions/{{action}}", dispatch_action)
    for operation in operations:
        if not operation.action:
            add_rule(operation.method, operation.path, partial(dispatch, operation))
