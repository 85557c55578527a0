"""Each kind of cut does to a real Redis's clients what it says."""

import socket
from contextlib import ExitStack, closing

import pytest

from testbed.network import Network

PING, PONG = b"PING\r\n", b"+PONG\r\n"


@pytest.fixture
def link(service):
    with closing(Network()) as network:
        yield network.link(service.redis.port)


@pytest.fixture
def connect(link):
    def connected(source="127.0.0.1"):
        address = ("127.0.0.1", link.port)
        client = opened.enter_context(socket.create_connection(address, 30, (source, 0)))
        client.sendall(PING)
        assert client.recv(64) == PONG
        return client

    with ExitStack() as opened:
        yield connected


def assert_silent(client):
    client.sendall(PING)
    client.settimeout(0.1)
    with pytest.raises(TimeoutError):
        client.recv(64)
    client.settimeout(30)


def test_a_reset_ends_open_and_new_connections_from_its_sources_only(link, connect):
    client = connect()
    with link.cut("reset"):
        with pytest.raises(ConnectionResetError):
            client.recv(64)
        with pytest.raises(ConnectionError):
            connect()
        connect("127.0.0.2")
    connect()


def test_what_was_sent_during_a_delay_arrives_after_it(link, connect):
    client = connect()
    with link.cut("delay") as cut:
        assert_silent(client)

    assert client.recv(64) == PONG
    assert cut.connections == 1


def test_a_discarded_connection_stays_silent_while_new_ones_work(link, connect):
    client = connect()
    with link.cut("discard"):
        assert_silent(client)

    connect()
    assert_silent(client)
