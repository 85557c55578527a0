"""Webhook receivers on loopback, which answer as a test tells them to."""

import json
import socket
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from tests.support.http import ok
from tests.support.processes import eventually


class Post(NamedTuple):
    path: str
    headers: dict
    body: bytes
    at: float

    @property
    def json(self):
        return json.loads(self.body)

    @property
    def event_id(self):
        return self.json["data"]["id"]


def answer(status, headers=(), body=b""):
    def respond(request):
        request.send_response(status)
        for name, value in {"Content-Length": len(body), **dict(headers)}.items():
            request.send_header(name, str(value))
        request.end_headers()
        request.wfile.write(body)

    return respond


def hang(request):
    """Answers 204 once the receiver's `released` is set."""
    request.server.released.wait()
    answer(204)(request)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        headers = {name.lower(): value for name, value in self.headers.items()}
        with server.lock:
            respond = server.script.pop(0) if server.script else server.then
            server.posts.append(Post(self.path, headers, body, time.monotonic()))
        with suppress(OSError):
            respond(self)

    do_GET = do_CONNECT = do_POST

    def log_message(self, *_):
        pass


class Receiver(ThreadingHTTPServer):
    """It gives the answers of `script` in turn, and `then` ever after. Use it in a `with`."""

    request_queue_size = 512

    def __init__(self, *script, then=None, tls=None, port=0):
        super().__init__(("127.0.0.1", port), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.script, self.then = list(script), then or answer(204)
        self.posts, self.lock, self.released = [], threading.Lock(), threading.Event()
        self.url = f"http://127.0.0.1:{self.server_port}/hook"
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def server_bind(self):
        """The usual one looks up this machine's name."""
        self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        self.socket.bind(self.server_address)
        self.server_address = self.socket.getsockname()
        self.server_port = self.server_address[1]

    def __exit__(self, *_):
        self.released.set()
        self.shutdown()
        self.server_close()

    def received(self, count):
        eventually(lambda: len(self.posts) >= count)
        return list(self.posts)


class Hook:
    """A webhook, as its seat sees it. Leaving its `with` deletes it, so that it stops retrying."""

    def __init__(self, host, url, **body):
        self.host = host
        self.created = ok(host.post("/webhooks", json={"url": url, **body}), 201)
        self.id, self.secret = self.created["id"], self.created["secret"]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.host.request("DELETE", f"/webhooks/{self.id}")

    def listed(self):
        return next(w for w in ok(self.host.get("/webhooks"))["webhooks"] if w["id"] == self.id)

    def deliveries(self, at_least=0):
        """Oldest first."""

        def fetch():
            found = ok(self.host.get(f"/webhooks/{self.id}/deliveries"))["deliveries"]
            return len(found) >= at_least and (found[::-1],)

        return eventually(fetch)[0]

    def caught_up(self):
        """The events since it was made, once it has dealt with them all."""
        events = self.host.events(self.created["cursor"])
        eventually(lambda: self.listed()["cursor"] == events[-1]["id"])
        return events
