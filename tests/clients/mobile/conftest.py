import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import requests

from tests.clients.mobile.toolchains import Dart, Kotlin


@pytest.fixture(scope="session")
def dart(tmp_path_factory):
    return Dart(tmp_path_factory.mktemp("dart"))


@pytest.fixture(scope="session")
def kotlin(tmp_path_factory):
    return Kotlin(tmp_path_factory.mktemp("kotlin"))


@pytest.fixture(params=["dart", "kotlin"])
def toolchain(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def truncating_relay(service):
    """A relay to the service that truncates the first response to each POST."""
    keys = []

    class Relay(BaseHTTPRequestHandler):
        def do_GET(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            url, key = service.apis[0].url + self.path, self.headers["Idempotency-Key"]
            answer = requests.request(self.command, url, data=body, headers=dict(self.headers))
            is_first = key and key not in keys
            keys.extend([key] if key else [])
            self.send_response(answer.status_code)
            self.send_header("Content-Type", answer.headers["Content-Type"])
            self.send_header("Content-Length", len(answer.content))
            self.send_header("Connection", "close")
            self.end_headers()
            self.wfile.write(answer.content[:10] if is_first else answer.content)

        do_POST = do_GET

    with ThreadingHTTPServer(("127.0.0.1", 0), Relay) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}", keys
        server.shutdown()
