"""The routes that belong to no game: probes, metrics, the specs, their docs and our pages."""

from base64 import b64encode
from functools import cache
from hashlib import sha256
from importlib.resources import files
from pathlib import Path

from flask import Flask, Response, request, send_from_directory
from prometheus_client import CONTENT_TYPE_LATEST

from theurgy.api import metrics
from theurgy.api.compression import compressed
from theurgy.api.openapi.core import core_openapi
from theurgy.api.openapi.document import as_yaml, openapi
from theurgy.api.path_prefix import HEADER, path_prefix, root_from_page
from theurgy.api.request_context import require_operator
from theurgy.api.responses import Health, json_response
from theurgy.api.services import Services
from theurgy.core.problems import Unavailable
from theurgy.store.redis import health

_HERE = Path(__file__).parent
_SWAGGER_UI = Path(str(files("flask_swagger_ui"))) / "dist"
_YAML = "application/yaml; charset=utf-8"
_POLICY = (
    "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; "
    "base-uri 'none'; form-action 'self'"
)


def add_pages(app: Flask, services: Services) -> None:
    @app.get("/healthz")
    def healthz() -> Response:
        request.environ["theurgy.operation"] = "probe"
        return json_response(Health(status="alive"))

    @app.get("/readyz")
    def readyz() -> Response:
        request.environ["theurgy.operation"] = "probe"
        if services.subscriptions.closing:
            raise Unavailable("shutting_down", "This process is stopping. Use another.")
        health.probe(services.connection)
        return json_response(Health(status="ready", worker=services.worker_is_alive()))

    @app.get("/metrics")
    def scrape() -> Response:
        request.environ["theurgy.operation"] = "probe"
        require_operator(services, request.environ)
        return Response(metrics.scrape(services), content_type=CONTENT_TYPE_LATEST)

    @cache
    def spec(is_core: bool) -> str:
        build = core_openapi if is_core else openapi
        return as_yaml(build(services.rulebooks.values(), services.settings.limits))

    @app.get("/openapi.yaml", defaults={"is_core": False})
    @app.get("/openapi-core.yaml", defaults={"is_core": True})
    def served_spec(is_core: bool) -> Response:
        # Writing the spec takes too long to do again for each prefix.
        server = path_prefix(request.environ) or "/"
        text = spec(is_core).replace("\nservers:\n- url: /\n", f"\nservers:\n- url: {server}\n", 1)
        headers = {"Vary": HEADER}
        return compressed(Response(text, 200, headers, content_type=_YAML))

    @app.get("/docs")
    @app.get("/docs/<name>")
    def docs(name: str = "index.html") -> Response:
        is_ours = name in ("index.html", "start.js")
        return _file(_HERE / "docs" if is_ours else _SWAGGER_UI, name)

    @app.get("/reference")
    def reference_client() -> Response:
        html = (_HERE / "reference.html").read_text("utf-8")
        script = html.partition('<script type="module">')[2].partition("</script>")[0]
        allowed = b64encode(sha256(script.encode()).digest()).decode()
        response = Response(html, 200, {"Cache-Control": "no-cache"}, mimetype="text/html")
        return _guarded(response, f"{_POLICY}; script-src 'sha256-{allowed}'")

    @app.get("/")
    @app.get("/web/<path:name>")
    def web_table(name: str = "index.html") -> Response:
        return _file(_HERE / "web", name)


def _page(path: Path) -> Response:
    html = path.read_text("utf-8").replace('="/', f'="{root_from_page(request.environ)}')
    return Response(html, 200, {"Cache-Control": "no-cache", "Vary": HEADER}, mimetype="text/html")


def _file(folder: Path, name: str) -> Response:
    response = _page(folder / name) if name == "index.html" else send_from_directory(folder, name)
    return _guarded(response, _POLICY)


def _guarded(response: Response, policy: str) -> Response:
    response.headers["Content-Security-Policy"] = policy
    response.headers["Referrer-Policy"] = "no-referrer"
    return compressed(response)
