"""The service answers alike with gunicorn's C parser, and with the Python one that replaces it."""

import json
import socket
from http.client import HTTPResponse

import psutil
import pytest
import requests

_CREATE = b"POST /v1/enemy-gods/tables HTTP/1.1\r\nHost: x\r\n"
_HEALTH = b"GET /healthz HTTP/1.1\r\nHost: x\r\n"
_BODY = '{"name": "Fredag", "host_name": "Åsa"}'.encode()
_SIZED = b"Content-Length: %d\r\n\r\n%s" % (len(_BODY), _BODY)
_CHUNKED = b"Transfer-Encoding: chunked\r\n\r\n%x\r\n%s\r\n0\r\n\r\n" % (len(_BODY), _BODY)

REQUESTS = {
    "a sized body": (_CREATE + _SIZED, 201),
    "a chunked body": (_CREATE + _CHUNKED, 201),
    "a body after 100 Continue": (_CREATE + b"Expect: 100-continue\r\n" + _SIZED, 201),
    "HTTP/1.0": (b"GET /healthz HTTP/1.0\r\n\r\n", 200),
    "a header in UTF-8": (_HEALTH + "User-Agent: Åsa\r\n\r\n".encode(), 200),
    "an absolute URL": (b"GET http://x/healthz HTTP/1.1\r\nHost: x\r\n\r\n", 200),
    "a long URL": (b"GET /?%s HTTP/1.1\r\nHost: x\r\n\r\n" % (b"x" * 6000), 414),
    "a long header": (_HEALTH + b"Cookie: %s\r\n\r\n" % (b"x" * 10_000), 431),
    "a header with no colon": (_HEALTH + b"Accept\r\n\r\n", 400),
    "a length that is no number": (_CREATE + b"Content-Length: ten\r\n\r\n", 400),
    "no HTTP at all": (b"hello\r\n\r\n", 400),
}


@pytest.fixture(params=["C", "Python"])
def api(request, service):
    return service.apis[request.param == "Python"]


@pytest.mark.slow
def test_only_the_first_of_the_shared_api_processes_has_the_c_parser(service):
    def has_it(api):
        requests.get(f"{api.url}/healthz", timeout=30)
        (worker,) = psutil.Process(api.popen.pid).children()
        return any("gunicorn_h1c" in mapped.path for mapped in worker.memory_maps())

    assert [has_it(api) for api in service.apis] == [True, False], "See .venv/fast.log."


@pytest.mark.parametrize("case", REQUESTS)
def test_a_request_gets_the_same_answer(api, case):
    sent, status = REQUESTS[case]
    with socket.create_connection(("127.0.0.1", api.port), 30) as client:
        client.sendall(sent)
        with HTTPResponse(client) as response:
            response.begin()
            body = json.loads(response.read())

    assert response.status == status, body
    assert body.get("code") == ("malformed_request" if status >= 400 else None)
