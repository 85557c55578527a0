import pytest
from flask import Flask, Response, request, send_file

from tests.support.library_source import digest
from theurgy.api.responses import json_response
from theurgy.server.flask_overrides import TunedFlask


def routed(app_class, method, path):
    app = app_class(__name__)
    app.add_url_rule("/tables/<table_id>", "table", methods=["GET", "DELETE"])
    app.add_url_rule("/web/<path:name>", "web")
    with app.test_request_context(path, method=method):
        error = request.routing_exception
        allowed = app.make_default_options_response().allow.as_set()
        return request.endpoint, request.view_args, error and error.code, allowed


@pytest.mark.parametrize("method", ["GET", "HEAD", "POST", "OPTIONS"])
@pytest.mark.parametrize("path", ["/tables/7", "/tables/Zo%C3%AB?a=1", "/web/a/b.js", "/nowhere"])
def test_it_routes_as_flask_does(method, path):
    assert routed(TunedFlask, method, path) == routed(Flask, method, path)


def served(app_class, path):
    app = app_class(__name__)
    app.add_url_rule("/json", "json", lambda: json_response({"a": 1}, 200, ("ETag", '"1"')))
    app.add_url_rule("/file", "file", lambda: send_file(__file__, conditional=False))
    app.add_url_rule("/list", "list", lambda: Response([b"a", b"b"]))
    app.add_url_rule("/none", "none", lambda: Response(b"", 204))
    with app.test_client().get(path) as response:
        return response.status, list(response.headers), response.data


@pytest.mark.parametrize("path", ["/json", "/file", "/list", "/none"])
def test_it_responds_as_flask_does(path):
    assert served(TunedFlask, path) == served(Flask, path)


def test_the_methods_that_it_replaces_have_not_changed():
    assert digest(Response.get_wsgi_headers) == "c602160e4279"
    assert digest(Flask.create_url_adapter) == "066133a70e40"
