from contextlib import ExitStack

import gevent
from gevent import socket
from gevent.pool import Pool

from theurgy.server import acceptor


def test_a_burst_is_left_in_the_backlog_for_other_processes_during_a_pause(monkeypatch):
    pauses, accepted = [], []
    monkeypatch.setattr(gevent, "spawn_later", lambda _, resume: pauses.append(resume))

    def run_until_pause(count):
        with gevent.Timeout(30):
            while len(pauses) < count:
                gevent.sleep(0.001)
        gevent.sleep(0.01)
        return len(accepted)

    with ExitStack() as held:
        listener = held.enter_context(socket.socket())
        listener.bind(("127.0.0.1", 0))
        listener.listen()
        for _ in range(6):
            held.enter_context(socket.create_connection(listener.getsockname()))
        server = acceptor.Acceptor(listener, lambda *c: accepted.append(c), Pool(9), lambda: None)
        held.callback(server.close)
        server.start()

        assert run_until_pause(1) == 2
        pauses[0]()
        assert run_until_pause(2) == 4
