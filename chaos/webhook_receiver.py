"""The server on loopback that the run's webhooks are sent to."""

import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from uuid import uuid4

from chaos.record import Delivery, Webhook


class WebhookReceiver(ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 512

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.webhooks: dict[str, Webhook] = {}
        threading.Thread(target=self.serve_forever, args=(0.1,), daemon=True).start()

    def url_for(self, webhook: Webhook) -> str:
        """What is posted there joins its deliveries."""
        self.webhooks[path := f"/{uuid4()}"] = webhook
        return f"http://127.0.0.1:{self.server_address[1]}{path}"

    def close(self) -> None:
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    server: WebhookReceiver

    def handle(self) -> None:
        # A worker may be killed part of the way through its request.
        with suppress(OSError, json.JSONDecodeError):
            super().handle()

    def do_POST(self) -> None:
        body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))))
        delivery = Delivery(self.headers["webhook-id"], body["data"]["version"])
        self.server.webhooks[self.path].deliveries.append(delivery)
        self.send_response(204)
        self.end_headers()

    def log_message(self, format: str, *arguments: object) -> None:
        pass
