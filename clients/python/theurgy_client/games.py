"""A seat of each game, with a typed method for every action and query."""

import math
import time

from theurgy_client.errors import StillPending
from theurgy_client.generated.divine_right import DivineRightMethods
from theurgy_client.generated.enemy_gods import EnemyGodsMethods
from theurgy_client.generated.shapes import EnemyGodsPayout

_LONG_POLL_SECONDS = 25


class DivineRightSeat(DivineRightMethods):
    """A seat at a table of Divine Right."""


class EnemyGodsSeat(EnemyGodsMethods):
    """A seat at a table of Enemy Gods."""

    def wait_for_payout(self, payout_id: str, *, timeout: float = 60) -> EnemyGodsPayout:
        """The payout once a worker has rolled it. It wakes on the table's next event."""
        deadline = time.monotonic() + timeout
        cursor = self.last_events(1)["next_cursor"]
        while (payout := self.get_payout(payout_id))["status"] != "paid":
            left = deadline - time.monotonic()
            if left <= 0:
                raise StillPending(
                    f"{payout_id} is still pending after {timeout:g} s. Is a worker running, "
                    "and does the table have the faces that it needs?"
                )
            wait = min(math.ceil(left), _LONG_POLL_SECONDS)
            cursor = self.page(cursor, wait=wait)["next_cursor"]
        return payout
