"""The service in the caller's process, with no Redis, socket or worker.

This is the package's only public module, and `theurgy_client.local` is the way to use it. It runs
the service's own application on a store in memory.
"""

from theurgy.local.seat_reader import SeatReader
from theurgy.local.service import LocalService

__all__ = ["LocalService", "SeatReader"]
