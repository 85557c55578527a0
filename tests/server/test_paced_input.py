import select
import socket
from contextlib import ExitStack

import pytest

from tests.support.http import ok, refused
from tests.support.processes import eventually

pytestmark = pytest.mark.slow

IMPORTS = "/v1/enemy-gods/imports"


def begin(port, path, framing, first):
    link = socket.create_connection(("127.0.0.1", port), 30)
    link.sendall(f"POST {path} HTTP/1.1\r\nHost: localhost\r\n{framing}\r\n\r\n".encode() + first)
    return link


def test_a_body_that_trickles_is_dropped_however_it_is_framed(stack):
    port = stack.api(THEURGY_STALL_SECONDS=2).port
    with (
        begin(port, "/v1/enemy-gods/tables", "Content-Length: 900", b"{") as sized,
        begin(port, IMPORTS, "Transfer-Encoding: chunked", b"fffff\r\n{") as chunked,
    ):
        waiting = {sized, chunked}
        for _ in range(100):
            waiting -= set(select.select(waiting, [], [], 0.3)[0])
            if not waiting:
                break
            for link in waiting:
                link.sendall(b" ")

        assert not waiting
        for link in (sized, chunked):
            answer = link.recv(4096)
            assert b"THEURGY_STALL_BYTES" in answer
            assert b"Connection: close" in answer


def test_stalled_uploads_hold_only_what_they_have_sent(stack, connect):
    api = stack.api(THEURGY_MAX_IMPORT_BYTES=70_000, THEURGY_STALL_SECONDS=120)
    http = connect(api)
    export = http.create().get("/export").content.ljust(20_000)

    with ExitStack() as links:
        for sent in (1, 1, 1, 69_000, 69_000):
            links.enter_context(begin(api.port, IMPORTS, "Content-Length: 70000", b" " * sent))
        ok(http.post(IMPORTS, data=export), 201)

        with begin(api.port, IMPORTS, "Content-Length: 70000", b" " * 69_000):
            select.select([], [], [], 0.2)
            eventually(lambda: http.post(IMPORTS, data=export).status_code == 503)
            refused(http.post(IMPORTS, data=export), 503, "busy_importing")
        eventually(lambda: http.post(IMPORTS, data=export).status_code == 201)
