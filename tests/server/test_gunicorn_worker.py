import socket

import requests
from gunicorn.config import Config
from gunicorn.http import wsgi
from gunicorn.workers.base_async import AsyncWorker
from gunicorn.workers.ggevent import GeventWorker

from tests.support.http import ok, refused
from tests.support.library_source import digest


def test_the_gunicorn_code_that_the_worker_leans_on_has_not_changed():
    assert digest(AsyncWorker.handle, GeventWorker.timeout_ctx) == "a9611250c3a9"
    assert digest(AsyncWorker.handle_request, GeventWorker.handle_request) == "9e165cef9866"
    assert digest(wsgi.create, wsgi.Response) == "fb0721b1999a"
    assert digest(GeventWorker.run) == "50119854ef8b"
    assert digest(Config.__getattr__) == "ff80f0fbda2e"


def test_what_gunicorn_itself_refuses_is_a_problem_too(service):
    url = f"{service.apis[0].url}/healthz"
    long_url = requests.get(f"{url}?ticket={'sesame' * 1000}", timeout=30)
    long_header = requests.get(url, headers={"Theurgy-Seat": "x" * 10_000}, timeout=30)

    for response, status in ((long_url, 414), (long_header, 431)):
        assert response.headers["Content-Type"] == "application/problem+json"
        refused(response, status, "malformed_request")
    assert "sesame" not in service.apis[0].output()


def test_proxy_headers_do_not_move_the_app(http):
    assert ok(http.get("/healthz", headers={"SCRIPT_NAME": "/elsewhere"}))
    contradictory = {"X-Forwarded-Proto": "https", "X-Forwarded-Ssl": "off"}
    assert ok(http.get("/healthz", headers=contradictory))


def test_an_idle_connection_and_a_stalled_body_are_dropped(stack):
    address = "127.0.0.1", stack.api(THEURGY_STALL_SECONDS=2).port
    probe = b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n"
    post = b"POST /v1/enemy-gods/tables HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{"
    for sent, last_answer in ((probe, b"alive"), (probe + post, b"incomplete_body")):
        with socket.create_connection(address, 30) as client, client.makefile("rb") as answers:
            client.sendall(sent)

            assert last_answer in answers.read()
