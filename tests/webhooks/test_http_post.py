"""One POST, to receivers on loopback that behave and misbehave."""

import logging
import socket
import ssl
import subprocess
import time
from ipaddress import ip_network

import pytest

from tests.support.receivers import Receiver, answer, hang
from theurgy.webhooks.http_post import HttpPoster, PostFailed
from theurgy.webhooks.targets import target_of

LOOPBACK = (ip_network("127.0.0.1"),)


@pytest.fixture(scope="module")
def poster():
    return HttpPoster(LOOPBACK)


def post(poster, url, seconds=30):
    return poster.post(target_of(url), {}, b"{}", time.monotonic() + seconds)


@pytest.fixture
def looked_up(monkeypatch):
    """The names that are looked up. Each is 127.0.0.1, and no resolver is asked."""
    names = []

    def getaddrinfo(host, port, **_):
        names.append(host)
        return [(socket.AF_INET, socket.SOCK_STREAM, 6, "", ("127.0.0.1", port))]

    monkeypatch.setattr(socket, "getaddrinfo", getaddrinfo)
    return names


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    """Its own authority, for the name receiver.test."""
    path = tmp_path_factory.mktemp("tls") / "receiver.pem"
    command = "openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -days 2"
    command += " -subj /CN=receiver -addext subjectAltName=DNS:receiver.test"
    key = path.with_suffix(".key")
    subprocess.run([*command.split(), "-keyout", key, "-out", path], check=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(path, key)
    return path, tls


def test_a_name_is_judged_by_its_address(looked_up):
    with Receiver() as receiver:
        with pytest.raises(PostFailed, match="THEURGY_WEBHOOK_NETWORKS"):
            post(HttpPoster(()), f"http://receiver.test:{receiver.server_port}/")
        assert receiver.posts == []


def test_a_name_is_looked_up_once_so_the_address_checked_is_the_one_used(poster, looked_up):
    with Receiver() as receiver:
        host = f"receiver.test:{receiver.server_port}"
        assert post(poster, f"http://ada:p%C3%A4ss@{host}/a?b=c").status == 204

    (got,) = receiver.posts
    assert looked_up == ["receiver.test"]
    assert (got.path, got.headers["host"], got.body) == ("/a?b=c", host, b"{}")
    assert got.headers["authorization"] == "Basic YWRhOnDDpHNz"


def test_of_a_names_addresses_only_the_allowed_are_tried(poster, monkeypatch):
    with Receiver() as allowed, socket.create_server(("127.0.0.2", 0)) as other:
        addresses = (other.getsockname(), allowed.server_address)
        found = [(socket.AF_INET, socket.SOCK_STREAM, 6, "", each) for each in addresses]
        monkeypatch.setattr(socket, "getaddrinfo", lambda *_, **__: found)

        assert post(poster, "http://receiver.test/").status == 204
        other.setblocking(False)
        with pytest.raises(BlockingIOError):
            other.accept()


def test_the_name_in_the_specs_example_is_never_looked_up(poster, looked_up):
    with Receiver() as receiver, pytest.raises(PostFailed, match="could not be resolved"):
        post(poster, f"http://receiver.invalid:{receiver.server_port}/")
    assert looked_up == []


def test_tls_is_verified_against_the_name(poster, certificate, looked_up, monkeypatch):
    path, tls = certificate
    monkeypatch.setenv("SSL_CERT_FILE", str(path))
    trusting = HttpPoster(LOOPBACK)
    with Receiver(tls=tls) as receiver:
        port = receiver.server_port
        with pytest.raises(PostFailed, match=r"not trusted: self.signed"):
            post(poster, f"https://receiver.test:{port}/")
        with pytest.raises(PostFailed, match=r"not trusted: Hostname mismatch\.$"):
            post(trusting, f"https://another.test:{port}/")
        assert receiver.posts == []

        assert post(trusting, f"https://receiver.test:{port}/").status == 204


def test_a_redirect_is_not_followed_and_a_proxy_is_not_used(monkeypatch):
    with Receiver() as elsewhere, Receiver(answer(307, {"Location": elsewhere.url})) as receiver:
        for name in ("http_proxy", "https_proxy", "all_proxy"):
            monkeypatch.setenv(name, elsewhere.url)
            monkeypatch.setenv(name.upper(), elsewhere.url)
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.setenv(name, "")

        assert post(HttpPoster(LOOPBACK), receiver.url).status == 307
        assert (len(receiver.posts), elsewhere.posts) == (1, [])


def for_ever(start, piece, pause=0):
    def respond(request):
        request.wfile.write(start)
        while not request.server.released.wait(pause):
            request.wfile.write(piece)

    return respond


@pytest.mark.parametrize("respond", [hang, for_ever(b"HTTP/1.1 200 OK\r\nSlow: ", b"z", 0.02)])
def test_an_answer_that_never_comes_or_drips_is_cut_off(poster, respond):
    with Receiver(respond) as receiver, pytest.raises(PostFailed, match="in time"):
        post(poster, receiver.url, seconds=0.2)


def test_a_flood_before_the_status_is_cut_off(poster):
    flood = for_ever(b"", b"HTTP/1.1 100 Continue\r\nPad: " + b"z" * 9000 + b"\r\n\r\n")
    with Receiver(flood) as receiver, pytest.raises(PostFailed, match="too long"):
        post(poster, receiver.url)


@pytest.mark.parametrize(("status", "read"), [(200, 0), (400, 4096), (429, 4096)])
def test_a_flood_after_the_status_is_left_unread(poster, status, read):
    with Receiver(for_ever(b"HTTP/1.1 %d X\r\n\r\n" % status, b"z" * 9999)) as receiver:
        got = post(poster, receiver.url)
    assert (got.status, len(got.body)) == (status, read)


@pytest.mark.parametrize(
    ("said", "cause"), [(b"", "closed with no answer"), (b"+OK private\r\n", "not valid HTTP")]
)
def test_what_is_not_http_is_named_and_not_repeated(poster, said, cause):
    with Receiver(lambda request: request.wfile.write(said)) as receiver:
        with pytest.raises(PostFailed, match=cause) as caught:
            post(poster, receiver.url)
        assert "private" not in str(caught.value)


def test_malformed_headers_do_not_put_the_url_in_the_log(poster, caplog):
    caplog.set_level(logging.DEBUG)
    said = b"HTTP/1.1 204 X\r\nno colon here\r\n\r\n"
    with Receiver(lambda request: request.wfile.write(said)) as receiver:
        assert post(poster, receiver.url).status == 204
    assert "/hook" not in caplog.text
