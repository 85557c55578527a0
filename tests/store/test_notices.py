"""A listener is woken by a write, and whenever it may have missed one."""

from contextlib import closing

from tests.support.processes import eventually
from theurgy.store.notices import Notices


def test_a_listener_hears_of_writes_before_and_after_its_subscription_is_cut(table):
    with closing(Notices(table.connection)) as notices, notices.listen(table.id) as listener:
        for _ in range(2):
            assert listener.wait(30)
            assert listener.stamp is None

            table.add(b"entry")
            eventually(lambda: listener.wait(0) and listener.stamp == table.position.stamp)

            table.connection.call_everywhere("CLIENT", "KILL", "TYPE", "pubsub")
