"""The Flask application."""

from collections.abc import Callable, Mapping
from wsgiref.types import WSGIApplication

from flask import Flask, Response, request

from theurgy.api.lean_flask import LeanFlask
from theurgy.api.middleware import Middleware
from theurgy.api.operations import TABLE, Operation
from theurgy.api.pages import add_pages
from theurgy.api.request_context import RequestContext
from theurgy.api.responses import problem_response
from theurgy.api.routes import operations_of
from theurgy.api.routes.actions import no_such_action
from theurgy.api.services import Services
from theurgy.tables.rulebook import Rulebook

Pick = Callable[[Mapping[str, str]], Operation]


def create_app(services: Services) -> WSGIApplication:
    app = LeanFlask()
    app.register_error_handler(Exception, problem_response)
    add_pages(app, services)
    for rulebook in services.rulebooks.values():
        _add_game(app, services, rulebook)
    return Middleware(app, services.settings)


def _add_game(app: Flask, services: Services, rulebook: Rulebook) -> None:
    def route(method: str, path: str, pick: Pick) -> None:
        def serve(**in_path: str) -> Response:
            environ, operation = request.environ, pick(in_path)
            environ["theurgy.operation"] = f"{rulebook.game.slug}/{operation.name}"
            # A client's mistake can put anything in this place, even its token.
            if len(table_id := in_path.get("table_id", "")) == 24:
                environ["theurgy.table_id"] = table_id
            return operation.handler(RequestContext(services, rulebook, environ, in_path))

        rule = f"/v1/{rulebook.game.slug}{path}".replace("{", "<").replace("}", ">")
        app.add_url_rule(rule, f"{method} {rule}", serve, methods=[method])

    def always(operation: Operation) -> Pick:
        return lambda _: operation

    by_action = {}
    for operation in operations_of(rulebook):
        if operation.action:
            by_action[operation.action] = operation
        else:
            route(operation.method, operation.path, always(operation))

    # One rule for all actions starts faster than one each, and can suggest the nearest name.
    def named_action(in_path: Mapping[str, str]) -> Operation:
        if in_path["action"] not in by_action:
            raise no_such_action(rulebook, in_path["action"])
        return by_action[in_path["action"]]

    route("POST", f"{TABLE}/actions/{{action}}", named_action)
