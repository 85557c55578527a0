"""A TCP relay in front of the service, which loses answers and cuts streams."""

import select
import socket
import socketserver
import threading
from contextlib import suppress


class _Handler(socketserver.BaseRequestHandler):
    def handle(self):
        relay, client, left = self.server, self.request, None
        with suppress(OSError), socket.create_connection(("127.0.0.1", relay.target)) as upstream:
            for end in (client, upstream):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while not relay.closed:
                ready = select.select([client, upstream], [], [], 0.05)[0]
                if client in ready:
                    if not (data := client.recv(65536)):
                        return
                    if data.startswith((b"GET /", b"POST /", b"DELETE /")):
                        relay.requests.append(data)
                        left = relay.cut(data)
                    upstream.sendall(data)
                if upstream in ready:
                    data = upstream.recv(65536)
                    client.sendall(data[:left])
                    left = None if left is None else left - len(data)
                    if not data or (left is not None and left <= 0):
                        return


class Relay(socketserver.ThreadingTCPServer):
    """`cut` is given the start of a request, and says how many bytes of its answer get through."""

    def __init__(self, target):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.target, self.closed, self.requests = target, False, []
        self.cut = lambda request: None
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        threading.Thread(target=self.serve_forever, args=(0.01,)).start()

    def lose_answers(self, count, to=b""):
        """The next `count` requests that start so are served, and their answers are lost."""
        losses = iter([0] * count)
        self.cut = lambda request: next(losses, None) if request.startswith(to) else None

    def close(self):
        self.closed = True
        self.shutdown()
        self.server_close()
