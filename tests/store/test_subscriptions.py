"""A listener is woken by a write, and whenever it may have missed one."""

from contextlib import closing

from tests.support.processes import eventually
from theurgy.store.subscriptions import Subscriptions


def test_a_listener_hears_of_writes_before_and_after_its_subscription_is_cut(table):
    with (
        closing(Subscriptions(table.connection, 10)) as subscriptions,
        subscriptions.listen(table.id) as listener,
    ):
        for _ in range(2):
            assert listener.wait(30)
            assert listener.write_id is None

            table.add(b"entry")
            eventually(lambda: listener.wait(0) and listener.write_id == table.position.write_id)

            table.connection.call_everywhere("CLIENT", "KILL", "TYPE", "pubsub")
