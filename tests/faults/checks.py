"""How a fault test tells what is going on."""

from tests.support.processes import eventually
from tests.support.stories import earned, of_type
from theurgy.store import keys


def write_to(seat):
    """Of the scripts, only those that write to a table are sent its channel."""
    return keys.channel(seat.table_id).encode()


def is_paid_once(host, payout_id):
    host.paid(payout_id)
    return earned(host) == 4 and len(of_type(host.events(), "moment_paid")) == 1


def until_answered(request):
    """As a client does. A process may learn that Redis is back only by failing once."""
    return eventually(lambda: (answer := request()).status_code != 503 and [answer])[0]
